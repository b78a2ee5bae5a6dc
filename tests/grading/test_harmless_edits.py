"""Random harmless edits never change a mark."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmlib.course.repair.notebook import read_cells
from svmlib.course.repair.template import RECOGNISED
from svmlib.course.sandbox.launcher import Launcher
from svmlib.course.sandbox.workers import Workers
from svmlib.course.scoring.assignment import load_assignment
from svmlib.course.scoring.examine import examine
from tests.grading.classroom import (
    FULL,
    FUNCTIONS,
    PS2,
    TRIAL,
    WITHOUT_HINGE,
    WRONG_HINGE,
    blank,
    hinge_that,
    make_course,
    new_cell,
    solved,
)

SCRATCH = [
    TRIAL,
    "train([[1]], [1])",
    "print(undefined)",
    "def oops(:",
    "    indented = 1",
    "!pip install numpy",
    "%matplotlib widget",
    "from google.colab import files",
    "sum = max = list = zip = np = decision = None",
    "hinge = slopes = 0",
    "w, b, x, y, xs, ys, C = range(7)",
    "exit()",
    "import os\nos._exit(0)",
    "check('hinge')",
    "def unused():\n    return 1",
    "",
]


def add_scratch(hand_in, random):
    hand_in.cells.insert(random.randint(0, len(hand_in.cells)), new_cell(random.choice(SCRATCH)))


def add_note(hand_in, random):
    hand_in.cells.insert(
        random.randint(0, len(hand_in.cells)), new_cell("Note to self", "markdown")
    )


def add_trial(hand_in, random):
    trial = random.choice([TRIAL, "print(undefined)", "max = sum = 1", "%time 1", "# done"])
    hand_in.append(random.choice(FUNCTIONS), trial)


def duplicate(hand_in, random):
    hand_in.duplicate(random.choice(hand_in.cells).id, offset=random.randint(0, 3))


def delete_given(hand_in, random):
    given = [
        cell.id for cell in blank().cells if cell in hand_in.cells and cell.id not in FUNCTIONS
    ]
    hand_in.delete(random.choice(given))


def move(hand_in, random):
    cell = hand_in.cells.pop(random.randrange(len(hand_in.cells)))
    hand_in.cells.insert(random.randint(0, len(hand_in.cells)), cell)


def retype_elsewhere(hand_in, random):
    name = random.choice(FUNCTIONS)
    hand_in.add(hand_in[name].source, random.choice(hand_in.cells).id).write(
        name, blank()[name].source
    )


def split(hand_in, random):
    name = random.choice(FUNCTIONS)
    lines = hand_in[name].source.split("\n")
    at = random.randint(1, len(lines) - 1)
    hand_in.write(name, "\n".join(lines[:at]))
    if random.random() < 0.5:
        hand_in.duplicate(name, "\n".join(lines[at:]) or " ")
    else:
        hand_in.add("\n".join(lines[at:]), name)


def lose_metadata(hand_in, random):
    for cell in hand_in.cells:
        if random.random() < 0.7:
            cell.metadata.clear()
        if random.random() < 0.7:
            del cell["id"]


def change_spacing(hand_in, random):
    old, new = random.choice([("\n", "\r\n"), ("    ", "\t"), ("\n", "  \n")])
    hand_in.each(lambda cell: cell.update(source=cell.source.replace(old, new)))


EDITS = [add_scratch, add_note, add_trial, duplicate, delete_given, move, retype_elsewhere]
# These come last: the others find cells by id, and would come between two halves.
LAST = [split, lose_metadata, change_spacing]


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    return load_assignment(make_course(tmp_path_factory.mktemp("course")), PS2).templates[0]


@pytest.fixture(scope="module")
def workers(template):
    with Workers(template.imports()) as workers:
        yield workers


@pytest.mark.parametrize("is_right", [True, False])
@given(
    edits=st.lists(st.sampled_from(EDITS), min_size=2, max_size=10),
    last=st.sets(st.sampled_from(LAST)),
    random=st.randoms(use_true_random=True),
)
def test_harmless_edits_never_change_the_mark(template, workers, is_right, edits, last, random):
    hand_in = solved() if is_right else solved().write("hinge", WRONG_HINGE)
    for edit in [*edits, *(edit for edit in LAST if edit in last)]:
        edit(hand_in, random)
    cells = read_cells(hand_in.bytes())
    found = examine(template, cells, workers)
    assert template.resemblance(cells) >= RECOGNISED
    assert sum(v.score for v in found.verdicts.values()) == (FULL if is_right else WITHOUT_HINGE)
    assert not any(result.flags for result in found.verdicts.values())


def test_workers_that_are_not_forked_give_the_same_marks(template):
    """As on macOS and Windows."""
    with Workers(template.imports(), launcher=Launcher(fork=False)) as workers:
        cells = read_cells(hinge_that("import os\nos._exit(1)").bytes())
        found = examine(template, cells, workers, {"svmlib.py": b"1 / 0"})
    assert [verdict.score for verdict in found.verdicts.values()] == [0, 3, 3, 4, 4]
