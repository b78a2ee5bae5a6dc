"""What all the lessons have in common."""

import dis
import re
from collections import Counter

import pytest

from svmlib.quiz.question import load
from tests.lessons.lesson import LESSONS, NOTEBOOKS, assert_quotes, code_cells, read, run

TOPICS = [name for name in LESSONS if name != "00_start"]
PREDICT = "> **Predict.**"
FOLD = "<details><summary>What you should have seen</summary>\n\n"


@pytest.mark.parametrize("text", ["12.5", "2.55", "−2.5", "-2.5", "2.5%", "1.2.5", "1,002.5"])
def test_a_figure_is_not_found_within_another(text):
    assert_quotes(f"It is {text}.", [text])
    with pytest.raises(AssertionError):
        assert_quotes(f"It is {text}.", [2.5])


@pytest.mark.parametrize("name", LESSONS)
def test_runs_offline_without_warnings_in_little_memory(name):
    done = run(name)
    for cell_id, cell in done.cells.items():
        for output in cell.get("outputs", []):
            assert output.get("name") != "stderr", f"{cell_id}: {output.text}"
    assert done.megabytes < 500


@pytest.mark.parametrize("name", LESSONS)
def test_every_picture_has_words_and_every_explorer_a_still(name):
    for cell_id, cell in run(name).cells.items():
        shown = [output.data for output in cell.get("outputs", []) if "data" in output]
        pictures = [data for data in shown if "image/png" in data]
        if cell.cell_type == "code" and "explore." in cell.source:
            assert pictures, cell_id
        for data in pictures:
            assert len(data["text/plain"]) > 20 and "<Figure" not in data["text/plain"], cell_id


@pytest.mark.parametrize("name", LESSONS)
def test_is_stored_without_outputs(name):
    for cell in read(name).cells:
        assert not cell.get("outputs") and cell.get("execution_count") is None


@pytest.mark.parametrize("name", LESSONS)
def test_asks_each_of_its_questions_once(name):
    source = "\n".join(cell.source for cell in read(name).cells)
    lesson = int(name[:2])
    assert sorted(re.findall(rf'quiz\.ask\({lesson}, "(.+?)"\)', source)) == sorted(load(lesson))


@pytest.mark.parametrize("name", LESSONS)
def test_links_lead_somewhere(name):
    for cell in read(name).cells:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", cell.source):
            assert cell.cell_type == "code" or (NOTEBOOKS / target).exists(), target


@pytest.mark.parametrize("name", TOPICS)
def test_has_the_shape_of_a_lesson(name):
    cells = read(name).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    for part in ("Worked example", "Practice", "In practice", "Key points"):
        assert re.search(rf"^## \d+\. {part}", prose, re.MULTILINE), part
    assert "<details>" in prose and f"../release/ps{name[1:]}/" in prose
    titles = [question.title for question in load(int(name[:2])).values()]
    assert titles[0] == "Warm-up" and titles[-1] == "Exit ticket"
    assert sum(title.startswith("Problem") for title in titles) >= 5
    reading = prose.partition("\n## Read next\n")[2]
    assert 2 <= len(re.findall(r"^- .*\]\(https://", reading, re.MULTILINE)) <= 3


def role(cell):
    """One letter: Predict, guess, explorer, other code, a fold, or other prose."""
    if cell.cell_type == "code":
        return "g" if "quiz.guess(" in cell.source else "e" if "explore." in cell.source else "c"
    return ("f" if cell.source.startswith(FOLD) else "") + ("p" if PREDICT in cell.source else "-")


@pytest.mark.parametrize("name", LESSONS)
def test_a_prediction_has_a_guess_then_a_trial_then_a_folded_answer(name):
    cells = read(name).cells
    roles = "".join(map(role, cells))
    assert not set(re.sub("pg?[ec]f", "", roles)) & set("pgef"), roles
    assert "g" in roles
    for cell in cells:
        if role(cell) == "g":
            lesson, guess = re.match(r'quiz\.guess\(\s*(\d+),\s*"(.+?)"', cell.source).groups()
            assert (int(lesson), cell.id) == (int(name[:2]), f"{guess}-guess")


def result(cell):
    """The text and the pictures that a cell gave."""
    shown = [output.data for output in cell.outputs if "data" in output]
    printed = "".join(output.get("text", "") for output in cell.outputs)
    return printed, [(data.get("text/plain"), data.get("image/png")) for data in shown]


@pytest.mark.parametrize("name", LESSONS)
def test_a_cell_gives_the_same_result_when_run_again_later(name):
    done = run(name)
    for cell_id, again in done.rerun.items():
        assert result(again) == result(done.cells[cell_id]), cell_id


def names(source):
    """The names that a cell assigns, and those that it reads before it has assigned them."""
    assigned, borrowed, previous = set(), set(), None
    for step in dis.get_instructions(source):
        if step.opname == "STORE_NAME" and previous not in ("IMPORT_NAME", "IMPORT_FROM"):
            assigned.add(step.argval)
        elif step.opname == "LOAD_NAME" and step.argval not in assigned:
            borrowed.add(step.argval)
        previous = step.opname
    return assigned, borrowed


@pytest.mark.parametrize("name", LESSONS)
def test_a_name_that_cells_share_is_assigned_in_one_cell(name):
    """Running backward cannot show that an earlier cell, run again, spoils a later one."""
    cells = {cell.id: names(cell.source) for cell in code_cells(read(name))}
    owners = Counter(each for assigned, _ in cells.values() for each in assigned)
    for cell_id, (_, borrowed) in cells.items():
        assert not [each for each in borrowed if owners[each] > 1], cell_id


@pytest.mark.parametrize("name", TOPICS)
def test_teaches_its_glossary_terms_outside_the_folds(name):
    glossary = (NOTEBOOKS.parent / "docs/reference.md").read_text("utf-8").split("## Glossary")[1]
    entries = re.findall(rf"^\| (.+?) \|.*\| {int(name[:2])} \|$", glossary, re.MULTILINE)
    prose = "\n".join(cell.source for cell in read(name).cells if cell.cell_type == "markdown")
    visible = re.sub(f"{FOLD}.*?</details>", "", prose, flags=re.DOTALL).lower()
    terms = [term for entry in entries for term in entry.lower().split(", ")]
    assert terms and not [term for term in terms if term not in visible]
