"""Grade a class, and write its feedback and reports.

Give the zip from Canvas, Moodle, Blackboard or Brightspace, or a folder of notebooks. With no
path, it grades what is in submitted/. A second run grades only what has changed.
"""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="ASSIGNMENT", help="such as ps2_soft_margin")
    parser.add_argument(
        "download", metavar="ZIP_OR_FOLDER", type=Path, nargs="?", help="the hand-ins to import"
    )
    parser.add_argument(
        "--roster",
        metavar="FILE",
        type=Path,
        help="the Canvas gradebook or Moodle worksheet, for names, times and who is missing",
    )
    parser.add_argument(
        "--teams", metavar="FILE", type=Path, help="Canvas's CSV file of who is in which group"
    )
    parser.add_argument(
        "--plain",
        action="store_true",
        help="take each file's or folder's name as a student's id, whatever it looks like",
    )
    parser.add_argument(
        "--replace",
        action="store_true",
        help="use these hand-ins even where later ones were imported",
    )
    parser.add_argument("--force", action="store_true", help="grade unchanged hand-ins again too")


def run(args: Namespace) -> int:
    from svmlib.course.sandbox.launcher import Launcher

    with closing(Launcher()) as launcher:  # First, so that it loads while nbgrader does.
        from svmlib.course.course import Course
        from svmlib.course.grading.flow import grade

        course = Course.find()
        assignment = course.assignment(args.assignment)
        with course.locked():
            grade(
                course,
                assignment,
                args.download,
                args.roster,
                replace=args.replace,
                force=args.force,
                teams=args.teams,
                plain=args.plain,
                launcher=launcher,
            )
    return 0
