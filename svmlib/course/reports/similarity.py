"""Hand-ins that share what students wrote, or that hold private parts of source/.

This is evidence for a person. No mark, status or feedback page depends on it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import chain
from pathlib import Path

from svmlib.course.course import Course
from svmlib.course.intake.roster import Roster
from svmlib.course.intake.teams import team_by_member
from svmlib.course.leaks import MARKERS
from svmlib.course.marks.record import read_records
from svmlib.course.marks.status import ClassMarks, StudentMarks
from svmlib.course.repair.notebook import Unreadable, read_cells
from svmlib.course.repair.template import SourceCell
from svmlib.course.reports.passages import (
    MAX_CANDIDATES,
    PHRASE_WORDS,
    Span,
    candidates,
    excerpt,
    length,
    phrases_of,
    shared_words,
    stock_phrases,
    words_of,
)


class Evidence(StrEnum):
    MARKERS = "solution markers"
    GUIDE = "marking guide"
    TEXT = "written answer"
    COMMENT = "comment"
    CODE = "code"


MIN_WORDS = {Evidence.GUIDE: 20, Evidence.TEXT: 20, Evidence.COMMENT: 15, Evidence.CODE: 80}
MIN_TEXT_SHARE = 0.4  # Of the shorter answer, up to LONG_PASSAGE words.
LONG_PASSAGE = 50
ODD_COMMENT_WORDS, MIN_ODD_WORDS = 6, 2  # An odd word is one that the course never uses.
# A phrase is common if more than this share of the hand-ins, and more than MAX_RARE, have it.
COMMON_SHARE = {Evidence.TEXT: 0.5, Evidence.COMMENT: 0.1, Evidence.CODE: 0.02}
MAX_RARE = 10
MAX_TEAM = 8
MAX_CHARACTERS = 20_000  # Of one answer.
# The starts of words that are usual in comments, whether or not the course has them.
PROGRAMMING_WORD = re.compile(
    "accumulat|append|calculat|classif|comput|convert|correspond|current|defin|determin|element"
    "|gradient|helper|increment|initiali|iterat|misclassif|paramet|perform|regulari|respect"
    "|result|stor|updat|variable|vectori"
)
COMMENT = re.compile(r"#.*|\"\"\"[\s\S]*?\"\"\"|'''[\s\S]*?'''")


@dataclass(eq=False)
class Author:
    """The student or team behind one hand-in."""

    members: list[StudentMarks] = field(default_factory=list)
    teams: set[tuple[str, ...]] = field(default_factory=set)


@dataclass(frozen=True)
class SimilarPair:
    author: Author
    other: Author | None  # None: source/
    passage: list[Span]
    other_passage: list[Span]


@dataclass
class SimilarGroup:
    answer: str
    evidence: Evidence
    pairs: list[SimilarPair]

    @property
    def authors(self) -> list[Author]:
        return list(dict.fromkeys(a for p in self.pairs for a in (p.author, p.other) if a))


def find_similar(course: Course, class_marks: ClassMarks) -> list[SimilarGroup]:
    answers: dict[tuple[str, str], dict[Author, str]] = defaultdict(dict)
    for hand_in, author in _authors(class_marks).items():
        for notebook, record in read_records(course, class_marks.assignment, hand_in).items():
            for cell, text in record.answers.items():
                answers[notebook, cell][author] = text[:MAX_CHARACTERS]
    finder = SimilarityFinder(course, class_marks)
    groups = [
        group
        for template in class_marks.assignment.templates
        for cell in template.cells
        for group in finder.groups(cell, answers[template.name, cell.name])
    ]
    return sorted(groups, key=lambda group: list(Evidence).index(group.evidence))


class SimilarityFinder:
    def __init__(self, course: Course, class_marks: ClassMarks) -> None:
        self.course, self.assignment = course, class_marks.assignment
        released = "\n".join(c.released for t in self.assignment.templates for c in t.cells)
        self.given = set(phrases_of(words_of(released)))
        self.guide = "\n\n".join(self.assignment.guides.values())
        self.guide_phrases = set(phrases_of(words_of(self.guide))) - self.given
        sections = ("ClearSolutions", "ClearHiddenTests", "ClearMarkScheme")
        settings = [item for name in sections for item in course.config[name].items()]
        markers = [text for key, text in settings if key.endswith("_delimeter")]
        self.markers = [m for m in chain(markers, *MARKERS.values()) if m not in released]

    def groups(self, cell: SourceCell, answers: dict[Author, str]) -> Iterator[SimilarGroup]:
        """All that is found in the class's answers to one cell."""
        given = {line.strip() for line in cell.released.splitlines()}
        own = {
            author: "\n".join(line for line in text.splitlines() if line.strip() not in given)
            for author, text in answers.items()
        }
        prose = own
        if cell.is_code:
            prose = {author: "\n".join(COMMENT.findall(text)) for author, text in own.items()}
            code = {author: COMMENT.sub("", text) for author, text in own.items()}
            yield from self._copies(cell.name, Evidence.CODE, code)
        yield from self._copies(
            cell.name, Evidence.COMMENT if cell.is_code else Evidence.TEXT, prose
        )
        leaks = {Evidence.MARKERS: self._with_markers(own), Evidence.GUIDE: self._with_guide(prose)}
        for evidence, found in leaks.items():
            if pairs := list(found):
                yield SimilarGroup(cell.name, evidence, pairs)

    def _with_markers(self, texts: dict[Author, str]) -> Iterator[SimilarPair]:
        for author, text in texts.items():
            if found := [marker for marker in self.markers if marker in text]:
                parts = re.split(f"({'|'.join(map(re.escape, found))})", text)
                passage = [Span(part[:1000], part in found) for part in parts[:9]]
                yield SimilarPair(author, None, passage, [Span("\n".join(found), True)])

    def _with_guide(self, texts: dict[Author, str]) -> Iterator[SimilarPair]:
        for author, text in texts.items():
            words = words_of(text)
            shared = self.guide_phrases.intersection(phrases_of(words))
            if shared and (shared := self._evidence(Evidence.GUIDE, words, words, shared)):
                yield SimilarPair(author, None, excerpt(text, shared), excerpt(self.guide, shared))

    def _copies(self, answer: str, kind: Evidence, texts: dict[Author, str]) -> list[SimilarGroup]:
        authors = list(texts)
        split = {text: words_of(text) for text in set(texts.values())}
        words = [split[texts[author]] for author in authors]
        if kind is Evidence.CODE and max(map(len, words), default=0) < MIN_WORDS[kind]:
            return []
        given = self.given | self.guide_phrases
        written = [set(phrases_of(own)) - given for own in words]
        counts = Counter(chain.from_iterable(written))
        most = max(MAX_RARE, COMMON_SHARE[kind] * len(authors))
        rare = {phrase for phrase, count in counts.items() if 1 < count <= most}
        stock = rare & stock_phrases(written) if rare else set()
        if stock and kind is Evidence.COMMENT:  # An odd one may lie among each student's own.
            stock -= {phrase for own in split.values() for phrase in self._odd_phrases(own)}
        unusual = rare - stock
        # A text is a phrase too, so that an exact copy is found even if it is all stock phrases.
        phrases = [
            (own & unusual) | {hash(tuple(text))} if own & rare else set()
            for own, text in zip(written, words, strict=True)
        ]

        groups: list[SimilarGroup] = []
        group_of: dict[int, SimilarGroup] = {}
        for index, earlier in candidates(phrases):
            author = authors[index]
            matches = [
                (other, shared)
                for other in earlier
                if author.teams.isdisjoint(authors[other].teams)
                for counted in [rare if words[index] == words[other] else phrases[other]]
                for common in [written[index] & counted]
                if (shared := self._evidence(kind, words[index], words[other], common))
            ]
            # All the pairs of a large group would be too many to list or to read.
            for other, shared in matches if len(matches) < MAX_CANDIDATES else matches[:1]:
                if not (group := group_of.get(index) or group_of.get(other)):
                    groups.append(group := SimilarGroup(answer, kind, []))
                group_of[index] = group_of[other] = group
                pair = authors[other], author
                group.pairs.append(SimilarPair(*pair, *(excerpt(texts[a], shared) for a in pair)))
        return groups

    def _evidence(
        self, kind: Evidence, words: Sequence[str], others: Sequence[str], shared: set[int]
    ) -> set[int]:
        """The shared phrases that the course did not supply, if they are enough to be evidence."""
        needed: float = MIN_WORDS[kind]
        if kind is Evidence.TEXT:
            shorter = min(len(words), len(others))
            needed = max(needed, min(LONG_PASSAGE, MIN_TEXT_SHARE * shorter))
        least = ODD_COMMENT_WORDS if kind is Evidence.COMMENT else needed
        if len(shared) < least / 5 or len(shared_words(words, shared)) < least:
            return set()  # Most classes end here, so that the lessons are never read.
        shared = shared - (self._solutions if kind is Evidence.CODE else self._lessons[0])
        found = shared_words(words, shared)
        odd = set(filter(self._is_odd, found))
        is_enough = length(found) >= (least if len(odd) >= MIN_ODD_WORDS else needed)
        return shared if is_enough else set()

    def _is_odd(self, word: str) -> bool:
        return len(word) > 3 and word not in self._lessons[1] and not PROGRAMMING_WORD.match(word)

    def _odd_phrases(self, words: Sequence[str]) -> list[int]:
        odd = list(map(self._is_odd, words))
        return [p for i, p in enumerate(phrases_of(words)) if any(odd[i : i + PHRASE_WORDS])]

    @cached_property
    def _lessons(self) -> tuple[Set[int], Set[str]]:
        """The phrases and the words of what students may quote."""
        released = self.course.release("_").parent.glob("*/*.ipynb")
        words = _words_in([*self.course.root.glob("notebooks/*.ipynb"), *released])
        words += words_of(" ".join(c.released for t in self.assignment.templates for c in t.cells))
        return set(phrases_of(words)), set(words)

    @cached_property
    def _solutions(self) -> Set[int]:
        """The phrases of the model answers, which right code is bound to be like."""
        return set(phrases_of(_words_in(self.course.source(self.assignment.name).glob("*.ipynb"))))


def _words_in(notebooks: Iterable[Path]) -> list[str]:
    words = []
    for path in notebooks:
        try:
            words += words_of("\n".join(cell.source for cell in read_cells(path.read_bytes())))
        except Unreadable:
            continue
    return words


def _authors(class_marks: ClassMarks) -> dict[str, Author]:
    """Each graded hand-in's author. Members of one team may each have handed in a copy."""
    people, listed = (
        class_marks.ledger.roster,
        team_by_member(class_marks.ledger, Roster(class_marks.ledger.roster)),
    )
    # In another language, the cells that may name a Moodle group may hold just a status.
    sizes = Counter(tuple(person.groups) for person in people)
    authors: dict[str, Author] = defaultdict(Author)
    for row in class_marks.students:
        if row.standing.hand_in and row.exercises:
            author, person = authors[row.standing.hand_in], row.standing.person
            id, groups = (person.id, tuple(person.groups)) if person else (row.student_id, ())
            author.members.append(row)
            author.teams.add(("team", listed[id]) if id in listed else ("student", id))
            if groups and sizes[groups] <= min(MAX_TEAM, len(people) / 2):
                author.teams.add(("group", *groups))
    return authors
