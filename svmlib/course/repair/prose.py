"""Tell prose from code, in any language: the text in a cell that is not plainly about its code."""

import keyword
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from svmlib.course.repair.notebook import letters

_STRING = r"""(?<!\w)(?i:[rfbu]{0,2})(?:(?s:\"{3}.*?\"{3}|'{3}.*?'{3})|"[^"\n]*"|'[^'\n]*')"""
_LITERAL = re.compile(rf"#.*|{_STRING}")
_LINE = re.compile(rf"(?:#.*|{_STRING}|.)++")
_PASSAGE = re.compile(rf"(?:#.*\s*)+|{_STRING}")
_QUOTED = re.compile(r"""\A\w*("{3}|'{3}|.)(.*)\1\Z""", re.DOTALL)
_WORD = re.compile(r"[^\W\d]\w*")
_FOREIGN_WORD = re.compile(r"[^\W\x00-\x7f]{2}")
_SYNTAX = re.compile(
    r"=|^\w+\?+$|[\w\])][(\[]|[a-z][._][a-z]|^\s*(for|if|elif|else|while|with|try|except|class)\b.*:\s*$"
    r"|^\s*(def|import|from \S+ import|return|raise|assert|pass|del|break|continue)\b"
)
# A caption is one sentence that fits on one line of code, and is not an item of a list.
_MORE_THAN_A_CAPTION = re.compile(r"\n|^.{80}|^#+ *[-*•] |[.!?;]\s+\w|[。！？；]")
_HEADER = re.compile(r"(def|class) +\w+[(:]")
_ONLY_SHOWS = re.compile(r"^\w+\s*=|\b(print|display|Markdown|HTML|Latex)\b")
_SENTENCE_END = re.compile(r"[^\W\d]{2}[.!?](?!\w)|[。！？]")
_ANY_QUESTION = r"\b(q|question|written|essay|answer|explanation)"
_RESULT = re.compile(r"(?:^|[`:])[ \t>]*+(return[ (\[-][^`]*|(?:\w+ ?= ?)?lambda\b[^`]*)")
_LINK = re.compile(r"https?://([\w.-]+)\S*")
OWN_NOTEBOOK_LINK = "colab.research.google.com/drive/"
# Sites to look things up in, where no student can put a notebook.
_REFERENCE = re.compile(
    r"(^|\.)((wikipedia|numpy|scipy|python|matplotlib|scikit-learn|pydata|jupyter|arxiv|doi"
    r"|geeksforgeeks|khanacademy)\.org|(stackoverflow|stackexchange|youtube|w3schools)\.com"
    r"|youtu\.be|readthedocs\.io)$"
)
_COMMON = re.compile(
    r"th(at|is|en|an|e[my]|e[rs]e|eir)|wh(at|en|ich|ere)|with|from|into|your|each|every|all|does"
    r"|the|and|for|you|but|not|its|are|can|has|have|how|why|one|two|say|use|get|just|will|would"
    r"|must|should|here|above|only|make|makes|take|need|needs|work|works|right|wrong|try|first"
)


@dataclass(frozen=True)
class WrittenTask:
    """The question of a written answer, for telling which remarks could be a reply."""

    text: str
    rest: str  # The assignment's other text.

    def is_answered_in(self, passage: str, task: str, code: str) -> bool:
        """Whether a passage names the question, is a paragraph, or shares its terms. A term
        counts for more if the `task` and `code` beside it lack it, and most if all else does."""
        number = re.match(r"\W*(\d+)", self.text)
        named = rf"|\A\W*{number[1]}[.):] " if number else ""
        label = rf"(?i){_ANY_QUESTION}(\s*:|\W{{0,3}}\d){named}"
        if re.search(label, passage) or len(_SENTENCE_END.findall(passage)) > 2:
            return True
        shared = _terms(passage) & _terms(self.text)
        if not shared:
            return False
        if f"\n{code.rstrip()}".endswith(f"\n{passage}"):  # No code follows for it to be about.
            return True
        foreign = shared - _terms(f"{task} {_bare(code)}")
        return len(shared) + len(foreign) + len(foreign - _terms(self.rest)) > 2


@lru_cache(maxsize=256)
def _terms(text: str) -> frozenset[str]:
    """The stems of the words that carry meaning."""
    words = re.findall(r"[^\W\d_]{3,}", text.casefold())
    return frozenset(word.removesuffix("s")[:5] for word in words if not _COMMON.fullmatch(word))


def remarks_in(source: str, known: Container[str]) -> Iterator[str]:
    """Each string and run of comments, wherever it stands, less code and the `known` lines."""
    for passage in _PASSAGE.findall(source):
        lines = [line.strip() for line in passage.split("\n") if letters(line) not in known]
        yield "\n".join(filter(_is_text, lines))


def remark_texts(source: str) -> Iterator[str]:
    """What each string and run of comments says, without its quotes or `#`."""
    for passage in _PASSAGE.findall(source):
        if passage[0] == "#":
            yield re.sub(r"(?m)^[ \t]*#+", "", passage)
        else:
            yield _QUOTED.sub(r"\2", passage).replace("\\n", "\n")


def code_in_remarks(source: str, known: Container[str]) -> list[str]:
    """The lines of code that stand in comments and strings, less the `known` lines."""
    lines = [line for literal in _LITERAL.findall(source) for line in literal.split("\n")]
    return [
        line
        for line in lines
        if letters(line) not in known and _SYNTAX.search(line.strip("#'\" \t"))
    ]


def results_in(text: str, known: Container[str]) -> list[str]:
    """Each `return` and `lambda` in any text, less the `known` lines and the
    bodies of functions whose `def NAME` is known."""
    found, is_known = [], False
    for line in text.splitlines():
        if line[:1].strip():
            is_known = line.startswith("def ") and line.partition("(")[0] in known
        code = [] if is_known or letters(line) in known else _RESULT.findall(line)
        found += [one for one in code if letters(one) not in known and _is_code(_bare(one))]
    return found


def links_in(text: str, known: Container[str]) -> list[str]:
    """The addresses at which a student could keep work, less those in the `known` lines."""
    lines = [line for line in text.splitlines() if "://" in line and letters(line) not in known]
    lines = [line for line in lines if "colab-badge.svg" not in line]
    return [link[0] for link in _LINK.finditer(" ".join(lines)) if not _REFERENCE.search(link[1])]


class _Line(NamedTuple):
    text: str  # Its comment and strings, if they are words.
    is_code: bool  # It does more than hold or show that text.


def prose_in(source: str, known: Container[str]) -> list[str]:
    """The passages of a code cell that could be a written answer.

    Left out are the `known` lines, the inside of a block, code that is commented out, the
    comments above a function, and a single sentence among code.
    """
    lines = list(_lines(source, known))
    has_code = any(line.is_code for line in lines)
    passages = []
    for has_text, group in groupby(lines, lambda line: bool(line.text) and not line.is_code):
        texts = [line.text for line in group if line.text]
        passages += ["\n".join(texts)] if has_text else texts
    return [text for text in passages if not has_code or _MORE_THAN_A_CAPTION.search(text)]


def _lines(source: str, known: Container[str]) -> Iterator[_Line]:
    found = [(line, _bare(line)) for line in _LINE.findall(source)]
    names = {word for _, bare in found if _is_code(bare) for word in _WORD.findall(bare)}
    last_header = max((i for i, (_, bare) in enumerate(found) if _HEADER.match(bare)), default=0)
    last_code = max((i for i, (_, bare) in enumerate(found) if bare.strip()), default=0)
    in_block = False
    for index, (line, bare) in enumerate(found):
        if bare[:1].strip():
            in_block = bool(_HEADER.match(bare)) or (bare.rstrip()[-1] == ":" and _is_code(bare))
        if in_block and (bare.strip() or (line[0].isspace() and index < last_code)):
            yield _Line("", True)
        elif not re.match(r"\s*(%\S|!)", line) and letters(line) not in known:
            literals = _LITERAL.findall(line)
            if index < last_header:
                literals = [literal for literal in literals if literal[0] != "#"]
            words = set(_WORD.findall(_ONLY_SHOWS.sub("", bare)))
            is_code = bool(words) and (_is_code(bare) or words <= names)
            texts = [line] if words and not is_code else filter(_is_text, literals)
            new = [part for part in " ".join(texts).split("\n") if letters(part) not in known]
            yield _Line("\n".join(new), is_code)


def _bare(code: str) -> str:
    """The code without its comments and strings."""
    return _LITERAL.sub("", code)


def _is_text(literal: str) -> bool:
    if literal[0] == "#":
        return bool(letters(literal)) and not _is_code(_bare(literal.lstrip("#")))
    return len(list(filter(letters, literal.split()))) > 1 or bool(_FOREIGN_WORD.search(literal))


def _is_code(bare: str) -> bool:
    """In Python, two names never stand side by side."""
    tokens = re.findall(r"\w+|\S", bare)
    is_name = [token.isidentifier() and not keyword.iskeyword(token) for token in tokens]
    has_phrase = any(map(all, pairwise(is_name))) or _FOREIGN_WORD.search(bare)
    return bool(_SYNTAX.search(bare)) and not has_phrase
