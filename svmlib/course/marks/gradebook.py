"""Reads and writes marks in nbgrader's gradebook, many students to a query.

One table is ours: the basis of each mark, with the hand marks that were given to earlier work. It
changes in the same transaction as the marks, so the two cannot come apart.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, fields
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

import sqlalchemy as sql
from nbgrader import api

from svmlib.course.marks.hand_marks import (
    Mark,
    basis_of,
    holds_from_version_1,
    regraded,
    superseded,
)
from svmlib.course.marks.shares import Place, Share, write_shares
from svmlib.course.scoring.results import NotebookResult

Key = tuple[str, str]  # A notebook's name and a cell's grade_id.
Results = Mapping[str, Mapping[str, NotebookResult]]  # By student, then by notebook.

HISTORY = sql.Table(
    "svmcourse_mark",
    sql.MetaData(),
    *(
        sql.Column(name, sql.String(128), primary_key=True)
        for name in ("assignment", "student", "notebook", "cell", "basis")
    ),
    sql.Column("is_current", sql.Boolean),  # If so, the mark itself is in nbgrader's tables.
    *(sql.Column(name, sql.Float) for name in ("auto", "by_hand", "extra", "outdated")),
    sql.Column("waits", sql.Boolean),
    sql.Column("comment", sql.Text),
)


class AssignmentMarks:
    """One assignment's part of the gradebook. Each method that writes also commits."""

    def __init__(self, book: api.Gradebook, assignment: str) -> None:
        self.book, self.db, self.name = book, book.db, assignment
        HISTORY.create(self.db.connection(), checkfirst=True)
        self.db.commit()
        if book.engine.name == "sqlite":  # Its page cache would otherwise grow with the class.
            self.db.execute(sql.text("PRAGMA cache_size = -200"))

    def marks(self) -> dict[str, dict[Key, Mark]]:
        query = self._history().where(HISTORY.c.is_current, HISTORY.c.outdated.is_not(None))
        outdated = {(r.student, r.notebook, r.cell): r.outdated for r in self.db.execute(query)}
        found: dict[str, dict[Key, Mark]] = defaultdict(dict)
        for place, grade in self._rows(api.Grade).items():
            found[place[0]][place[1:]] = _mark(grade, outdated.get(place))
        return found

    def comments(self) -> dict[str, dict[Key, str]]:
        found: dict[str, dict[Key, str]] = defaultdict(dict)
        for place, comment in self._rows(api.Comment).items():
            if comment.manual_comment:
                found[place[0]][place[1:]] = comment.manual_comment
        return found

    def names(self) -> dict[str, str]:
        query = sql.select(api.Student.id, api.Student.first_name, api.Student.last_name)
        return {id: " ".join(filter(None, parts)) for id, *parts in self.db.execute(query)}

    def save(self, results: Results, earlier: Results) -> None:
        """Enter the automatic marks. Hand marks for other work are put aside until it returns."""
        self._add_submissions(results)
        history, comments = self._read_history(results), self._rows(api.Comment, results)
        new_grades, new_comments = [], []
        for place, grade in self._rows(api.Grade, results).items():
            student, notebook, cell = place
            result, versions = results[student][notebook].cells[cell], history[place]
            last = next((row for row in versions.values() if row["is_current"]), None)
            mark, basis = _mark(grade, last and last["outdated"]), basis_of(result)
            record = earlier[student].get(notebook)
            before = record.cells.get(cell) if record else None
            if kept := versions.get(basis):
                mark = regraded(Mark(**{f.name: kept[f.name] for f in fields(Mark)}), result)
                if kept is not last and kept["comment"] and place in comments:
                    new_comments.append(
                        {"id": comments[place].id, "manual_comment": kept["comment"]}
                    )
            elif not last and holds_from_version_1(mark, before, result):
                mark = regraded(mark, result)
            else:
                mark = superseded(mark, result)
            for row in versions.values():
                row["is_current"] = False
            versions[basis] = {**asdict(mark), "is_current": True, "comment": None}
            new_grades.append(
                {
                    "id": grade.id,
                    "auto_score": mark.auto,
                    "manual_score": mark.by_hand,
                    "extra_credit": mark.extra,
                    "needs_manual_grade": mark.waits,
                }
            )
        self._write(sql.update(api.Grade), new_grades)
        self._write(sql.update(api.Comment), new_comments)
        self._replace_history(results, history)
        self.db.commit()

    def enter_hand_marks(
        self, entries: Mapping[Place, tuple[float, str]], shares: Iterable[Share]
    ) -> None:
        """Enter each score and comment as Formgrader does, with who gave them."""
        grades, comments = self._rows(api.Grade), self._rows(api.Comment)
        new_grades, new_comments = [], []
        for place, (score, comment) in entries.items():
            grade = {"id": grades[place].id, "manual_score": score, "needs_manual_grade": False}
            new_grades.append(grade)
            new_comments.append({"id": comments[place].id, "manual_comment": comment or None})
        self._write(sql.update(api.Grade), new_grades)
        self._write(sql.update(api.Comment), new_comments)
        write_shares(self.db, self.name, shares)
        self.db.commit()

    def withdraw(self, students: Collection[str]) -> None:
        """Remove hand-ins, and students who then have none. Hand marks are put aside."""
        history = self._read_history(students)
        for versions in history.values():
            for row in versions.values():
                row["is_current"] = False
        self._replace_history(students, history)
        self.db.commit()
        for student in self.names().keys() & set(students):
            names = [work.name for work in self.book.find_student(student).submissions]
            if names == [self.name]:
                self.book.remove_student(student)
            elif self.name in names:
                self.book.remove_submission(self.name, student)

    def set_timestamps(self, timestamps: Mapping[str, datetime | None]) -> None:
        """Formgrader takes a hand-in for ungraded unless these match its timestamp.txt."""
        ids = self._submissions()
        rows = [
            {"id": ids[student], "timestamp": time and time.astimezone(UTC).replace(tzinfo=None)}
            for student, time in timestamps.items()
            if student in ids
        ]
        self._write(sql.update(api.SubmittedAssignment), rows)
        self.db.commit()

    def add_names(self, names: Mapping[str, str]) -> None:
        """Name the students who have no name yet, for Formgrader. Canvas writes "Last, First"."""
        rows = []
        for student, known in self.names().items():
            if not known and (name := names.get(student)):
                last, comma, first = name.partition(", ")
                first, _, last = (first, "", last) if comma else name.rpartition(" ")
                rows.append({"id": student, "first_name": first, "last_name": last})
        self._write(sql.update(api.Student), rows)
        self.db.commit()

    def _read_history(self, students: Collection[str]) -> dict[Any, dict[str, dict[str, Any]]]:
        """Each cell's marks by basis, with what is in nbgrader's tables as the current one."""
        grades, comments = self._rows(api.Grade, students), self._rows(api.Comment, students)
        history: dict[Any, dict[str, dict[str, Any]]] = defaultdict(dict)
        for row in self.db.execute(self._history().where(HISTORY.c.student.in_(list(students)))):
            place, values = (row.student, row.notebook, row.cell), dict(row._mapping)
            if row.is_current and place in grades:
                values |= asdict(_mark(grades[place], row.outdated))
                values["comment"] = comments[place].manual_comment if place in comments else None
            history[place][row.basis] = values
        return history

    def _replace_history(self, students: Collection[str], history: Mapping[Any, Any]) -> None:
        ours = (HISTORY.c.assignment == self.name) & HISTORY.c.student.in_(list(students))
        self.db.execute(sql.delete(HISTORY).where(ours))
        rows = [
            row | dict(zip(HISTORY.primary_key.c.keys(), (self.name, *place, basis), strict=True))
            for place, versions in history.items()
            for basis, row in versions.items()
        ]
        self._write(sql.insert(HISTORY), rows)

    def _add_submissions(self, students: Collection[str]) -> None:
        """As `Gradebook.add_submission`, which takes many queries and a commit for each."""
        assignment, new = self.book.find_assignment(self.name), set(students)
        query = sql.select(api.Student.id).where(api.Student.id.in_(new))
        rows: dict[Any, list[dict[str, str]]] = defaultdict(list)

        def add(table: Any, **values: str) -> str:
            rows[table].append({"id": uuid4().hex, **values})
            return rows[table][-1]["id"]

        for student in sorted(new - set(self.db.scalars(query))):
            add(api.Student, id=student)
        for student in sorted(new - self._submissions(new).keys()):
            work = add(api.SubmittedAssignment, assignment_id=assignment.id, student_id=student)
            for notebook in assignment.notebooks:
                copy = add(api.SubmittedNotebook, assignment_id=work, notebook_id=notebook.id)
                for cell in notebook.grade_cells + notebook.task_cells:
                    add(api.Grade, notebook_id=copy, cell_id=cell.id)
                for cell in notebook.solution_cells + notebook.task_cells:
                    add(api.Comment, notebook_id=copy, cell_id=cell.id)
        for table, values in rows.items():
            self._write(sql.insert(table.__table__), values)

    def _submissions(self, students: Collection[str] | None = None) -> dict[str, str]:
        work = api.SubmittedAssignment
        query = sql.select(work.student_id, work.id).join(work.assignment)
        return {row[0]: row[1] for row in self._execute_for(query, students)}

    def _rows(self, table: Any, students: Collection[str] | None = None) -> dict[Any, Any]:
        """Grades or comments, by student, notebook and cell."""
        place = api.SubmittedAssignment.student_id, api.Notebook.name, api.BaseCell.name
        query = (
            sql.select(*place, *table.__table__.columns)
            .select_from(table)
            .join(api.BaseCell, api.BaseCell.id == table.cell_id)
            .join(api.SubmittedNotebook, api.SubmittedNotebook.id == table.notebook_id)
            .join(api.SubmittedNotebook.assignment)
            .join(api.Notebook, api.Notebook.id == api.BaseCell.notebook_id)
            .join(api.Notebook.assignment)
        )
        return {tuple(row[:3]): row for row in self._execute_for(query, students)}

    def _execute_for(self, query: Any, students: Collection[str] | None) -> Any:
        if students is not None:
            query = query.where(api.SubmittedAssignment.student_id.in_(list(students)))
        return self.db.execute(query.where(api.Assignment.name == self.name))

    def _history(self) -> Any:
        return sql.select(HISTORY).where(HISTORY.c.assignment == self.name)

    def _write(self, statement: Any, rows: list[Any]) -> None:
        if rows:
            self.db.execute(statement, rows)


def _mark(grade: Any, outdated: Any) -> Mark:
    waits = bool(grade.needs_manual_grade)
    return Mark(grade.auto_score, grade.manual_score, grade.extra_credit, waits, outdated)
