"""Partial credit, for an answer whose values show one small slip and nothing else."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from svmlib.checks.answers import Answer, StudentCode
from svmlib.checks.calling import LIBRARIES, Call, call
from svmlib.checks.catalogue import exercises
from svmlib.checks.hidden import Hidden
from svmlib.checks.reference_helpers import may_lend
from svmlib.checks.results import Result
from svmlib.checks.trials import Candidate
from svmlib.checks.values import agree_in_float32, close

ROUNDED_DIGITS = range(1, 13)


def with_credit(
    result: Result, code: StudentCode, hidden: Hidden, proven: Collection[str] = ()
) -> Result:
    """The result with its `credit`, if its mistake has one and the values can be compared.

    A name is no evidence, since students have `gives`. So every hidden case must agree too.
    """
    exercise, mistake = exercises()[result.exercise], result.mistake
    if mistake is None or hidden.judge or exercise.judge:
        return result
    wrong = [function for id, function in hidden.wrong if id == mistake.id]
    if not mistake.credit or not (wrong or mistake.id == "rounded"):
        return result
    own, tolerance = Answer(exercise.name, exercise.may_call), exercise.tolerance
    cases = Candidate(exercise, code, own).examples() + [case for _, case in hidden.solved_cases]
    inputs = [arguments for arguments, _ in cases]
    for each in set(wrong) - hidden.wrong_calls.keys():
        hidden.wrong_calls[each] = [call(each, arguments, LIBRARIES, {}) for arguments in inputs]
    # A milder form of a slip, such as a smaller allowance, is right in more of the cases.
    right = [expected for _, expected in cases]
    slips = (hidden.wrong_calls[each] for each in wrong)
    allowed = list(zip(map(Call, right), *slips, strict=True))
    for answer in _with_and_without_helpers(own, code, hidden, proven):
        calls = code.call(answer, inputs)
        if len(calls) < len(cases) or any(each.was_stopped or each.borrowed for each in calls):
            break
        if any(each.changed is not None for each in calls):
            continue
        if wrong:
            agrees = all(map(partial(_is_among, tolerance), calls, allowed))
        else:
            values = [each.value for each in calls]
            agrees = any(_is_rounded(tolerance, digits, values, right) for digits in ROUNDED_DIGITS)
            agrees = agrees or agree_in_float32(values, right)
        if agrees:
            return replace(result, credit=mistake.credit)
    return result


def _with_and_without_helpers(
    own: Answer, code: StudentCode, hidden: Hidden, proven: Collection[str]
) -> Sequence[Answer]:
    """A mistake in a helper is charged there, so right helpers come first."""
    used = code.uses(own.name)
    lent = {
        helper.__name__: helper
        for helper in hidden.helpers
        if helper.__name__ in set(used) - set(proven)
        and may_lend(helper.__name__, own.name, code.uses(helper.__name__))
    }
    return [replace(own, lent=lent), own] if lent else [own]


def _is_among(tolerance: float, made: Call, allowed: Sequence[Call]) -> bool:
    return any(_is_same(tolerance, made, each) for each in allowed)


def _is_same(tolerance: float, made: Call, wrong: Call) -> bool:
    if made.error and wrong.error:
        return made.error.kind == wrong.error.kind
    return not (made.error or wrong.error) and close(made.value, wrong.value, tolerance)


def _is_rounded(tolerance: float, digits: int, value: Any, right: Any) -> bool:
    if isinstance(value, list) and isinstance(right, list) and len(value) == len(right):
        return all(map(partial(_is_rounded, tolerance, digits), value, right))
    if isinstance(right, int | float):  # Halfway between two numbers, it may go either way.
        ways = (round(right * (1 + nudge), digits) for nudge in (-1e-12, 1e-12))
        return any(close(value, each, tolerance) for each in (right, *ways))
    return close(value, right, tolerance)
