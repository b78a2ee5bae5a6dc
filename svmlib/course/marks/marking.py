"""Shares out written answers, and decides which markers' marks enter the gradebook."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from svmlib.course import CourseError
from svmlib.course.marks.gradebook import AssignmentMarks
from svmlib.course.marks.hand_marks import basis_of
from svmlib.course.marks.marker_file import GRADEBOOK, GivenMark, marker_name
from svmlib.course.marks.shares import Place, Share, read_shares
from svmlib.course.marks.status import ClassMarks, ExerciseMarks
from svmlib.course.scoring.results import WRITTEN


@dataclass
class Merge:
    """What became of the marks in some markers' files."""

    entered: int = 0
    known: int = 0  # Taken in before, or older than what was.
    refused: list[tuple[str, str]] = field(default_factory=list)  # The student, and why.


class Marking:
    """An assignment's shared marking. Nothing is stored until `save`."""

    def __init__(self, stored: AssignmentMarks, class_marks: ClassMarks) -> None:
        self.stored, self.class_marks = stored, class_marks
        self.shares = read_shares(stored.db, stored.name)
        self.answers: dict[Place, ExerciseMarks] = {
            (hand_in, one.notebook, one.cell): one
            for hand_in, owners in class_marks.by_hand_in().items()
            for one in owners[0].exercises
            if one.by_hand
        }
        self.markers = {share.marker for shares in self.shares.values() for share in shares}
        self.entries: dict[Place, tuple[float, str]] = {}

    def share_out(self, typed: Sequence[str]) -> int:
        """Give each waiting answer that nobody has to the marker with fewest. Returns how many."""
        markers = list(dict.fromkeys(map(self._name, typed)))
        load = Counter(s.marker for one in self.answers.values() for s in one.shares)
        assignment, count = self.class_marks.assignment, 0
        written = {
            (t.name, s.name)
            for t in assignment.templates
            for s in t.cells
            if s in assignment.guides
        }
        for place, one in self.answers.items():
            is_readable = place[1:] in written and one.result.outcome == WRITTEN
            if is_readable and one.mark.is_open and not one.shares:
                earlier = [s.marker for s in self.shares[place] if s.marker in markers]
                marker = min(earlier or markers, key=load.__getitem__)
                key = secrets.token_hex(8)
                self.shares[place].append(Share(key, marker, *place, basis_of(one.result)))
                load[marker] += 1
                count += 1
        return count

    def take(self, marks: Iterable[GivenMark]) -> Merge:
        places = {share.key: place for place, shares in self.shares.items() for share in shares}
        merge, changed = Merge(), defaultdict(set)
        for given in sorted(marks, key=lambda given: -given.time):
            marker, place = self._name(given.marker), places.get(given.key)
            if place is None:
                merge.refused.append((marker, "marked an answer that this course never shared out"))
                continue
            own = [s for s in self.shares[place] if (s.key, s.marker) == (given.key, marker)]
            if own and given.time <= own[0].time:
                merge.known += 1
            elif why := self._why_refused(place, given):
                merge.refused.append((place[0], f"{marker}'s mark for {place[2]} {why}"))
            else:
                share = own[0] if own else Share(given.key, marker, *place, given.basis, False)
                self.shares[place] += [] if own else [share]
                by_hand = self.answers[place].mark.by_hand
                share.is_entered = share.is_entered and share.stands(by_hand)
                share.score, share.ticks, share.comment = given.score, given.ticks, given.comment
                share.time, share.found, share.is_overruled = given.time, by_hand, False
                changed[place].add(marker)
        for place, markers in changed.items():
            merge.entered += len(markers) if self._enter_if_agreed(place) else 0
        return merge

    def settle(self, student: str, typed: str) -> None:
        """End a student's disagreements in favour of one marker, or of the gradebook's mark."""
        ids = {one.student_id: one.standing.hand_in for one in self.class_marks.students}
        places = [p for p, one in self.answers.items() if p[0] == ids.get(student) and one.dispute]
        if not places:
            raise CourseError(f"No markers disagree about a student with the id {student!r}.")
        for place in places:
            one, standing = self.answers[place], self._standing(place)
            chosen = [s for s in standing if s.marker.casefold() == typed.casefold()]
            if not chosen and (typed != GRADEBOOK or one.mark.by_hand is None):
                raise CourseError(f"There is no mark from {typed!r} for {student}: {one.dispute}.")
            for share in standing:
                share.is_overruled = share not in chosen
            if chosen:
                self._enter(place, chosen, is_theirs=True)

    def save(self) -> None:
        shares = [share for shares in self.shares.values() for share in shares]
        self.stored.enter_hand_marks(self.entries, shares)

    def _name(self, typed: str) -> str:
        self.markers.add(name := marker_name(typed, self.markers))
        return name

    def _why_refused(self, place: Place, given: GivenMark) -> str:
        if place not in self.answers:
            return "waits until the hand-in is graded; run svmcourse grade, and give the file again"
        one = self.answers[place]
        if given.basis != basis_of(one.result) or all(s.key != given.key for s in one.shares):
            return "is for an answer that has since changed; share out again"
        if not 0 <= given.score <= one.result.max_score:
            return f"is {given.score}, but the answer is out of {one.result.max_score:g}"
        return ""

    def _standing(self, place: Place) -> list[Share]:
        one = self.answers[place]
        current = [share for share in self.shares[place] if share.basis == basis_of(one.result)]
        return [share for share in current if share.stands(one.mark.by_hand)]

    def _enter_if_agreed(self, place: Place) -> bool:
        standing, by_hand = self._standing(place), self.answers[place].mark.by_hand
        is_theirs = by_hand is None or any(share.is_entered for share in standing)
        scores = {share.score for share in standing} | (set() if is_theirs else {by_hand})
        if len(scores) == 1:
            self._enter(place, standing, is_theirs)
        return len(scores) == 1

    def _enter(self, place: Place, agreed: list[Share], is_theirs: bool) -> None:
        """Their text replaces what markers' files put there before. Formgrader's text stays."""
        first = min(agreed, key=lambda share: not share.is_assigned)
        assert first.score is not None
        ticks = "\n".join(f"✓ {label}" for label in first.ticks)
        text = _paragraphs(ticks, *dict.fromkeys(share.comment for share in agreed))
        kept = self.answers[place].comment
        earlier = [s.entered_comment for s in self.shares[place] if s.entered_comment in kept]
        kept = kept.replace(max(earlier, key=len, default=""), "", 1)
        for share in self.shares[place]:
            if share.basis == first.basis:
                share.is_overruled, share.entered_comment = share not in agreed, ""
        for share in agreed:
            share.found, share.is_entered = first.score, is_theirs
        first.entered_comment = text
        self.entries[place] = first.score, _paragraphs(text, kept)


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(text.strip() for text in texts if text.strip())
