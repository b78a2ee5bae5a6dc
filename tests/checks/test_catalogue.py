"""A faulty exercise file is refused with its name and the fault."""

import pytest

from svmlib.checks import catalogue

GOOD = """
lesson = "01_margin"
[double]
section = "The score"
returns = "one number"
examples = ["x=1.5"]
expected = [3]
"""


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (GOOD.replace("[3]", "[3, 4]"), "double has 1 examples, but 'expected' lists 2"),
        (GOOD.replace("returns", "return"), r"\[double\].*missing .*returns"),
        (GOOD + 'hints = "Try 2."', r"\[double\].*Expected `array`, got `str`.*hints"),
        (GOOD.replace("examples", "example"), "double needs examples or a judge"),
        (GOOD.replace('"x=1.5"', "x=1.5"), "line 6"),
        (GOOD, "first already has a double"),
    ],
    ids=["count", "key", "type", "examples", "syntax", "twice"],
)
def test_the_fault_is_named(text, fault, tmp_path, monkeypatch):
    folder = tmp_path / "assignments"
    folder.mkdir()
    (folder / "first.toml").write_text(GOOD if text == GOOD else "", encoding="utf-8")
    (folder / "second.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    monkeypatch.setattr(catalogue, "TABLES", folder)
    with pytest.raises(ValueError, match=f"second.toml: .*{fault}"):
        catalogue.exercises.__wrapped__()


def test_a_lesson_goes_by_its_number_if_it_has_one():
    names = map(catalogue.lesson_name, ["02_soft_margin", "10_mine", "extra_reading"])
    assert list(names) == ["lesson 2", "lesson 10", "lesson extra_reading"]
