"""Assignment 6's challenge: ties decide nothing, and the picture agrees with scikit-learn."""

import numpy as np
import pytest
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from svmlib import explore
from svmlib.checks import Flaw
from svmlib.checks.challenges.ps6 import C, judge_data
from tests.assignments.course import session

PS6 = "ps6_multiclass"


@pytest.mark.parametrize("turn", np.linspace(0, 3, 7))
def test_the_tied_scores_of_classes_in_a_row_are_no_mistakes(turn):
    points = np.outer([-4, -3, -1, 1, 3, 4], [np.cos(turn), np.sin(turn)])
    with pytest.raises(Flaw) as raised:
        judge_data(lambda: (points, [0, 0, 1, 1, 2, 2]))
    assert raised.value.mistake == "top-score-rescues"


def test_the_picture_counts_the_mistakes_that_scikit_learn_makes():
    answer = session(PS6)["defeat_ovr"]
    points, labels = answer()
    machine = SVC(kernel="linear", C=C)
    assert machine.fit(points, labels).score(points, labels) == 1
    wrong = np.sum(OneVsRestClassifier(machine).fit(points, labels).predict(points) != labels)
    assert explore.your_classes(answer, lines=True).readout.figures == {
        "Points that lose a duel": 0,
        "One-vs-rest mistakes": f"{wrong} of 12",
        "Target": 3,
    }
