"""Grades the made-up class in a scratch copy of the course."""

import shutil
import tempfile
from pathlib import Path

from svmlib.course import CourseError
from svmlib.course.course import CONFIG_FILE, Course
from svmlib.course.delivery.materials import installed_root
from svmlib.course.grading.batch import grade_class
from svmlib.course.grading.flow import report
from svmlib.course.grading.made_up import ASSIGNMENT, SIZE, student_id, write_class
from svmlib.course.intake.importing import import_download
from svmlib.course.marks.deadlines import FILE
from svmlib.course.marks.status import Status, StudentMarks, read_marks
from svmlib.course.reports.findings import common_mistakes
from svmlib.course.scoring.assignment import load_assignment
from svmlib.course.scoring.solutions import description_file
from svmlib.course.terminal import listing

DEADLINES = f"""\
timezone = "UTC"
penalty_per_day = "10%"

[{ASSIGNMENT}]
due = "2027-01-15 23:59"

[{ASSIGNMENT}.handed_in]
{student_id(8)} = "2027-01-16 09:30"
"""
# Whatever the instructor's own settings say, the demo's files stay in the scratch copy.
# Its hand-ins are our own, so there is no need to ask before running them unconfined.
SETTINGS = """
c.Grading.confinement = "if-possible"
c.Autograde.create_student = True
c.CourseDirectory.root = {root!r}
c.CourseDirectory.db_url = {database!r}
for step in ("source", "release", "submitted", "autograded", "feedback"):
    c.CourseDirectory[step + "_directory"] = step
"""


def demo() -> Path:
    """Run the demo and return its report."""
    course = _scratch_copy(_checkout())
    download, gradebook = course.root / "submissions.zip", course.root / "gradebook.csv"
    write_class(course.source(ASSIGNMENT), course.release(ASSIGNMENT), download, gradebook)
    print(f"Made up a class of {SIZE} students in {course.root}\n")
    import_download(course, ASSIGNMENT, download, gradebook, replace=False)
    assignment = load_assignment(course, ASSIGNMENT)
    run = grade_class(course, assignment)
    _mark_by_hand(course, read_marks(course, assignment).with_status(Status.NEEDS_MARKING))
    class_marks = read_marks(course, assignment)
    counts = [
        (f"{one.exercise}, {one.mistake.title}", f"{len(one.students)} students")
        for one in common_mistakes(class_marks.students)[:3]
    ]
    print(*listing("Commonest mistakes", counts), sep="\n")
    report(course, run, class_marks, remark="a made-up class")
    return course.reports(ASSIGNMENT) / "report.html"


def _checkout() -> Path:
    for root in (Path.cwd(), *Path.cwd().parents, installed_root()):
        needed = (Path("source", ASSIGNMENT), Path("release", ASSIGNMENT), CONFIG_FILE)
        if all((root / path).exists() for path in needed):
            return root
    raise CourseError(
        f"The demo makes its hand-ins from the solutions in source/{ASSIGNMENT}/, which an "
        "installed package does not hold. Run it in a clone of the course's repository."
    )


def _scratch_copy(checkout: Path) -> Course:
    root = Path(tempfile.mkdtemp(prefix="svmcourse-demo-")).resolve()
    for step in ("source", "release"):
        shutil.copytree(checkout / step / ASSIGNMENT, root / step / ASSIGNMENT)
    if (description := description_file(checkout / "source" / ASSIGNMENT)).is_file():
        shutil.copy(description, root / "source")
    settings = (checkout / CONFIG_FILE).read_text(encoding="utf-8")
    settings += SETTINGS.format(root=str(root), database=f"sqlite:///{root / 'gradebook.db'}")
    (root / CONFIG_FILE).write_text(settings, encoding="utf-8")
    (root / FILE).write_text(DEADLINES, encoding="utf-8")
    return Course.find(root)


def _mark_by_hand(course: Course, waiting: list[StudentMarks]) -> None:
    """Give the written answers made-up marks, as a marker would in Formgrader."""
    with course.gradebook() as gradebook:
        for number, row in enumerate(waiting):
            grade = gradebook.find_grade("written", ASSIGNMENT, ASSIGNMENT, row.student_id)
            grade.manual_score = (3, 2, 3, 1, 3, 2)[number % 6]
            grade.needs_manual_grade = False
        gradebook.db.commit()
