"""Copied work in made-up classes. The essays are model-written."""

import csv
import random
import re
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import pytest

from svmlib.course.course import Course
from svmlib.course.reports.similarity import Author, Evidence, SimilarityFinder
from svmlib.course.scoring.assignment import load_assignment
from tests.assignments.course import ASSIGNMENTS, ROOT, cells, notebook, solutions
from tests.intake.classroom import hand_in
from tests.intake.downloads import PS, write_zip

ESSAYS = Path(__file__).with_name("made_up_essays.txt").read_text(encoding="utf-8").splitlines()
GUIDE = next(cell.source for cell in notebook(PS).cells if cell.id == "written")
STOCK = [
    "A larger C|Raising C|A high C|A big value of C",
    "makes the hinge term|makes the sum of the hinge losses|lets the second term",
    "count for more|matter more|weigh more|dominate",
    "than the norm of w,|in the objective,|compared with the size of w,",
    "so the street gets narrower.|and the margin shrinks.|which means the street narrows.",
    "Not every point ends up safe|Some points are still not safe|A few stay on the wrong side",
    "in the picture|in the plot above|even at the largest C|here",
    "because the data is not linearly separable.|as no line separates them.|since they overlap.",
    "The model may|It can|Such a line might|The classifier will probably",
    "overfit and|follow the noise and|chase outliers and|fit stray points and",
    "do worse on new students.|generalise badly.|fail on unseen data.",
    "I would choose C|We should pick C|It is better to tune C|One can select C",
    "with cross-validation|on a validation set|by trying several values|with a grid search",
    "and keep the best one.|instead.|and test only once.|using held out data.",
]
USUAL_COMMENTS = [
    "initialize an empty list to store the results",
    "iterate over each data point and its corresponding label",
    "calculate the dot product of w and x and add the bias",
    "compute the gradient with respect to the weights",
    "update the parameters using the learning rate",
    "check if the point is correctly classified and outside the margin",
    "convert the inputs to numpy arrays first",
    "the regularization term is half the squared norm",
    "accumulate the hinge loss over all training examples",
    "otherwise the point is misclassified so append wrong",
    "make a copy so we don't modify the original list",
    "perform gradient descent for the given number of iterations",
    "return the final weight vector and bias term",
    "only points violating the margin contribute to the subgradient",
]
ODD = "# my cousin's banana trick, never touch this"


def comparer(name):
    course = Course.find(ROOT)
    assignment = load_assignment(course, name)
    finder = SimilarityFinder(course, SimpleNamespace(assignment=assignment))
    source_cells = {source_cell.name: source_cell for source_cell in assignment.templates[0].cells}

    def compare(cell, texts):
        """{(evidence, one text's index, the other's)}."""
        authors = {Author(teams={("student", n)}): n for n in range(len(texts))}
        groups = finder.groups(source_cells[cell], dict(zip(authors, texts, strict=True)))
        return {
            (group.evidence, authors[pair.author], authors.get(pair.other))
            for group in groups
            for pair in group.pairs
        }

    return compare


@pytest.fixture(scope="module")
def compare():
    return comparer(PS)


def test_honest_essays_short_answers_and_quotations_are_no_evidence(compare):
    task = next(cell.source for cell in notebook(PS).cells if cell.id == "written-task")
    lesson = (ROOT / "notebooks/02_soft_margin.ipynb").read_text(encoding="utf-8")
    quoted = max((line for line in lesson.splitlines() if "\\\\" not in line), key=len)[5:-4]
    assert len(quoted.split()) > 25
    alike = ["A larger C narrows the street.", task + ESSAYS[0][:60], quoted] * 2
    assert compare("written", ESSAYS + alike) == set()


@pytest.mark.parametrize("size", [30, 300, 2000])
def test_essays_of_stock_phrases_are_listed_only_if_they_are_the_same(compare, size):
    draw = random.Random(0)
    essays = [" ".join(draw.choice(part.split("|")) for part in STOCK) for _ in range(size)]
    assert compare("written", [*essays, essays[20]]) == {(Evidence.TEXT, 20, size)}


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_two_who_come_to_the_same_code_are_not_listed(name):
    compare = comparer(name)
    for kind in ("right", "wrong"):
        for function, answers in solutions(name, kind).items():
            # Some are edits of the model answer, with its markers.
            texts = [re.sub(r" *### .* SOLUTION", "", text) for text in answers.values()]
            # Wrong functions with inner ones share those word for word, as a copy would.
            texts = [text for text in texts if kind == "right" or text.count("def ") == 1]
            assert compare(function, texts * 2) == set()


def test_an_edited_copy_a_comment_and_long_code_are_found(compare):
    edited = ESSAYS[1].upper().replace("GROWS", "RISES").replace("PICTURE", "PLOT")
    assert compare("written", [*ESSAYS, edited]) == {(Evidence.TEXT, 1, len(ESSAYS))}
    plain = solutions(PS, "right")["hinge"]["plain"]
    usual = f"{plain}  # the loss is zero if the point is safe"
    answers = [usual, f"{plain}  {ODD}"] * 2
    assert compare("hinge", answers) == {(Evidence.COMMENT, 1, 3)}
    long = plain + "".join(f"\n    part{n} = w[{n}] * x[{n}]" for n in range(20))
    assert compare("hinge", [long, plain, long]) == {(Evidence.CODE, 0, 2)}
    assert compare("hinge", [long] * 20) == set()


def test_usual_comments_are_no_evidence_but_an_odd_one_among_them_is(compare):
    plain = solutions(PS, "right")["hinge"]["plain"]
    answers = [f"{plain}  # {comment}" for comment in USUAL_COMMENTS]
    assert compare("hinge", answers * 3) == set()
    answers[:5] = [f"{answer}\n{ODD}" for answer in answers[:5]]
    assert compare("hinge", answers) == {(Evidence.COMMENT, *p) for p in combinations(range(5), 2)}


def test_pairs_grow_with_the_class_when_hundreds_share_an_essay(compare):
    draw, words = random.Random(0), " ".join(ESSAYS).split()
    others = [" ".join(draw.choices(words, k=60)) for _ in range(1700)]
    found = compare("written", [ESSAYS[0]] * 300 + others)
    assert {index for _, *pair in found for index in pair} == set(range(300))
    assert len(found) < 310


def listed(classroom):
    with (classroom.reports / "similar.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_copies_are_shown_to_staff_alone_and_as_text(classroom):
    essay = f"=1+1 <script>alert(1)</script> {ESSAYS[0]}"
    files = {f"{id}.ipynb": hand_in(essay) for id in ("ada", "bo", "cyrus")}
    files["dimitri.ipynb"] = hand_in(ESSAYS[1])
    files["eve.ipynb"] = hand_in(f"{GUIDE}\n{cells(PS)['hinge']}")
    write_zip(classroom.root / "in.zip", files)
    classroom.run(f"svmcourse grade {PS} in.zip")
    rows = listed(classroom)
    assert [(row["student_id"], row["other_id"], row["evidence"]) for row in rows] == [
        ("eve", "source/", Evidence.MARKERS),
        ("eve", "source/", Evidence.GUIDE),
        *((*pair, Evidence.TEXT) for pair in (("ada", "bo"), ("ada", "cyrus"), ("bo", "cyrus"))),
    ]
    assert rows[-1]["passage"] == rows[-1]["other_passage"] == f"'{essay}"
    assert set(classroom.marks().values()) == {("needs_marking", "")}
    report = (classroom.reports / "report.html").read_text(encoding="utf-8")
    assert "<mark>1+1 &lt;script&gt;" in report and "<script" not in report
    (page,) = (classroom.root / "feedback/ada" / PS).glob("*.html")
    assert "cyrus" not in page.read_text(encoding="utf-8")


def test_a_team_whose_members_each_hand_in_is_not_paired_with_itself(classroom):
    ids = ("ada", "bo", "cyrus")
    write_zip(classroom.root / "in.zip", {f"{id}.ipynb": hand_in(ESSAYS[0]) for id in ids})
    classroom.write("teams.csv", "team,student_id\nA,ada\nA,bo\n")
    classroom.run(f"svmcourse grade {PS} in.zip --teams teams.csv")
    pairs = [(row["student_id"], row["other_id"]) for row in listed(classroom)]
    assert pairs == [("ada", "cyrus"), ("bo", "cyrus")]


def test_older_moodles_copy_for_each_member_is_no_pair(classroom):
    people = {1: "A", 2: "A", 3: "B", 4: "B"}
    lines = ["Identifier,Full name,Group,Grade,Maximum Grade"]
    lines += [f"Participant {n},Student {n},Group {team},,20.00" for n, team in people.items()]
    classroom.write("roster.csv", "\n".join(lines))
    files = {
        f"Student {n}_{n}_assignsubmission_file/a.ipynb": hand_in(ESSAYS[0]) for n in (1, 2, 3)
    }
    write_zip(classroom.root / "in.zip", files)
    classroom.run(f"svmcourse grade {PS} in.zip --roster roster.csv")
    pairs = [(row["student_id"], row["other_id"]) for row in listed(classroom)]
    assert pairs == [("1", "3"), ("2", "3")]
