"""From a student's function to a `Result`."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from pkgutil import resolve_name
from typing import NamedTuple

from svmlib.checks import wording
from svmlib.checks.answers import Answer, Notebook, StudentCode
from svmlib.checks.calling import Function
from svmlib.checks.catalogue import Exercise, exercises
from svmlib.checks.diagnosis import Certainty, Diagnosis, diagnose, is_listed_value
from svmlib.checks.hidden import Hidden
from svmlib.checks.localisation import FULL_BUDGET, SMALL_BUDGET, Location
from svmlib.checks.reading import Namespace
from svmlib.checks.reference_helpers import in_numpy_style, may_lend
from svmlib.checks.relations import relation
from svmlib.checks.results import NEEDS_OWN_HELPER, Outcome, Result
from svmlib.checks.trials import Candidate, Case, Trial

Loan = Mapping[str, Function]


class _Finding(NamedTuple):
    """A result, and a way to add the faulty line to it."""

    result: Result
    search: Callable[[bool], Result] | None = None
    failing_example: Case | None = None

    def located(self, is_grading: bool) -> Result:
        return self.search(is_grading) if self.search else self.result


def examine(
    name: str | Exercise,
    code: Namespace | StudentCode,
    hidden: Hidden | None = None,
    proven: Collection[str] = (),
) -> Result:
    """Check the function of an exercise, found by its name in a notebook's or file's namespace.

    `proven` names the student's functions that have passed their own checks.
    """
    if isinstance(name, str) and name not in exercises():
        raise ValueError(f"No exercise is called {name!r}. There are: {', '.join(exercises())}.")
    exercise = exercises()[name] if isinstance(name, str) else name
    code = Notebook(code) if isinstance(code, dict) else code
    if hidden:
        return _with_right_helpers(exercise, code, hidden, proven)
    finding = _examine(exercise, code)
    if finding.result.passed or _was_stopped(finding.result):
        return finding.result
    return _waiting_for_helper(exercise, code) or finding.located(is_grading=False)


def _with_right_helpers(
    exercise: Exercise, code: StudentCode, hidden: Hidden, proven: Collection[str]
) -> Result:
    """Charge a mistake once: the function passes if it does with right helpers, or with its own."""
    failures: list[_Finding] = []
    loans: list[Loan] = []  # One for each failure.
    for lent in _loans(exercise, code, hidden.helpers, proven):
        if _still_fails(exercise, code, lent, failures):
            continue
        finding = _examine(exercise, code, hidden, lent)
        result = finding.result
        if result.passed or (_was_stopped(result) and not failures):
            return result
        if _was_stopped(result):
            break
        # Once the function has had hidden inputs, a later try could quote them.
        if not any(failure.result.hidden for failure in failures):
            failures.append(finding)
            loans.append(lent)
    chosen = next((each for each in failures if each.result.outcome is Outcome.WRONG), failures[0])
    result = chosen.result if failures[-1].result.hidden else chosen.located(is_grading=True)
    if chosen is failures[0]:
        return result
    # If it only crashes with right helpers, its wrong values may all be the fault of its own.
    helped = (each for each, lent in zip(failures, loans, strict=True) if {*lent} >= {*loans[0]})
    is_unclear = all(each.result.error for each in helped)
    return replace(result, error=NEEDS_OWN_HELPER) if is_unclear else result


def _still_fails(
    exercise: Exercise, code: StudentCode, lent: Loan, failures: Sequence[_Finding]
) -> bool:
    """Whether an example that gave a wrong value gives one with these helpers too."""
    wrong = [each for each in failures if each.result.outcome is Outcome.WRONG]
    if not (wrong and wrong[0].failing_example):
        return False
    candidate = Candidate(exercise, code, Answer(exercise.name, exercise.may_call, lent))
    trials = candidate.on_cases([wrong[0].failing_example])
    return any(not (trial.passed or trial.call.was_stopped) for trial in trials)


def _loans(
    exercise: Exercise, code: StudentCode, helpers: Sequence[Function], proven: Collection[str]
) -> Iterator[Loan]:
    """Each choice of helpers to lend. The first replaces the unproven, which may never finish."""
    right = {helper.__name__: helper for helper in helpers}
    if is_all_proven := set(right) <= set(proven):
        yield {}
    used = code.uses(exercise.name) if right else []
    names = [n for n in right if n in used and may_lend(n, exercise.name, code.uses(n))]
    unproven = tuple(name for name in names if name not in proven)
    choices = [lent for count in range(len(names), -1, -1) for lent in combinations(names, count)]
    for choice in list(dict.fromkeys([unproven, *choices]))[is_all_proven:]:
        yield {name: right[name] for name in choice}

    # A function may count on arrays from a helper that fails its own check.
    styled = {}
    for name in (name for name in unproven if name in exercises()):
        own = _examine(exercises()[name], code).result
        if _was_stopped(own):
            return
        if not own.passed:
            styled[name] = in_numpy_style(right[name])
    if styled:
        yield styled


def _waiting_for_helper(exercise: Exercise, code: StudentCode) -> Result | None:
    """Point to an earlier answer that this one calls and that fails its own check."""
    used, own = code.uses(exercise.name), code.read(Answer(exercise.name)).own_functions
    supplied = {path.rpartition(".")[2] for path in exercise.may_call}
    for other in exercises().values():
        if other is exercise:
            break
        is_answer = other.assignment == exercise.assignment or (
            other.name in supplied and other.name in own
        )
        if is_answer and other.name in used and not _examine(other, code).result.passed:
            mistake = exercise.mistake("helper-first", helper=other.name)
            text = wording.message(
                exercise.name, "not yet", [mistake.message]
            ) + wording.hint_offer(other)
            return Result(exercise.name, Outcome.WRONG, text, mistake)
    return None


def _examine(
    exercise: Exercise, code: StudentCode, hidden: Hidden | None = None, lent: Loan | None = None
) -> _Finding:
    name = exercise.name
    candidate = Candidate(exercise, code, Answer(name, exercise.may_call, lent or {}))

    def not_attempted(advice: str) -> _Finding:
        text = wording.message(name, "not attempted", [advice]) + wording.hint_offer(exercise)
        return _Finding(Result(name, Outcome.NOT_ATTEMPTED, text))

    if not exercise.judge:
        trials = candidate.on_cases(candidate.examples())
    elif code.read(candidate.answer).is_defined:
        trials = [candidate.run_judge(resolve_name(exercise.judge))]
    else:
        trials = []
    if not trials:
        return not_attempted(f"There is no function {name} yet. Run the cell that defines it.")
    if all(t.call.error and t.call.error.kind == "NotImplementedError" for t in trials):
        return not_attempted(
            "Replace the line `raise NotImplementedError()` with your code, and run that cell."
        )

    if not all(trial.passed for trial in trials):
        return _visible_failure(candidate, trials)

    passed = f"all {len(trials)} examples pass" if exercise.examples else "the visible check passes"
    missed = hidden.first_failure(candidate) if hidden else None
    if hidden and not missed:
        result = Result(name, Outcome.RIGHT, f"{name}: {passed}, and so do the hidden tests")
    elif not (missed and missed[1].call.was_stopped) and candidate.knows_only_examples():
        mistake = exercise.mistake("table")
        text = wording.message(name, "not yet", [], mistake) + wording.hint_offer(exercise)
        result = Result(name, Outcome.WRONG, text, mistake)
    elif missed:
        about, trial = missed
        lines = [f"{passed}, but a hidden test does not", *wording.hidden_failure(about, trial)]
        result = _failure(exercise, trial, lines, diagnose(candidate, trial, []))
    else:
        result = Result(name, Outcome.RIGHT, f"{name}: {passed}")
    return _Finding(replace(result, hidden=hidden is not None))


def _visible_failure(candidate: Candidate, trials: Sequence[Trial]) -> _Finding:
    exercise = candidate.exercise
    failing = [index for index, trial in enumerate(trials) if not trial.passed]
    index = failing[-1] if trials[-1].call.was_stopped else failing[0]
    trial, example = trials[index], None if exercise.judge else exercise.examples[index]
    lines = [wording.not_yet(trials, exercise)]
    lines += wording.visible_failure(exercise.name, example, trial)
    diagnosis = diagnose(candidate, trial, trials)

    def told(location: Location) -> Result:
        found = diagnosis.given(location)
        words = "" if found.mistake else relation(exercise, trials)
        clues = [f"Every result is {words}."] if words else []
        if diagnosis.needs_line or found.needs_line:
            clues += wording.where_to_look(exercise.name, location)
        result = _failure(exercise, trial, lines, found, clues)
        is_quoting = bool(clues) or not is_listed_value(exercise, index, trial)
        return replace(result, quotes_output=is_quoting)

    def search(is_grading: bool) -> Result:
        if trial.call.error and trial.call.error.kind == "MemoryError":
            return told(Location())  # Each edit of such code could take all the memory there is.
        if example and diagnosis.needs_line:
            return told(candidate.locate(SMALL_BUDGET if is_grading else FULL_BUDGET))
        is_doubted = diagnosis.certainty is Certainty.LIKELY and not is_grading
        return told(candidate.locate(SMALL_BUDGET) if is_doubted else Location())

    return _Finding(told(Location()), search, candidate.examples()[index] if example else None)


def _failure(
    exercise: Exercise,
    trial: Trial,
    lines: Sequence[str],
    diagnosis: Diagnosis,
    clues: Sequence[str] = (),
) -> Result:
    """`lines` are the headline and what was seen."""
    (headline, *seen), error, mistake = lines, trial.call.error, diagnosis.mistake
    crash = error.kind if error and not error.flaw else ""
    advice = [wording.advice(mistake, diagnosis.certainty is Certainty.POSSIBLE), *clues]
    text = wording.message(exercise.name, headline, [*seen, *advice])
    text += wording.revisit(exercise, mistake) + wording.hint_offer(exercise)
    outcome = Outcome.CRASHED if crash else Outcome.WRONG
    return Result(exercise.name, outcome, text, mistake, error=crash)


def _was_stopped(result: Result) -> bool:
    return result.mistake is not None and result.mistake.id == "never-finishes"
