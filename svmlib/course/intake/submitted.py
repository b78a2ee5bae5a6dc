"""Plans what each folder of submitted/ should hold, and then makes those changes."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from svmlib.course import CourseError
from svmlib.course.course import Course
from svmlib.course.files import write_whole
from svmlib.course.intake.attempts import (
    cleared,
    copy_folder,
    keep,
    new_draft,
    regular_files,
    store_copy,
)
from svmlib.course.intake.ledger import Attempt, Ledger
from svmlib.course.intake.merging import Contents, merged, unzipped
from svmlib.course.intake.names import safe_paths
from svmlib.course.intake.ordering import add_attempt
from svmlib.course.intake.platforms import PLAIN
from svmlib.course.intake.receipts import TIMESTAMP, copy_receipts
from svmlib.course.intake.teams import listed_teams
from svmlib.course.repair.template import Template


@dataclass
class SubmittedFolders:
    """One assignment's part of submitted/. Plans are kept in `ledger.pending`."""

    course: Course
    assignment: str
    ledger: Ledger
    templates: Sequence[Template] = ()  # to tell the assignment's notebooks from others

    @property
    def root(self) -> Path:
        return Path(self.course.root, self.course.directory.submitted_directory)

    def path(self, name: str) -> Path:
        return self.root / name / self.assignment

    def back_up(self, name: str) -> str | None:
        """The digest of a stored copy of the student's folder, if they have one."""
        return store_copy(self.ledger, name, self.path(name))

    def plan(self, name: str, digests: list[str], keep_notebooks: bool = False) -> None:
        """Plan for the folder to hold these stored folders, merged, unless it does."""
        wanted = self._merge(name, digests, () if keep_notebooks else self.templates)
        if self.ledger.students[name].attempts[-1].platform == PLAIN:
            wanted = self._with_receipts(name, wanted)
        if name in self.ledger.pending or wanted != self.back_up(name):
            self.ledger.pending[name] = wanted

    def plan_new_attempts(self, name: str, before: list[Attempt]) -> None:
        """Plan for the folder to include the attempts that are not in `before`."""
        attempts = self.ledger.students[name].attempts
        digests = [one.digest for one in attempts]
        current = self.ledger.pending.get(name) or self.back_up(name)
        if current and not before:  # It came through the exchange.
            digests.insert(0, current)
        elif current and current != self._merge(name, [a.digest for a in before], self.templates):
            # It was mended by hand, so it stands in for the attempts that it was made from.
            notebook = max((i for i, one in enumerate(attempts) if one.has_notebook), default=0)
            new = [i for i, one in enumerate(attempts) if one not in before]
            cut = min([attempts.index(before[-1]) + 1, *(i for i in new if i >= notebook)])
            digests[:cut] = [*(digests[i] for i in new if i < cut), current]
        # Nothing says whether a newly imported upload was made after a mailed notebook.
        sources = [one.platform for one in before if one.has_notebook]
        after_mail = sources[-1:] == [PLAIN] and attempts[-1].platform != PLAIN
        self.plan(name, digests, after_mail)
        last = next((one for one in reversed(attempts) if one.has_notebook), None)
        if last not in before:
            self.ledger.students[name].after_mail = after_mail

    def plan_teams(self) -> None:
        """Where a team's uploads went into several members' folders, give them all to the last."""
        students = self.ledger.students
        for team in listed_teams(self.ledger, students):
            if len(team.hand_ins) > 1 and not team.doubt:
                *others, last = team.hand_ins
                before = [*students[last].attempts]
                for other in others:
                    for one in students[other].attempts:
                        store_copy(self.ledger, last, self.ledger.folder / other / one.digest)
                        add_attempt(students[last], deepcopy(one))
                if students[last].attempts != before:
                    self.plan_new_attempts(last, before)

    def apply(self) -> None:
        """Make each planned change. One that fails stays pending for the next run."""
        ledger, failures = self.ledger, []
        if not (ledger.pending or ledger.undoing):
            return
        for name, wanted in list(ledger.pending.items()):
            try:
                self._replace(name, wanted)
                del ledger.pending[name]
            except OSError as error:
                failures.append(f"{self.path(name)} ({error.strerror or error})")
        ledger.undoing &= bool(failures)
        ledger.save()
        if failures:
            raise CourseError(
                f"Cannot change {', '.join(failures[:3])}. Nothing is lost. Close any program that "
                "has it open, check that you may write there, and run the command again."
            )

    def _replace(self, name: str, wanted: str | None) -> None:
        path = self.path(name)
        incoming, outgoing = (cleared(path.with_name(step)) for step in (".in", ".out"))
        if wanted:
            copy_folder(self.ledger.folder / name / wanted, incoming)
        if self.back_up(name):
            path.rename(outgoing)
        if wanted:
            incoming.rename(path)
        cleared(outgoing)
        with suppress(OSError):  # It holds other work.
            path.parent.rmdir()

    def _merge(self, name: str, digests: list[str], templates: Sequence[Template]) -> str:
        """The digest of a stored folder that holds these, oldest first, as one hand-in."""
        if len(digests) == 1:
            return digests[0]
        stored, attempts = self.ledger.folder / name, self.ledger.students[name].attempts
        plain = {one.digest for one in attempts if one.platform == PLAIN}
        files: Contents = {}
        for digest in digests:
            last = unzipped({p: file.read_bytes() for p, file in regular_files(stored / digest)})
            files = merged(files, last, templates, digest in plain)
        if files == last:
            return digests[-1]
        (draft := new_draft(self.ledger)).mkdir()
        for path, content in zip(safe_paths(files), files.values(), strict=True):
            write_whole(draft / path, content)
        return keep(draft, stored, exact=True)

    def _with_receipts(self, name: str, digest: str) -> str:
        """The digest of a stored copy that keeps the exchange's timestamp, if there is one."""
        stored, path = self.ledger.folder / name / digest, self.path(name)
        if (stored / TIMESTAMP).exists() or not (path / TIMESTAMP).exists():
            return digest
        copy_receipts(path, draft := copy_folder(stored, new_draft(self.ledger)))
        return keep(draft, stored.parent, exact=True)
