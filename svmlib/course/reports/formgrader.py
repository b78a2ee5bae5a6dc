"""The notebook that the marker sees in Formgrader.

Formgrader renders Markdown and HTML unchecked, so all that a student wrote or printed goes in as
plain text, and a picture only as PNG or JPEG data.
"""

from collections.abc import Sequence
from html import escape
from typing import Any

from svmlib.course.flags import Flag
from svmlib.course.repair.template import Template
from svmlib.course.sandbox.limits import OUTPUT_CHARACTERS, PICTURES
from svmlib.course.scoring.assignment import Assignment
from svmlib.course.scoring.examine import Examination
from svmlib.course.scoring.results import NotebookResult
from svmlib.course.scoring.running import StepOutput

PLAIN = "white-space: pre-wrap; word-break: normal; font-family: inherit; margin: 0 0 .5em"

Json = dict[str, Any]


def autograded_notebook(
    assignment: Assignment, template: Template, examined: Examination, record: NotebookResult
) -> Json:
    source_notebook = assignment.notebooks[template.name]
    originals = dict(zip(template.cells, source_notebook.cells, strict=True))
    built = [_notice(record)] if record.repairs or record.flags else []
    for place, rebuilt in enumerate(examined.cells):
        cell = dict(originals[rebuilt.source_cell]) if rebuilt.source_cell else {"metadata": {}}
        if rebuilt.is_students and rebuilt.cell.kind == "code":
            cell |= {"cell_type": "code", "source": rebuilt.cell.source}
        elif rebuilt.is_students:
            pictures = [f'<img src="{url}" alt="">' for url in rebuilt.cell.pictures[:PICTURES]]
            source = "\n\n".join([_plain(rebuilt.cell.source), *pictures])
            cell |= {"cell_type": "markdown", "source": source}
        if cell["cell_type"] == "code":
            cell |= {"execution_count": None, "outputs": _outputs(examined.outputs.get(place, []))}
        built.append(cell)
        result = rebuilt.source_cell and record.cells.get(rebuilt.source_cell.name)
        if result and result.flags:
            built.append(_markdown(f"**From the grader**\n\n{_bullets(result.flags)}"))
        if rebuilt.source_cell in assignment.guides:
            guide = assignment.guides[rebuilt.source_cell]
            built.append(_markdown(f"*From source/, for the marker alone:*\n\n{guide}"))
    taken = {cell.get("id") for cell in built}
    spare = (name for number in range(2 * len(built)) if (name := f"added-{number}") not in taken)
    built = [cell if "id" in cell else {**cell, "id": next(spare)} for cell in built]
    metadata = source_notebook.metadata
    return {"cells": built, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def _notice(record: NotebookResult) -> Json:
    parts = ["**From the grader**"]
    if record.flags:
        parts += ["Please look into this, then enter a mark in each red box:"]
        parts += [_bullets(record.flags)]
    if record.repairs:
        parts += ["Repairs:", _plain("\n".join(f"• {repair}" for repair in record.repairs))]
    return _markdown("\n\n".join(parts))


def _bullets(flags: Sequence[Flag]) -> str:
    return _plain("\n".join(f"• {flag.message}" for flag in flags))


def _markdown(source: str) -> Json:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _plain(text: str) -> str:
    return f'<pre style="{PLAIN}">{escape(text, quote=False)}</pre>'


def _outputs(steps: Sequence[StepOutput]) -> list[Json]:
    outputs: list[Json] = []
    if text := "".join(step.text for step in steps):
        cut = "\n... output cut ...\n" if len(text) > OUTPUT_CHARACTERS else ""
        text = text[:OUTPUT_CHARACTERS] + cut
        outputs.append({"output_type": "stream", "name": "stdout", "text": text})
    for picture in [picture for step in steps for picture in step.pictures][:PICTURES]:
        data = {"image/png": picture}
        outputs.append({"output_type": "display_data", "data": data, "metadata": {}})
    for step in [e for e in steps if e.stopped or e.error_name or e.value][:5]:
        if step.stopped or step.error_name:
            lines = [f"Stopped: {step.stopped}."] if step.stopped else []
            lines += step.error_text.removeprefix("svmlib.checks.cells.").splitlines()
            error = {"ename": step.error_name or "Stopped", "evalue": "", "traceback": lines}
            outputs.append({"output_type": "error", **error})
        else:
            value = {"data": {"text/plain": step.value}, "metadata": {}, "execution_count": None}
            outputs.append({"output_type": "execute_result", **value})
    return outputs
