"""Functions that running the notebook cannot credit, but that a person might."""

import re
from collections.abc import Collection, Iterator, Sequence
from importlib.util import find_spec
from itertools import islice, product
from posixpath import normpath, splitext
from textwrap import dedent, indent

from rapidfuzz import fuzz

from svmlib.course.flags import Flag, FlagCode
from svmlib.course.repair.notebook import digest_of, lines_of
from svmlib.course.repair.prose import code_in_remarks, links_in, remark_texts, results_in
from svmlib.course.repair.rebuild import RebuiltCell, neighbours, place_of
from svmlib.course.repair.statements import Statement, parse
from svmlib.course.repair.template import SIMILAR, SourceCell

MAX_BODY_LINES = 100
ANY_NAME = r"\w+"

_RETURN = re.compile(r"\W*return\b")
_CODE = re.compile(r"```|`[^`\n]*[(*+][^`\n]*`|^[\s`]*[\w, ]+[-+*/]?=[^=]", re.MULTILINE)
_HEAD = re.compile(r"def (\w+)\((.*)\)")

_LOADS_FILE = re.compile(
    r"""^\s*(?:%(?:run|load) +(?:-\w +)*["']?([^\s"']+)|exec\(open\(["']([^"']+)"""
    r"|(%store) +-r|from +(?P<module>\w+)[\w.]* +import +\*)",
    re.MULTILINE,
)


def unrun_definition(cells: Sequence[RebuiltCell], names: Collection[str]) -> Flag | None:
    """A flag, if a whole definition of one of these names stands where it cannot run."""
    for rebuilt in (cell for cell in cells if cell.is_students):
        for name in sorted(names):
            if whole := whole_definitions(rebuilt.cell.source, name) or _lost_lines(rebuilt, name):
                message = f"{name} was not run: it is written in {_where(rebuilt)}"
                return Flag(FlagCode.UNSEEN_WORK, message, digest_of(whole))
    return None


def _lost_lines(rebuilt: RebuiltCell, name: str) -> list[str]:
    """The imports and assignments of a name in a text cell, or in one with a syntax error."""
    if rebuilt.cell.kind == "code" and not parse(rebuilt.cell.source).error:
        return []
    lines = [line.strip("`") for line in rebuilt.cell.source.splitlines() if name in line]
    return [s.text for line in lines for s in parse(line).statements if name in s.binds]


def stray_attempt(
    cells: Sequence[RebuiltCell], answers: Sequence[SourceCell], needed: Collection[str]
) -> Flag | None:
    """A flag, if code was written for answers that count as not attempted. The tests have a use
    for the `needed` names."""
    filled = [one.source_cell for one in cells if one.source_cell and not one.is_blank]
    answered, attempts = {name for cell in filled for name in cell.functions}, []
    for answer in answers:
        place = place_of(cells, answer)
        near, given = neighbours(cells, place), {s.text for s in parse(answer.released).statements}
        for index, one in enumerate(cells):
            if not one.is_students or one.cell.kind != "code":
                continue
            code = parse(one.cell.source)
            if code.error and any(f"def {name}" in one.cell.source for name in answer.functions):
                attempts.append(one.cell.source)
            if index in (place, *near):
                unrun = code_in_remarks(one.cell.source, lines_of(answer.released))
                attempts += [line for line in unrun if index == place or _RETURN.match(line)]
            if index in near and any(_is_script_for(code.statements, stub) for stub in given):
                attempts.append(one.cell.source)
            for s in code.statements:
                if s.is_blank or s.is_import or s.is_shell_command or s.text in given:
                    continue
                if s.binds.intersection(needed):
                    is_misnamed = s.is_definition and s.binds <= answered
                    is_cut_short = "raise NotImplementedError" in s.text
                    is_attempt = index == place and (is_misnamed or is_cut_short)
                elif index == place:
                    is_attempt = s.uses.isdisjoint(answer.functions)
                else:
                    heads = [s.text, *_methods(s.text)]
                    pairs = product(heads, given)
                    is_attempt = any(_resembles(head, stub, index in near) for head, stub in pairs)
                attempts += [s.text] if is_attempt else []
    message = "the test found no finished answer, but code was written for it"
    return Flag(FlagCode.UNSEEN_WORK, message, digest_of(attempts)) if attempts else None


def unrun_fragment(
    cells: Sequence[RebuiltCell], test: SourceCell, answers: Sequence[SourceCell]
) -> Flag | None:
    """A flag, if what stands by an answer, or names it, cannot run but could be part of it."""
    places = [place for place, one in enumerate(cells) if one.source_cell in (*answers, test)]
    section = {near for place in places for near in (place, *neighbours(cells, place))}
    name = _name_of_exercise(cells[: places[0]], answers)
    found = [
        one.cell
        for place, one in enumerate(cells)
        if (place in section or not one.source_cell)
        and _is_fragment(one)
        and (place in section or name.search(one.cell.source))
    ]
    parts = [part for cell in found for part in (cell.source, *cell.pictures, *cell.attachments)]
    message = "part of the answer may be outside its function, or in a text cell beside it"
    return Flag(FlagCode.UNSEEN_WORK, message, digest_of(parts)) if found else None


def _name_of_exercise(
    above: Sequence[RebuiltCell], answers: Sequence[SourceCell]
) -> re.Pattern[str]:
    """Its functions' names, or the number in its heading as in "Q4" and "question 4"."""
    tasks = [one.cell.source for one in above if not one.is_students and one.cell.kind != "code"]
    numbers = re.findall(r"\A#+ *(\d+)", "".join(tasks[-1:]))
    names = [rf"(q|ex|question|exercise|task|problem|part)[ .#]*{number}" for number in numbers]
    names += [name for answer in answers for name in answer.functions]
    return re.compile(rf"(?i)\b({'|'.join(names) or '(?!)'})\b")


def _is_fragment(rebuilt: RebuiltCell) -> bool:
    """A `return` outside a function, or a text cell with code, a picture or a link."""
    cell = rebuilt.cell
    if not rebuilt.is_students or rebuilt.edit_of:
        return False
    if cell.kind != "code":
        is_formula = any(len(s.uses) > 2 for s in parse(cell.source.strip()).statements)
        has_code = is_formula or _CODE.search(cell.source) or results_in(cell.source, ())
        return bool(has_code or cell.pictures or cell.attachments or links_in(cell.source, ()))
    code = parse(cell.source)
    is_own_fault = code.error and re.search(r"(?m)^def ", cell.source)
    has_return = re.search(r"(?m)^\s*return\b", cell.source)
    return bool(has_return and not is_own_fault and not code.stands_alone)


def _is_script_for(statements: Sequence[Statement], stub: str) -> bool:
    """Whether top-level code works on every parameter of a function, and never calls it."""
    if not (asked := _HEAD.match(stub)):
        return False
    used = {name for s in statements if not s.is_definition for name in s.uses}
    return asked[1] not in used and used.issuperset(asked[2].split(", "))


def _methods(statement: str) -> list[str]:
    """The heads of a class's methods, as if they were functions."""
    heads = re.findall(r"(?m)^    (def .*)", statement) if statement.startswith("class ") else []
    return [re.sub(r"\((self|cls), ", "(", head) for head in heads]


def _resembles(statement: str, stub: str, is_near: bool) -> bool:
    """Whether a function has a like name, the same parameters or, if it is near, as many."""
    own, asked = _HEAD.match(statement), _HEAD.match(stub)
    if not (own and asked):
        return False
    fits = any(
        sorted(re.findall(r"\w+", given)) == sorted(re.findall(r"\w+", asked[2]))
        or (is_near and given.count(",") == asked[2].count(","))
        for given in (own[2], re.sub(r", \w+=.*", "", own[2]))  # With and without its options.
    )
    return fits or fuzz.ratio(own[1].lower(), asked[1]) >= SIMILAR


def definitions(text: str, name: str) -> Iterator[str]:
    """Each definition of the function in any text, less what stands before its lines, as `# `."""
    head = rf"(?:(?:def|class) +{name}\b|{name} *= *lambda\b)"
    pattern = rf"^([ \t#>]*+)(?:[\"'`]*|\w+ *= *[\"']+)({head}.*(?:\n(?:\1[ \t#)].*|[ \t#>]*$))*)"
    for margin, block in re.findall(pattern, text, re.MULTILINE) if re.search(name, text) else ():
        yield block.replace(f"\n{margin}", "\n")


def whole_definitions(text: str, name: str) -> list[str]:
    """Those that could run alone, and any that is nested in one of its own name."""
    if not re.search(name, text):
        return []
    outer = [found for part in (text, *remark_texts(text)) for found in definitions(part, name)]
    inner = [found for block in outer for found in definitions(block.partition("\n")[2], name)]
    return list(filter(_is_whole, dict.fromkeys(outer + inner)))


def headless_definitions(source: str, head: str) -> Iterator[str]:
    """The function of this `def` line, for each body that ends a comment or string."""
    for text in remark_texts(source):
        lines = text.split("\n")[-MAX_BODY_LINES:]
        end = max((i + 1 for i, line in enumerate(lines) if _RETURN.match(line)), default=0)
        bodies = (indent(dedent("\n".join(lines[start:end])), " ") for start in range(end))
        yield from islice(filter(_is_whole, (f"{head}\n{body}" for body in bodies)), 1)


def _is_whole(definition: str) -> bool:
    """A fault within the function itself is the student's, and needs no second opinion."""
    code = parse(definition)
    gives_result = re.search(r"\b(return|lambda)\b", definition)
    return bool(gives_result) and code.stands_alone and not code.statements[0].is_blank


def _where(rebuilt: RebuiltCell) -> str:
    if rebuilt.cell.kind != "code":
        return "a text cell"
    if error := parse(rebuilt.cell.source).error:
        return f"a cell that Python cannot read ({error})"
    if magic := re.match(r"\s*(%%\w+)", rebuilt.cell.source):
        return f"a cell that starts with {magic[1]}"
    return "a comment, a string or another definition"


def missing_source(cells: Sequence[RebuiltCell], files: Collection[str]) -> Flag | None:
    """A flag, if the student's code is partly in a file that is not among those beside it."""
    stems = {_without_suffix(name) for name in files}
    packages = {name.partition("/")[0] for name in stems}
    for cell in (one.cell for one in cells if one.is_students and one.cell.kind == "code"):
        for found in _LOADS_FILE.finditer(cell.source):
            name, is_module = found[found.lastindex or 0], found["module"]
            is_here = (
                (name in packages or find_spec(name))
                if is_module
                else _without_suffix(name) in stems
            )
            if not is_here:
                message = f"the notebook takes code from {name[:80]}, which is not beside it"
                return Flag(FlagCode.MISSING_MODULE, message)
    return None


def _without_suffix(path: str) -> str:
    return splitext(normpath(path))[0]
