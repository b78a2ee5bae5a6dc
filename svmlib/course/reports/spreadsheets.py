"""grades.csv, files.csv and similar.csv: a row for each student, downloaded file or pair."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from svmlib.course.files import write_whole
from svmlib.course.marks.status import ClassMarks
from svmlib.course.reports.similarity import Author, SimilarGroup

Value = str | float | None
COLUMNS = (
    "student_id",
    "name",
    "status",
    "score",
    "max_score",
    "points_so_far",
    "days_late",
    "penalty",
    "notes",
)


def write_spreadsheets(
    folder: Path, class_marks: ClassMarks, similar: Sequence[SimilarGroup]
) -> None:
    write_csv(folder / "grades.csv", _grades(class_marks))
    write_csv(folder / "similar.csv", _similar(similar))
    files = [(path, student, "") for path, student in class_marks.ledger.used.items()]
    files += [(path, "", why) for path, why in class_marks.ledger.unused.items()]
    if files:
        write_csv(folder / "files.csv", [("file", "used_for", "not_used_because"), *sorted(files)])


def _grades(class_marks: ClassMarks) -> Iterable[Sequence[Value]]:
    exercises = {
        (e.notebook, e.cell): e.name for row in class_marks.students for e in row.exercises
    }
    yield (*COLUMNS, *(f"{name} points" for name in exercises.values()))
    for marks in class_marks.students:
        scores = {(e.notebook, e.cell): e.score for e in marks.exercises}
        yield (
            *(marks.student_id, marks.name, marks.status),
            *(marks.final_score, marks.max_score, marks.points_so_far),
            *(marks.standing.late.days or None, marks.penalty or None, "; ".join(marks.notes)),
            *map(scores.get, exercises),
        )


def _similar(groups: Sequence[SimilarGroup]) -> Iterable[Sequence[Value]]:
    yield (
        *("student_id", "name", "other_id", "other_name"),
        *("answer", "evidence", "passage", "other_passage"),
    )
    for group in groups:
        for pair in group.pairs:
            passages = (
                "".join(s.text for s in p).strip() for p in (pair.passage, pair.other_passage)
            )
            yield (*_who(pair.author), *_who(pair.other), group.answer, group.evidence, *passages)


def _who(author: Author | None) -> tuple[str, str]:
    if author is None:
        return "source/", ""
    ids, names = zip(*((row.student_id, row.name) for row in author.members), strict=True)
    return " + ".join(ids), " + ".join(filter(None, names))


def write_csv(path: Path, rows: Iterable[Sequence[Value]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    write_whole(path, text.getvalue().encode(errors="replace"))


def _cell(value: Value) -> str:
    if isinstance(value, str):  # a spreadsheet would run text that starts like a formula
        return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
    return "" if value is None else f"{round(value, 4):.10g}"
