"""The proof of a description: each mistake is named as itself, and no hint gives the answer."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from pkgutil import resolve_name

from svmlib.checks import Exercise, examine, exercises
from svmlib.checks.answers import Answer, Notebook
from svmlib.checks.calling import Function
from svmlib.checks.credit import with_credit
from svmlib.checks.reading import Namespace
from svmlib.checks.trials import Candidate
from svmlib.course import CourseError
from svmlib.course.delivery.describing import Description, run_as_cell, running
from svmlib.course.sandbox.checker import build_hidden
from svmlib.course.scoring.assignment import Assignment
from svmlib.course.scoring.check_cells import Check, split


def faults_in(description: Description, assignment: Assignment) -> list[str]:
    """A sentence for each fault."""
    parts = (part for each in assignment.templates for test in each.tests for part in split(test))
    hidden = {part.exercise: part.definition for part in parts if isinstance(part, Check)}
    faults: list[str] = []
    with running(description.folder):
        for name in description.drafts:
            exercise, namespace = exercises()[name], description.namespace
            if not (result := examine(name, namespace)).passed:  # Grading skips a challenge.
                faults.append(f"The solution fails its check:\n{result.text}")
                continue
            faults += _misnamed(exercise, description, hidden.get(name, ""))
            faults += _telling_hints(exercise, namespace)
    return faults


def _misnamed(exercise: Exercise, description: Description, definition: str) -> Iterator[str]:
    name = exercise.name
    hidden = build_hidden(name, definition) if definition else None
    for id, function in description.drafts[name].wrong:
        code = Notebook(_as_answer(name, function, description.namespace))
        result = examine(name, code)
        found = result.mistake.id if result.mistake else None
        where = (
            f"{name}: {id} (line {function.__code__.co_firstlineno} of {exercise.assignment}.py)"
        )
        if result.passed:
            remedy = "Make its judge stricter" if exercise.judge else "Add an example that it fails"
            yield f"{where} passes the visible check. {remedy}."
        elif found != id and found in exercise.mistakes and not exercise.judge:
            yield f"{where} cannot be told from {found}. Add an example on which they differ."
        elif found != id:
            yield f"{where} is not named as itself. A student would read:\n{result.text}"
        elif (
            exercise.mistakes[id].credit and hidden and not with_credit(result, code, hidden).credit
        ):
            yield (
                f"{where} cannot earn its credit. That needs examples, and hidden tests with "
                "`cases` and with no `judge` or `solution`."
            )


def _as_answer(name: str, wrong: Function, namespace: Namespace) -> Namespace:
    """A student's namespace with this function as the answer, in code that a check can read."""
    (node,) = ast.parse(textwrap.dedent(inspect.getsource(wrong))).body
    if not isinstance(node, ast.FunctionDef) or inspect.getclosurevars(wrong).nonlocals:
        raise CourseError(f"Write each wrong function of {name} as a `def` at the top level.")
    node.name, node.decorator_list = name, []
    for each in ast.walk(node):
        if isinstance(each, ast.Name) and each.id == name:
            each.id = "_right"
    students = {**namespace, "_right": namespace[name]}
    run_as_cell(ast.unparse(node), f"<wrong {name} {wrong.__code__.co_firstlineno}>", students)
    return students


def _telling_hints(exercise: Exercise, namespace: Namespace) -> Iterator[str]:
    signature = inspect.signature(namespace[exercise.name])
    for text in dict.fromkeys([*exercise.hints, *(line for e in exercise.worked for line in e)]):
        for code in _code_in(text, set(signature.parameters)):
            tried = dict(namespace)
            with suppress(SyntaxError):
                body = textwrap.indent(code, "    ")
                exec(f"def {exercise.name}({', '.join(signature.parameters)}):\n{body}", tried)
                if passes_visible_check(exercise, tried):
                    yield f"{exercise.name}: a hint holds code that passes the check:\n{body}"
                    return


def _code_in(text: str, parameters: set[str]) -> Iterator[str]:
    """As a function's body, each stretch of the text that is Python and reads a parameter."""
    text = text.translate(str.maketrans("−·×", "-**"))
    starts = [match.start() for match in re.finditer(r"^[ \t]+|(?<![^\s`])[^\s`]", text, re.M)]
    ends = [match.end() for match in re.finditer(r"""[\w)\]}'"](?=[`.,;]?(?:\s|$)|`)""", text)]
    for stretch in (text[start:end] for start in starts for end in ends if start < end):
        try:
            tree = ast.parse(textwrap.dedent(stretch))
        except SyntaxError:
            continue
        names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        if tree.body and (names & parameters or (not parameters and "(" in stretch)):
            match last := tree.body[-1]:
                case ast.Expr(value) | ast.Assign(_, value):
                    tree.body[-1] = ast.Return(value)
                case ast.FunctionDef(name, arguments):
                    given = ", ".join(argument.arg for argument in arguments.args)
                    tree.body[-1:] = [last, *ast.parse(f"return {name}({given})").body]
            yield ast.unparse(tree)


def passes_visible_check(exercise: Exercise, namespace: Namespace) -> bool:
    """The verdict alone, without the search for a cause."""
    candidate = Candidate(exercise, Notebook(namespace), Answer(exercise.name, exercise.may_call))
    if exercise.judge:
        return candidate.run_judge(resolve_name(exercise.judge)).passed
    return all(candidate.on_cases([case])[0].passed for case in candidate.examples())
