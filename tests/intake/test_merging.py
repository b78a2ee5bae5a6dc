"""No file that a student handed in is lost to a later attempt, unless that replaces it."""

import io
import json
import random
import zipfile

import pytest

from svmlib.course.intake.merging import merged
from svmlib.course.repair.folder import read_folder
from tests.grading.classroom import solved
from tests.intake.classroom import hand_in
from tests.intake.downloads import GROUPS, PS, handed_in, standing, take, write_zip

UPLOADS = {
    "Canvas": "quillada_4101_8800{day}_{file}",
    "Canvas team": "groupa_{member}_8800{day}_{file}",
    "Moodle": "Ada Quill_4101_assignsubmission_file/{file}",
    "Blackboard": "PS2_4101_attempt_2027-01-{day}-13-00-00_{file}",
    "Brightspace": "4101-9900 - Ada Quill - Jan {day}, 2027 100 PM/{file}",
    "plain": "4101/{file}",
}
NOTEBOOKS = ["ps2.ipynb", "final.ipynb"]
OTHERS = ["essay.pdf", "figures.pdf", "essay.txt", "svm.py", "helper.py", "comments.txt"]


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(f"work/{name}", text)
    return content.getvalue()


@pytest.mark.parametrize("platform", UPLOADS)
@pytest.mark.parametrize("seed", range(12))
def test_every_file_is_submitted_or_replaced_by_a_later_one_of_its_role(tmp_path, platform, seed):
    """Attempts of any files, some zipped and the last perhaps mailed, are imported in any order."""
    rng = random.Random(f"{platform}{seed}")
    (tmp_path / "submitted/4101").mkdir(parents=True)
    attempts = {
        day: rng.sample(NOTEBOOKS, rng.randint(0, 1)) + rng.sample(OTHERS, rng.randint(1, 2))
        for day in range(11, rng.randint(13, 15))
    }
    order = rng.sample(list(attempts), len(attempts))
    if rng.random() < 0.5:
        attempts[20] = [rng.choice(NOTEBOOKS + OTHERS)]
        order.append(20)
    for day in order:
        files = {name: f"{name} {day}" for name in attempts[day]}
        files = {"all.zip": zipped(files)} if rng.random() < 0.3 else files
        pattern, member = UPLOADS["plain" if day == 20 else platform], rng.choice((4101, 4102))
        if day == 20 and platform == "Canvas team":
            take(tmp_path, None, teams=GROUPS)
        named = {pattern.format(day=day, file=f, member=member): text for f, text in files.items()}
        take(tmp_path, named, day)
    if platform == "Canvas team":
        take(tmp_path, None, teams=GROUPS)

    folder = tmp_path / "submitted" / standing(tmp_path)["4101"].hand_in / PS
    held = {text.decode() for text in read_folder(folder).unzipped().files.values()}
    last = {}
    for day, names in attempts.items():
        for name in names:
            role = "notebook" if name in NOTEBOOKS else (name, day * (name == "comments.txt"))
            last[role] = f"{name} {day}"
    assert held >= set(last.values())
    assert {text for text in held if ".ipynb" in text} <= set(last.values())


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("a.ipynb a.pdf", "a-1.ipynb a-1.pdf", {"a-1.ipynb": 2, "a-1.pdf": 2}),
        ("a.ipynb m.py", "in/a.ipynb", {"in/a.ipynb": 2, "in/m.py": 1}),
        ("in/a.ipynb", "m.py", {"in/a.ipynb": 1, "in/m.py": 2}),
        ("a.ipynb m.py", "m-1.py", {"a.ipynb": 1, "m.py": 2, "earlier/m.py": 1}),
        ("svm.py", "svm.py", {"svm.py": 2}),
        ("a.ipynb", "a.ipynb.pdf", {"a.ipynb": 1, "a.ipynb.pdf": 2}),
        ("receipt.txt", "receipt.txt", {"receipt.txt": 2, "earlier/receipt.txt": 1}),
    ],
)
def test_files_lie_beside_the_notebook_so_that_it_can_import_them(old, new, expected):
    files = merged(dict.fromkeys(old.split(), b"1"), dict.fromkeys(new.split(), b"2"), ())
    assert {path: int(content) for path, content in files.items()} == expected


def test_a_mailed_file_is_added_to_what_the_exchange_or_the_instructor_put_there(tmp_path):
    (folder := tmp_path / "submitted/ada" / PS).mkdir(parents=True)
    files = {"a.ipynb": "a", "timestamp.txt": "2027-01-15 10:00:00 UTC"}
    for name, text in files.items():
        (folder / name).write_text(text)
    take(tmp_path, {"ada.txt": "essay"})
    assert handed_in(tmp_path) == {"ada": files | {"ada.txt": "essay"}}
    take(tmp_path, {"ada.py": "code"}, replace=True)
    assert handed_in(tmp_path)["ada"].keys() == {"ada.py", "timestamp.txt"}


def test_what_a_later_attempt_leaves_out_still_reaches_the_grader(classroom):
    blank, wrong = hand_in(written=""), hand_in(written="", hinge="no-floor")
    essay = "A larger C narrows the street."
    apart = json.dumps({"cells": [{"cell_type": "markdown", "source": essay}]})
    first = {
        "a_4101_880011_a.ipynb": wrong,
        "b_4102_880012_a.zip": zipped({"a.ipynb": wrong, "essay.pdf": "%PDF"}),
        "c_4103_880013_a.ipynb": wrong,
        "c_4103_880014_essay.ipynb": apart,
        "d_4104_880015_a.ipynb": hand_in(hinge="no-floor"),
        "e_4105_880016_a.ipynb": blank,
        "f_4106_880017_a.ipynb": wrong,
        "g_4107_880018_a.ipynb": hand_in(),
        "h_4108_880019_a.ipynb": wrong,
        "i_4109_880020_part1.ipynb": solved().write("train", "").bytes(),
    }
    mailed = {
        "4104.py": "def hinge(w, b, x, y):\n    return 0",
        "4105.txt": essay,
        "4106.ipynb": blank,
        "4107.ipynb": blank,
        "4108.ipynb": blank,
    }
    again = {f"{name}_88002{name[-1]}_a.ipynb": blank for name in ("a_4101", "b_4102", "c_4103")}
    again["i_4109_880030_part2.ipynb"] = solved().write("hinge", "").bytes()
    for files in (first, mailed, again | {"f_4106_880027_a.ipynb": wrong + " "}):
        write_zip(classroom.root / "class.zip", files)
        classroom.run(f"svmcourse grade {PS} class.zip")
    assert {id: status for id, (status, _) in classroom.marks().items()} == {
        "4101": "graded",
        "4102": "needs_attention",
        "4103": "needs_marking",
        "4104": "needs_attention",
        "4105": "needs_marking",
        "4106": "needs_attention",
        "4107": "needs_marking",
        "4108": "graded",
        "4109": "needs_attention",
    }


def test_an_empty_file_replaces_nothing():
    files = merged({"essay.txt": b"Words."}, {"essay.txt": b""}, ())
    assert files == {"essay.txt": b"", "earlier/essay.txt": b"Words."}
