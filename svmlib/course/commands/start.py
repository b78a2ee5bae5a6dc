"""Open the course in JupyterLab.

A copy of a published repository first takes the instructor's update, and keeps your work. Any other
checkout opens as it is, and any other folder gets the lessons and assignments that it lacks.
Further options, written --name=value, go to JupyterLab.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from svmlib.course import CourseError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        help="where your work is kept (default: the course you are in, or else ./svm-course)",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--no-update", action="store_true", help="do not look for an update")
    parser.add_argument("--port", type=int, help="the port to listen on (default: 8888)")
    parser.add_argument("--ip", help="the address to listen on (default: localhost)")
    parser.set_defaults(passed_on=[])


def run(args: Namespace) -> int:
    from svmlib.course.delivery import lab, materials, updating

    options = [*args.passed_on, *(["--no-browser"] if args.no_browser else [])]
    for name in ("port", "ip"):
        if (value := getattr(args, name)) is not None:
            options.append(f"--{name}={value}")
    if stray := [option for option in options if not option.startswith("-")]:
        raise CourseError(f"{stray[0]!r} is not an option. Write JupyterLab's as --name=value.")
    try:
        course = lab.prepare(args.folder)
    except OSError as error:
        raise CourseError(f"Cannot write {error.filename}: {error.strerror}.") from error
    if not materials.lessons(course):
        raise CourseError("This installation has no lessons. Install the course again.")
    if updating.is_students_copy(course) and not args.no_update:
        is_online, news = updating.update(course)
        if is_online:
            lab.install_changes(course)
        if news:
            options.insert(0, f"--LabApp.default_url=/lab/tree/{updating.NEWS}")
        if news is not None or course != materials.PACKAGE.parent:
            return lab.start_again(course, options)
    lab.launch(course, options)
    return 0
