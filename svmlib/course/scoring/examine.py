"""Examine one notebook: rebuild it, run it, and judge each test."""

import ast
import builtins
import hashlib
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from posixpath import basename

from svmlib.checks import Outcome
from svmlib.course.flags import Flag, FlagCode
from svmlib.course.repair.newer_python import (
    has_newer_syntax,
    may_defer_annotations,
    name_from_other_version,
)
from svmlib.course.repair.notebook import Cell, digest_of, read_text
from svmlib.course.repair.overlooked import stray_attempt, unrun_definition, unrun_fragment
from svmlib.course.repair.rebuild import RebuiltCell, rebuild
from svmlib.course.repair.statements import Statement, parse
from svmlib.course.repair.template import SourceCell, Template
from svmlib.course.sandbox.workers import Files, Workers
from svmlib.course.scoring.planning import Piece, Plan, Planner, Step
from svmlib.course.scoring.results import STOPPED, CellResult
from svmlib.course.scoring.rivals import rivals, text_of
from svmlib.course.scoring.running import StepOutput, run
from svmlib.course.scoring.verdicts import judge, obstacle

MAX_RIVALS = 8
UNRUNNABLE = (FlagCode.MISSING_MODULE, FlagCode.ACCESS_DENIED)
STOPS_IN_A_SECOND_RUN = 3
_USES_FILE = re.compile(r"\b(open|load|loadtxt|genfromtxt|read_\w+|exists|is_?file|is_?dir|glob)\(")


@dataclass
class Examination:
    cells: list[RebuiltCell]
    repairs: list[str]
    verdicts: dict[str, CellResult] = field(default_factory=dict)  # By the test cell's grade_id.
    outputs: dict[int, list[StepOutput]] = field(default_factory=dict)  # By place in `cells`.
    answers: dict[str, str] = field(default_factory=dict)  # The work behind each answer cell.
    helpers: dict[str, list[str]] = field(default_factory=dict)  # The other code behind each test.
    other_version: dict[str, Flag | None] = field(default_factory=dict)  # For each failed test.
    libraries: dict[str, set[str]] = field(default_factory=dict)  # What its answer imports.

    def failed(self) -> set[str]:
        return {name for name, verdict in self.verdicts.items() if not verdict.is_full}


def examine(
    template: Template, cells: Sequence[Cell], workers: Workers, files: Files | None = None
) -> Examination:
    return _Examiner(template, cells, workers, files or {}).examine()


class _Examiner:
    def __init__(
        self, template: Template, cells: Sequence[Cell], workers: Workers, files: Files
    ) -> None:
        self.template, self.workers, self.files = template, workers, files
        self.saved_on = cells[0].python if cells else ""
        rebuilt = rebuild(template, cells)
        self.found = Examination(rebuilt.cells, rebuilt.repairs)
        self.planner = Planner(template, rebuilt.cells)

    def examine(self) -> Examination:
        # Checks of functions need no scratch cells. An instructor's own tests may need any cell.
        whole = not self.template.only_checks_functions
        plan = self.planner.plan(whole)
        own = {step.python for step in plan.steps if step.statement}
        self.workers.expect_imports(name for python in own for name in parse(python).imports)
        outputs = run(plan.steps, self.workers, self.files)
        for step, output in outputs.items():
            self.found.outputs.setdefault(step.place, []).append(output)
        self.found.verdicts = self._judge(plan, outputs)
        self.found.repairs += dict.fromkeys(self._repairs(plan, outputs))
        self.found.answers = self._answers()
        self.found.helpers = {test.name: self._helpers(test, plan) for test in self.template.tests}
        if self.found.failed() and (whole or self.planner.could_matter(plan)):
            self._retry_with_other_plan(plan, not whole)
        failed = self.found.failed()
        for test in (test for test in self.template.tests if test.name in failed):
            self._look_for_unrun_work(test, plan)
            self.found.other_version[test.name] = self._other_version(test, plan)
            imported = self._libraries(test, plan)
            self.found.libraries[test.name] = set(filter(find_spec, imported))
            avoided = {  # The answer may have caught these errors, or tested for their cause.
                "ModuleNotFoundError": imported - self.found.libraries[test.name],
                "FileNotFoundError": any(
                    _may_skip_a_file(p.statement) for p in plan.code[test.name]
                ),
            }
            flags = [obstacle(test, error) for error, is_likely in avoided.items() if is_likely]
            self.found.verdicts[test.name] = self.found.verdicts[test.name].flagged(*flags)
        self._try_rivals(plan)
        return self.found

    def _retry_with_other_plan(self, first: Plan, whole: bool) -> None:
        """Run the failed tests with, or without, the other code, and keep each better score."""
        verdicts = self.found.verdicts
        retry = {name for name in self.found.failed() if verdicts[name].outcome != STOPPED}
        plan = self.planner.plan(whole, skip=set(verdicts) - retry)
        if not retry or _script(plan) == _script(first):
            return
        outputs = run(plan.steps, self.workers, self.files, STOPS_IN_A_SECOND_RUN)
        for step, output in outputs.items():
            if not (step.test and step.test.name in retry):
                continue
            name, verdict = step.test.name, judge(step.test, output)
            if (verdict.score or 0) > (verdicts[name].score or 0):
                verdicts[name], self.found.outputs[step.place] = verdict, [output]
                how = "with" if whole else "without"
                self.found.repairs.append(f"{name} passes only {how} the notebook's other code")

    def _try_rivals(self, first: Plan) -> None:
        """The answer cell counts, but a person must hear of a definition that scores otherwise."""
        verdicts = self.found.verdicts
        failed = {
            name
            for name in self.found.failed()
            if all(flag.code != FlagCode.UNSEEN_WORK for flag in verdicts[name].flags)
        }
        names = set().union(*(first.needs[name] for name in failed))
        for count, rival in enumerate(rivals(self.planner, first, names)):
            bound = names & {name for piece in rival for name in piece.statement.binds}
            affected = {name for name in failed if first.needs[name] & bound}
            function = min(bound)
            concern = f"{function} is defined more than once, or changed, and then scores better"
            if count < MAX_RIVALS:
                plan = self.planner.plan(False, skip=set(verdicts) - affected, rival=rival)
                others = self._judge(plan, run(plan.steps, self.workers, self.files))
                for name in affected:  # It might score better, if it could run here.
                    missing = (f for f in others[name].flags if f.code in UNRUNNABLE)
                    verdicts[name] = verdicts[name].flagged(*missing)
                affected = {
                    n for n in affected if (others[n].score or 0) > (verdicts[n].score or 0)
                }
            else:
                concern = f"{function} is defined too many times to try each definition"
            for name in affected:
                flag = Flag(FlagCode.RIVAL_DEFINITION, concern, digest_of([text_of(rival)]))
                verdicts[name] = verdicts[name].flagged(flag)

    def _look_for_unrun_work(self, test: SourceCell, plan: Plan) -> None:
        verdict, answers = self.found.verdicts[test.name], self.template.answers_for(test)
        missing = {name for name in plan.needs[test.name] if self.planner.lacks(name)}
        flag = unrun_definition(self.found.cells, missing)
        if verdict.outcome == Outcome.NOT_ATTEMPTED and not (flag or verdict.flags):
            needed = set(self.template.functions).union(*plan.needs.values())
            flag = stray_attempt(self.found.cells, answers, needed)
        flag = flag or unrun_fragment(self.found.cells, test, answers)
        self.found.verdicts[test.name] = verdict.flagged(flag)

    def _other_version(self, test: SourceCell, plan: Plan) -> Flag | None:
        """A flag, if code that the test needs was written for another Python or NumPy."""
        needs, answers = plan.needs[test.name], self.template.answers_for(test)
        pieces = [piece for piece in self.planner.pieces if piece.statement.binds & needs]
        code = [one for one in self.found.cells if one.is_students and one.cell.kind == "code"]
        imports = "".join(f"{one.cell.source}\n" for one in code if "import" in one.cell.source)
        for piece in pieces:
            errors = {output.error_name for output in self.found.outputs.get(piece.place, ())}
            node = piece.statement.node
            if errors - {"", "NotImplementedError"} and may_defer_annotations(node, self.saved_on):
                why = "the code may fail only for an annotation, which Python 3.14 would not read"
                return Flag(FlagCode.NEWER_PYTHON, why, digest_of([piece.statement.text]))
            if name := name_from_other_version(node, imports):
                return _needs_other_version(name, piece.statement.text)
        unbound = {n for n in needs if self.planner.lacks(n) and not hasattr(builtins, n)}
        for one in code:
            if error := parse(source := one.cell.source).error:
                bound = re.findall(r"(?m)^(?:def|class) +(\w+)", source)
                words = re.findall(r"\w+", source)
                is_needed = one.source_cell in answers or needs & {*bound} or unbound & {*words}
                if is_needed and has_newer_syntax(source):
                    return _needs_other_version(f"newer syntax ({error})", source)
        for source in (read_text(data) or "" for data in self._modules(plan.code[test.name])):
            if (error := parse(source).error) and has_newer_syntax(source):
                return _needs_other_version(f"newer syntax ({error})", source)
            tree = ast.Module([statement.node for statement in parse(source).statements], [])
            if name := name_from_other_version(tree, source):
                return _needs_other_version(name, source)
        return None

    def _libraries(self, test: SourceCell, plan: Plan) -> set[str]:
        needs = plan.needs[test.name]
        given = [s for cell in self.template.cells for s in cell.code.statements if s.is_import]
        used = [s for s in given if s.binds & needs] + [p.statement for p in plan.code[test.name]]
        texts = [s.text for s in used if "import" in s.text]
        texts += [read_text(data) or "" for data in self._modules(plan.code[test.name])]
        modules = {name.partition(".")[0] for text in texts for name in parse(text).imports}
        own = {re.split(r"[./]", name)[0] for name in self.files}
        return modules - sys.stdlib_module_names - own - {"svmlib", ""}

    def _judge(self, plan: Plan, outputs: dict[Step, StepOutput]) -> dict[str, CellResult]:
        verdicts = {}
        for step in plan.steps:
            if test := step.test:
                verdict = judge(test, outputs.get(step))
                if not verdict.is_full:
                    verdict = self._explain(test, verdict, plan.needs[test.name], outputs)
                verdicts[test.name] = verdict
        return verdicts

    def _explain(
        self,
        test: SourceCell,
        verdict: CellResult,
        needs: set[str],
        outputs: dict[Step, StepOutput],
    ) -> CellResult:
        """Add what went wrong before the test began, which the test could not see."""
        answers = self.template.answers_for(test)
        for rebuilt in self.found.cells:
            if rebuilt.source_cell in answers and (error := parse(rebuilt.cell.source).error):
                message = f"Python could not read your answer cell.\n  {error}"
                return replace(verdict, outcome=Outcome.CRASHED, message=message, mistake=None)
        for step, output in outputs.items():
            failure = output.stopped or output.error_name
            if not failure or output.error_name == "NotImplementedError":
                continue
            if step.statement and (step.statement.binds & needs or step.source_cell in answers):
                why = output.stopped or f"it raised {output.error_name}"
                line = step.statement.text.partition("\n")[0][:200]
                message = (
                    f"{verdict.message}\nThis line of yours did not finish, as {why}:\n  {line}"
                )
                flag = obstacle(test, output.error_name, is_set_up=True)
                if verdict.outcome == Outcome.NOT_ATTEMPTED:
                    verdict = replace(
                        verdict, outcome=STOPPED if output.stopped else Outcome.CRASHED
                    )
                return replace(verdict, message=message).flagged(flag)
            if step.given and not step.test:
                uses = {name for statement in step.given.code.statements for name in statement.uses}
                if not uses & {n for piece in self.planner.pieces for n in piece.statement.binds}:
                    name = step.given.name or step.given.cell.id
                    concern = f"the assignment's own cell {name} failed: {failure}"
                    return verdict.flagged(Flag(FlagCode.BROKEN_TEST, concern))
        return verdict

    def _repairs(self, plan: Plan, outputs: dict[Step, StepOutput]) -> Iterator[str]:
        needed = set().union(*plan.needs.values())
        for step, output in outputs.items():
            names = sorted(step.statement.binds & needed) if step.statement else []
            if names and not step.source_cell:
                yield f"took {', '.join(names)} from outside the answer cells"
            if output.stopped:
                where = (step.source_cell and step.source_cell.name) or "a scratch cell"
                yield f"stopped {where}: {output.stopped}"
            elif output.error_name not in ("", "NotImplementedError") and step.statement:
                yield f"carried on after a line that raised {output.error_name}"
        cells = [one for one in self.found.cells if one.cell.kind == "code"]
        is_broken = any(parse(one.cell.source).error for one in cells if not one.source_cell)
        if self.planner.left_out(plan) or is_broken:
            yield "left out scratch code that no answer needs"
        if any(s.is_shell_command for one in cells for s in parse(one.cell.source).statements):
            yield "left out shell commands and installs"

    def _answers(self) -> dict[str, str]:
        answers = {}
        for rebuilt in self.found.cells:
            if rebuilt.source_cell and rebuilt.source_cell.is_answer:
                pieces = map(self.planner.answer, rebuilt.source_cell.functions)
                cells = [self.found.cells[piece.place] for piece in pieces if piece] or [rebuilt]
                sources = dict.fromkeys(found.cell.source for found in cells)
                answers[rebuilt.source_cell.name] = "\n\n".join(sources)
        return answers

    def _helpers(self, test: SourceCell, plan: Plan) -> list[str]:
        """The statements, modules and data that a test needs beside its own answer cells. A
        function that another answer cell asks for has its own mark, and is left out."""
        pieces = plan.code.get(test.name, [])
        own = " ".join(self.found.answers[one.name] for one in self.template.answers_for(test))
        texts = [
            piece.statement.text
            for piece in pieces
            if self.found.cells[piece.place].cell.source not in own
            and not (
                piece.source_cell
                and piece.statement.binds.intersection(piece.source_cell.functions)
            )
        ]
        texts += [hashlib.sha256(data).hexdigest() for data in self._modules(pieces)]
        for name, data in sorted(self.files.items()):
            is_named = (basename(name) in piece.statement.text for piece in pieces)
            if isinstance(data, bytes) and not name.endswith(".py") and any(is_named):
                texts.append(hashlib.sha256(data).hexdigest())
        return texts

    def _modules(self, pieces: Sequence[Piece]) -> list[bytes]:
        """All the student's modules if this code names any, since one may import another."""
        modules = {
            name: data
            for name, data in sorted(self.files.items())
            if isinstance(data, bytes) and name.endswith(".py")
        }
        texts = (piece.statement.text for piece in pieces) if modules else ()
        words = set(re.findall(r"\w+", " ".join(texts)))
        is_used = any(re.split(r"[./]", name)[0] in words for name in modules)
        return list(modules.values()) if is_used else []


def _may_skip_a_file(statement: Statement) -> bool:
    return bool(
        _USES_FILE.search(statement.text) and re.search(r"\b(try|if|suppress)\b", statement.text)
    )


def _needs_other_version(feature: str, source: str) -> Flag:
    why = f"the code uses {feature}, which needs another version of Python or NumPy"
    return Flag(FlagCode.NEWER_PYTHON, why, digest_of([source]))


def _script(plan: Plan) -> list[tuple[int, int]]:
    return [(step.place, step.statement.index) for step in plan.steps if step.statement]
