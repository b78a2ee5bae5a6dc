"""One offline page for each marker, with their share of the written answers and no names."""

import hashlib
import json
import re
from base64 import b64encode
from collections import defaultdict
from importlib.resources import files
from pathlib import Path
from typing import Any

from markupsafe import Markup

from svmlib.course.course import Course
from svmlib.course.files import write_whole
from svmlib.course.marks.marker_file import VERSION
from svmlib.course.marks.record import read_records
from svmlib.course.marks.shares import Share
from svmlib.course.marks.status import ClassMarks, ExerciseMarks
from svmlib.course.repair.notebook import cell_from
from svmlib.course.reports.guide import split_guide
from svmlib.course.reports.pages import page_template
from svmlib.course.scoring.assignment import Assignment
from svmlib.frontend.typesetting import typeset

Json = dict[str, Any]


def write_marking_pages(course: Course, class_marks: ClassMarks) -> list[Path]:
    assignment, answers = class_marks.assignment, defaultdict(list)
    for hand_in, owners in class_marks.by_hand_in().items():
        names = " ".join([hand_in, *(student.label for student in owners)])
        for one in owners[0].exercises:
            for share in (share for share in one.shares if share.is_assigned):
                answers[share.marker].append(_answer(course, assignment, names, one, share))
    script = files("svmlib.course").joinpath("reports/marking_page.js").read_text("utf-8")
    questions, paths = _questions(assignment), []
    for marker, own in sorted(answers.items()):
        own.sort(key=lambda answer: (answer["question"], answer["key"]))  # Not by student.
        page = page_template("marking_page.html").render(
            about={"version": VERSION, "assignment": assignment.name, "marker": marker},
            questions=questions,
            answers=own,
            script=Markup(script),
            script_digest=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
        paths.append(course.reports(assignment.name) / "marking" / f"{marker}.html")
        write_whole(paths[-1], page.encode(errors="replace"))
    return paths


def _questions(assignment: Assignment) -> dict[str, Json]:
    questions = {}
    for template in assignment.templates:
        asked = ""  # The nearest text above.
        for cell in template.cells:
            if cell in assignment.guides:
                notes, items = split_guide(assignment.guides[cell], cell.points)
                questions[f"{template.name}/{cell.name}"] = {
                    "html": typeset(asked),
                    "maximum": cell.points,
                    "notes": typeset(notes),
                    "items": [
                        {"label": item.label, "html": typeset(item.text), "points": item.points}
                        for item in items
                    ],
                }
            elif not cell.is_code and not cell.is_answer:
                asked = cell.released
    return questions


def _answer(
    course: Course, assignment: Assignment, names: str, one: ExerciseMarks, share: Share
) -> Json:
    text = read_records(course, assignment, share.student)[one.notebook].answers[one.cell]
    notebook = course.autograded(assignment.name, share.student) / f"{one.notebook}.ipynb"
    cells = map(cell_from, json.loads(notebook.read_bytes())["cells"])
    pictures = next((cell.pictures for cell in cells if cell.grade_id == one.cell), ())
    elsewhere = [flag.excerpt for flag in one.result.flags if flag.excerpt not in text]
    given = {name: getattr(share, name) for name in ("score", "ticks", "comment", "time")}
    return {
        "key": share.key,
        "basis": share.basis,
        "question": f"{one.notebook}/{one.cell}",
        "text": text,
        "html": typeset(text),
        "pictures": pictures,
        "flags": [_without_names(flag.message, names) for flag in one.result.flags],
        "elsewhere": _without_names("".join(elsewhere), names),
        "given": given if share.score is not None else None,
        "isDone": not one.mark.is_open,
    }


def _without_names(message: str, owners: str) -> str:
    """Flags name files and quote other cells, and students put their names on both."""
    names = sorted(re.findall(r"[^\W_]{2,}", owners), key=len, reverse=True)
    pattern = "|".join(name if len(name) > 3 else rf"(?<![a-z]){name}(?![a-z])" for name in names)
    return re.sub(pattern, "…", message, flags=re.IGNORECASE) if names else message
