"""Ordinary slips are caught before handing in, and no cell ends in a bare traceback."""

import pytest

from svmlib.checks import CheckFailed, examine, exercises
from tests.assignments.course import ASSIGNMENTS, answer, cells, outcome, run, session

BEST_IS_TRAINING = """
best = -1
for i, C in enumerate(Cs):
    for j, gamma in enumerate(gammas):
        if validation[i][j] > best:
            best, found = training[i][j], (C, gamma)
return found
"""
# A function, and a change to its model answer or else a whole body.
SLIPS = [
    ("rescale", "smallest = min(", "smallest = (lambda all: min(1e18, *all))("),
    ("pair_limits", "s - C", "s - 1"),
    ("dual_bias", "/ len(free)", "/ 2"),
    ("kernel_accuracy", "alphas, b, x,", "alphas, 0, x,"),
    ("best_setting", None, BEST_IS_TRAINING),
    ("support_vectors", "1e-6", "10e-6"),
    ("rest_labels", None, "return [1 if label is chosen else -1 for label in labels]"),
    ("tube_loss", "decision(w, b, x)", "decision(w[:3], b, x[:3])"),
    ("tube_loss", "- epsilon", "- (epsilon or 0.1)"),
    ("tube_loss", "decision(w, b, x)", "round(decision(w, b, x), 6)"),
    ("tube_sides", "> epsilon", "> epsilon + 0.001"),
    ("tube_objective", "sum(losses)", "sum(set(losses))"),
    ("tube_train", "range(steps)", "range(max(steps, 1))"),
    ("scaled_train", "+ mean", "+ abs(mean)"),
    ("split_and_scale", "scaler.transform(test)", "scaler.transform(test).clip(-10, 10)"),
    ("precision_recall", "if score >=", "if round(score, 2) >="),
    ("pick_threshold", "in scores if", "in scores[1:] if"),
    ("pick_threshold", "max(t for", "max(max(t, -5) for"),
]


@pytest.mark.parametrize(("name", "old", "new"), SLIPS)
def test_an_ordinary_slip_fails_a_visible_example(name, old, new):
    assignment = exercises()[name].assignment
    model = cells(assignment)[name]
    code = model.replace(old, new) if old else answer(assignment, name, new)
    assert code != model
    assert examine(name, session(assignment, **{name: code})).outcome == "wrong"


def test_a_pair_update_that_skips_a_tiny_change_fails_a_visible_example():
    namespace = session("ps3_dual")
    right = namespace["pair_update"]

    def pair_update(alphas, *others):
        new = right(alphas, *others)
        is_tiny = max(abs(a - b) for a, b in zip(new, alphas, strict=True)) < 1e-5
        return list(alphas) if is_tiny else new

    result = examine("pair_update", namespace | {"pair_update": pair_update})
    assert result.outcome == "wrong" and (not result.mistake or result.mistake.id != "rounded")


def test_a_students_own_helper_counts_in_each_answer_as_the_text_says():
    own = "def score(w, b, x):\n    return decision(w, b, x) + 0.25\n\n\n"
    model = cells("ps2_soft_margin")
    answers = {
        name: own + model[name].replace("decision(", "score(") for name in ("hinge", "point_kinds")
    }
    namespace = session("ps2_soft_margin", **answers)
    names = ("hinge", "point_kinds", "objective")
    assert [outcome("ps2_soft_margin", n, namespace).passed for n in names] == [False, False, True]


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_a_check_that_is_run_before_the_first_cell_says_what_to_do(assignment):
    source = next(code for id, code in cells(assignment, "release").items() if "-check" in id)
    with pytest.raises(CheckFailed) as failure:
        run(source, {"__name__": "__main__"})
    assert failure.value.result.outcome == "not attempted"
