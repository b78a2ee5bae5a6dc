"""The `svmcourse` command line."""

import argparse
import atexit
import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from svmlib.course import CourseError

GARBAGE_THRESHOLD = 50_000
COMMANDS = (
    "start",
    "check",
    "release",
    "grade",
    "undo",
    "mark",
    "export",
    "gradescope",
    "totals",
    "publish",
    "site",
    "demo",
)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svmcourse", description="Take or teach the course on support vector machines."
    )
    commands = parser.add_subparsers(
        title="commands", dest="command", metavar="COMMAND", required=True
    )
    for name in COMMANDS:
        module = import_module(f"svmlib.course.commands.{name}")
        about = module.__doc__ or ""
        command = commands.add_parser(name, help=about.partition("\n")[0], description=about)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def _shorten_start_and_exit() -> None:
    """For a short process of our own, in which these would take half of a class's grading time."""
    gc.set_threshold(GARBAGE_THRESHOLD)
    atexit.register(gc.freeze)
    # An optional part of jsonschema that builds a grammar of IRIs. Notebooks' schemas have none.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A Windows pipe has no Ł or ✓.
            stream.reconfigure(errors="backslashreplace")
    parser = build_parser()
    args, unknown = parser.parse_known_args(argv)
    if unknown and "passed_on" not in args:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    args.passed_on = unknown
    if argv is None and args.command != "start":
        _shorten_start_and_exit()
    try:
        return args.run(args)
    except CourseError as error:
        print(f"svmcourse: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        where = f" {error.filename}" if error.filename else " the disk"
        advice = "Put that right, and run the command again to finish."
        print(f"svmcourse: Cannot use{where}: {error.strerror or error}. {advice}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
