"""totals.csv: a row for each student, with each assignment's final mark and their sum."""

from collections import defaultdict
from collections.abc import Sequence

from svmlib.course import CourseError
from svmlib.course.course import Course
from svmlib.course.marks.status import ClassMarks, Status, StudentMarks, read_marks
from svmlib.course.reports.identities import Identity, identified
from svmlib.course.reports.spreadsheets import Value, write_csv
from svmlib.course.scoring.assignment import load_assignment
from svmlib.course.terminal import listing, many, shown

UNMATCHED = (
    "its id may be another student's in other assignments. Run svmcourse grade {} --roster FILE, "
    "with a gradebook that shows logins or e-mail addresses"
)


def write_totals(course: Course) -> None:
    term = _read_term(course)
    names = [class_marks.assignment.name for class_marks in term]
    students: dict[Identity, dict[str, list[StudentMarks]]] = defaultdict(lambda: defaultdict(list))
    for who, assignment, marks in identified(term):
        students[who][assignment].append(marks)

    table: list[list[Value]] = []
    gaps, unmatched, uncharged = [], [], []
    for who, rows in sorted(students.items()):
        is_unmatched = who.only_in and len(term) > 1
        id = f"{who.only_in}/{who.id}" if is_unmatched else who.id
        name, scores = _name(rows, term), []
        for assignment in names:
            score, why = _final_score(rows[assignment])
            scores.append(score)
            if why and who.only_in in ("", assignment):
                gaps.append((id, f"{assignment}: {why}"))
            elif not why and any(row.standing.late.days is None for row in rows[assignment]):
                uncharged.append((id, assignment))
        if is_unmatched:
            unmatched.append((id, UNMATCHED.format(who.only_in)))
        total = None if None in scores else sum(filter(None, scores))
        table.append([id, name, *scores, total])

    path = course.reports(names[0]).parent / "totals.csv"
    write_csv(path, [("student_id", "name", *names, "total"), *table])
    final = sum(row[-1] is not None for row in table)
    lines = [
        f"{many(len(term), 'assignment')}, out of "
        f"{sum(class_marks.assignment.max_score for class_marks in term):g} in all. "
        f"Rows with a total: {final} of {len(table)}.",
        *listing("Left empty", gaps),
        *listing("Not joined to a student, so on a row of its own", unmatched),
        *listing("May be late, but has no penalty here", uncharged),
        *(f"\nWarning: {text}" for class_marks in term for text in class_marks.unknown_ids),
        f"\nTotals: {shown(path)}",
    ]
    print("\n".join(lines))


def _read_term(course: Course) -> list[ClassMarks]:
    """The marks of each assignment that has hand-ins."""
    term = [
        read_marks(course, load_assignment(course, name))
        for name in course.assignments()
        if course.students_who_handed_in(name) or course.reports(name).exists()
    ]
    term = [
        class_marks
        for class_marks in term
        if any(row.standing.hand_in for row in class_marks.students)
    ]
    if not term:
        raise CourseError("There are no marks yet. Run: svmcourse grade ASSIGNMENT DOWNLOAD.zip")
    # A misspelt extension would cost its owner a penalty.
    if unknown_ids := [
        text
        for class_marks in term
        if class_marks.ledger.roster
        for text in class_marks.unknown_ids
    ]:
        raise CourseError("\n".join([*unknown_ids, "Correct or delete that, and run this again."]))
    return term


def _final_score(rows: Sequence[StudentMarks]) -> tuple[float | None, str]:
    """One student's mark for one assignment, or why they have none."""
    rows = [row for row in rows if row.status is not Status.MISSING]
    if len(rows) > 1:
        return None, f"{' and '.join(row.student_id for row in rows)} are both theirs"
    if rows and rows[0].status is Status.GRADED:
        return rows[0].final_score, ""
    return None, rows[0].status if rows else Status.MISSING


def _name(rows: dict[str, list[StudentMarks]], term: Sequence[ClassMarks]) -> str:
    """Their name in the last roster, or else in a download."""
    listed, others = [], []
    for class_marks in term:
        for row in rows[class_marks.assignment.name]:
            listed += [row.standing.person.name] if row.standing.person else []
            # nbgrader's name for one of Moodle's numbers may be from another assignment.
            submitter = class_marks.ledger.students.get(row.student_id)
            others.append(submitter.name if submitter and not submitter.lasting else row.name)
    return next(filter(None, reversed(others + listed)), "")
