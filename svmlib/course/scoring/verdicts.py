"""From what a test cell did to its points, and to what the student may be told."""

from dataclasses import replace

from svmlib.checks import Outcome, Result
from svmlib.checks.results import NEEDS_OWN_HELPER
from svmlib.course.flags import Flag, FlagCode
from svmlib.course.repair.notebook import squeezed
from svmlib.course.repair.statements import parse
from svmlib.course.repair.template import SourceCell
from svmlib.course.scoring.check_cells import Check, misplaces_hidden_tests, split
from svmlib.course.scoring.results import PARTLY_RIGHT, STOPPED, CellResult
from svmlib.course.scoring.running import StepOutput

# Errors that may not be the answer's fault.
OBSTACLES = {
    "PermissionError": (FlagCode.ACCESS_DENIED, "failed on an access that grading denies"),
    "OSError": (FlagCode.ACCESS_DENIED, "failed on an access that grading denies"),
    NEEDS_OWN_HELPER: (
        FlagCode.HELPER_UNCLEAR,
        "may fail only for a mistake in a function it calls",
    ),
    "ModuleNotFoundError": (FlagCode.MISSING_MODULE, "needs a module that is not installed here"),
    "FileNotFoundError": (FlagCode.MISSING_MODULE, "needs a file or folder that is not here"),
}
# An answer must not call `input`, but a module or a line that it needs may ask for a name.
SET_UP_OBSTACLES = OBSTACLES | {"EOFError": (FlagCode.ACCESS_DENIED, "needs typed input")}


def judge(cell: SourceCell, output: StepOutput | None) -> CellResult:
    if output is None:
        flag = Flag(FlagCode.NOT_RUN, "the notebook ran so long that some tests were never reached")
        return CellResult(None, cell.points, STOPPED, "This test was not run.").flagged(flag)
    if output.is_broken or misplaces_hidden_tests(cell):
        return _broken(cell, f"the hidden tests in {cell.name} could not be run")
    failed = next((result for result in output.results if not result.passed), None)
    if output.stopped:
        message = f"Your code was stopped: {output.stopped}."
        if failed and failed.mistake:
            return CellResult(0, cell.points, STOPPED, f"{message}\n{failed.text}", failed.mistake)
        return CellResult(0, cell.points, STOPPED, message)
    if failed:
        score = _partial_score(cell, failed) if failed.credit else 0
        result = CellResult(score, cell.points, failed.outcome, failed.text, failed.mistake)
        return result.flagged(obstacle(cell, failed.error))
    result = _by_nbgraders_rules(cell, output)
    if result.is_full and output.results:
        return replace(result, message="\n".join(passed.text for passed in output.results))
    return result.flagged(obstacle(cell, output.error_name))


def _partial_score(cell: SourceCell, failed: Result) -> float:
    """A failed check ends its cell, so it earns its share only if no test stands below it."""
    last = split(cell)[-1]
    is_last = isinstance(last, Check) and last.exercise == failed.exercise
    return round(failed.credit * cell.points, 4) if is_last else 0


def obstacle(cell: SourceCell, error_class: str, is_set_up: bool = False) -> Flag | None:
    obstacles = SET_UP_OBSTACLES if is_set_up else OBSTACLES
    if error_class not in obstacles:
        return None
    code, cause = obstacles[error_class]
    return Flag(code, f"{cell.name} {cause}")


def _broken(cell: SourceCell, cause: str) -> CellResult:
    return CellResult(None, cell.points, Outcome.CRASHED).flagged(Flag(FlagCode.BROKEN_TEST, cause))


def _by_nbgraders_rules(cell: SourceCell, output: StepOutput) -> CellResult:
    """An error earns nothing, a number at the end of the cell earns that, and all else passes."""
    points = cell.points
    if output.error_name == "NotImplementedError":
        return CellResult(0, points, Outcome.NOT_ATTEMPTED, "This was not attempted.")
    if output.error_name or output.complained:
        is_wrong = output.error_name in ("AssertionError", "")
        outcome = Outcome.WRONG if is_wrong else Outcome.CRASHED
        return CellResult(0, points, outcome, _failure(cell, output))
    score = points
    if output.value:
        from nbgrader.utils import get_partial_grade

        try:
            score = get_partial_grade({"data": {"text/plain": output.value}}, points)
        except ValueError:
            return _broken(cell, f"{cell.name} gives a score outside 0 to {points:g} points")
    if score == points:
        return CellResult(points, points, Outcome.RIGHT, "The tests pass.")
    message = f"The tests give {score:g} of {points:g} points."
    return CellResult(score, points, PARTLY_RIGHT if score else Outcome.WRONG, message)


def _failure(cell: SourceCell, output: StepOutput) -> str:
    """Quote the failing line only if the student was given it. The error's text may hold more."""
    name, line = output.error_name, output.error_line
    how = "failed" if name in ("AssertionError", "") else f"crashed with {name}"
    given = "\n".join([cell.released, *(s.text for s in parse(cell.released).statements)])
    if line and squeezed(line) in map(squeezed, given.splitlines()):
        return f"This test {how}:\n  {line}"
    return f"A hidden test {how}."
