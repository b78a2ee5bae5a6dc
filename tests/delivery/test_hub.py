"""What a hub does not leave to students: a hand-in's time, and when they see an assignment."""

import getpass
import os
import runpy
import sys
import time
from datetime import UTC, datetime, timedelta

import pytest
from traitlets.config import Config

from svmlib.course.delivery import materials
from svmlib.course.delivery.exchange import CollectOwnWork
from svmlib.course.intake.receipts import read_timestamp
from tests.grading.classroom import FILE, PS2, ROOT, make_course

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the exchange needs Unix")
TICK = 0.03  # File times move in steps of up to 10 ms.


@pytest.fixture
def course(tmp_path):
    course = make_course(tmp_path, "c.ExchangeCollect.update = True")
    course.directory.assignment_id = PS2
    with course.gradebook():
        return course


def hand_in(course, stated, content):
    time.sleep(TICK)
    folder = course.root / "exchange/svm/inbound" / f"ada+{PS2}+{stated}+x"
    folder.mkdir(parents=True)
    (folder / FILE).write_text(content)
    (folder / "timestamp.txt").write_text(stated)
    (folder / "submission_secret.txt").write_text("secret")
    for path in (folder, *folder.iterdir()):
        os.utime(path, (0, 0))
    return folder


def collect(course):
    CollectOwnWork(coursedir=course.directory, config=course.config).start()
    (student,) = course.students_who_handed_in(PS2)
    folder = course.submitted(PS2, student)
    assert (folder / "submission_secret.txt").read_text() == "secret"
    exact = course.directory.get_existing_timestamp(str(folder)).replace(tzinfo=UTC)
    assert read_timestamp(folder) == exact.replace(microsecond=0)
    return (folder / FILE).read_text(), exact


@pytest.mark.parametrize("stated", ["2001-01-01 00:00:00.0 UTC", "2999-01-01 00:00:00.0 UTC", "?"])
def test_a_stated_time_counts_for_nothing(course, stated):
    start = datetime.now(UTC) - timedelta(seconds=TICK)
    hand_in(course, stated, "first")
    first = collect(course)
    assert start < first[1] <= datetime.now(UTC)
    assert collect(course) == first
    hand_in(course, "2000-01-01 00:00:00.0 UTC", "second")
    content, later = collect(course)
    assert content == "second" and later > first[1]


def test_an_edit_in_the_exchange_is_a_later_attempt(course):
    folder = hand_in(course, "2001-01-01 00:00:00.0 UTC", "on time")
    _, first = collect(course)
    time.sleep(TICK)
    (folder / FILE).write_text("mended")
    os.utime(folder / FILE, (0, 0))
    content, later = collect(course)
    assert content == "mended" and later > first


def test_the_hub_refuses_to_run_from_the_folder_with_the_solutions(course, monkeypatch):
    monkeypatch.setenv("SVM_INSTRUCTOR", getpass.getuser())
    monkeypatch.setenv("SVM_EXCHANGE", str(course.root / "exchange"))
    monkeypatch.setattr(materials, "PACKAGE", course.root / "svmlib")
    with pytest.raises(RuntimeError, match="own folder"):
        runpy.run_path(ROOT / "hub/jupyterhub_config.py", {"get_config": Config})
