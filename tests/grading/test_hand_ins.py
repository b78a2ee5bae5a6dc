"""One class hands in every kind of mess. Each student must get what the work deserves."""

import json
import platform
import re
import shutil
import sys
from textwrap import indent

import pytest

from svmlib.course.flags import FlagCode
from tests.grading.classroom import (
    FILE,
    FULL,
    FUNCTIONS,
    HEAD,
    PS2,
    RIGHT_HINGE,
    ROOT,
    TRIAL,
    WITHOUT_HINGE,
    WRONG_HINGE,
    HandIn,
    blank,
    edit_source,
    grade,
    hinge_that,
    make_course,
    mark_by_hand,
    marks_of,
    nbgrader,
    new_cell,
    rerun,
    solved,
    submit,
    zipped,
)
from tests.repair.ordinary import RECEIPT, html_export, pdf_export, pdf_of

STUB = blank()["hinge"].source
USES_HELPER = HEAD + "    return floor(1 - y * decision(w, b, x))"
HELPER = "def floor(loss):\n    return max(0, loss)"
UNFLOORED = HEAD + "    return 1 - y * decision(w, b, x)"
ESSAY = "A larger C narrows the street, so not every point is safe."
CHECKPOINT = f".ipynb_checkpoints/{PS2}-checkpoint.ipynb"
SCRIPT = (ROOT / "release/svm.py").read_text(encoding="utf-8")
PDF = pdf_of([ESSAY])
ON_COLAB = "https://colab.research.google.com/drive/made-up"
LOOP = "while True:\n    pass"


def about(cell):
    return cell.metadata.get("nbgrader", {})


def wrong():
    return solved().write("hinge", WRONG_HINGE)


def without_hinge():
    return solved().write("hinge", STUB)


def far(hand_in, text):
    return hand_in.add(text, "title", "markdown")


def hinge_in_two():
    return solved().write("hinge", HEAD + "    loss = max(0, 1 - y * decision(w, b, x))")


def older_release(hand_in):
    hand_in.write("hinge-check", "assert hinge([1], 0, [2], 1) == 0").append("setup", "SIX = 6")
    hand_in.write("hinge-task", "## 1. Hinge loss\n\nWrite it.").delete("train-check")
    for cell in hand_in.cells:
        cell.id = f"old-{cell.id}"
        if about(cell):
            about(cell)["grade_id"] = cell.id


def only_functions(hand_in):
    hand_in.cells[:] = [new_cell("\n\n".join(hand_in[name].source for name in FUNCTIONS))]


def script_with(hinge):
    """svm.py with `hinge` written, and the rest left blank."""
    return SCRIPT.replace(STUB, hinge).encode()


def second_notebook(*cells):
    return blank().change(lambda hand_in: hand_in.notebook.update(cells=list(cells)))


def printed(cell, text):
    cell.outputs = [{"output_type": "stream", "name": "stdout", "text": text}]


def saved_on(version, hand_in, report="\x1b[32m✓\x1b[0m hinge: all 4 examples pass"):
    hand_in.notebook.metadata.language_info = {"name": "python", "version": version}
    return hand_in.change(lambda h: printed(h["hinge-check"], report))


def widget_state(hand_in):
    hand_in.notebook.metadata.widgets = {"application/vnd.jupyter.widget-state+json": {"a": {}}}
    hand_in["hinge"].outputs = [{"output_type": "unheard of"}]


# Full marks, and the words that must be in the student's notes.
RIGHT = {
    "asks for a hint": (hinge_that("hint('hinge')"), None),
    "module that Canvas renamed": (
        {
            FILE: solved().write("hinge", USES_HELPER).add("from mine import floor", "setup"),
            "mine-1.py": HELPER.encode(),
        },
        None,
    ),
    "helper found by its name": (
        solved().write(
            "hinge", f"{HELPER}\n{USES_HELPER.replace('floor', 'eval(F)')}\nF = 'floor'"
        ),
        None,
    ),
    "helper registered by a decorator": (
        solved().write(
            "hinge", f"R = []\n@R.append\n{HELPER}\n{USES_HELPER.replace('floor', 'R[0]')}"
        ),
        None,
    ),
    "clean": (solved(), None),
    "answer duplicated": (solved().duplicate("hinge"), "duplicated cells: hinge"),
    "test duplicated": (solved().duplicate("hinge-check"), "duplicated cells: hinge-check"),
    "schema wrong": (solved().each(lambda c: about(c).update(schema_version=9)), "metadata"),
    "schema missing": (solved().each(lambda c: about(c).pop("schema_version", 0)), "metadata"),
    "metadata is junk": (solved().each(lambda c: c.update(metadata={"nbgrader": 3})), "metadata"),
    "split": (solved().split("slopes", "    for x, y"), "joined"),
    "split where it cannot parse": (solved().split("slopes", "        if y", False), "joined"),
    "split after the indent": (solved().split("slopes", "return slope_w"), "joined"),
    "split in three": (
        solved().split("train", "    return w").split("train", "        b -= "),
        "joined",
    ),
    "split below a helper": (
        solved().write("hinge", f"{HELPER}\n{USES_HELPER}").split("hinge", HEAD),
        "duplicated",
    ),
    "warns": (hinge_that("import warnings\nwarnings.warn('hm')"), None),
    "prints to stderr": (hinge_that("import sys\nprint('hm', file=sys.stderr)"), None),
    "stripped": (solved().stripped(ids_too=False), "metadata"),
    "stripped of ids too": (solved().stripped(), "metadata"),
    "test deleted": (solved().delete("train-check"), "missing cells: train-check"),
    "set-up deleted": (solved().delete("setup"), "missing cells: setup"),
    "reversed": (solved().change(lambda h: h.cells.reverse()), "in order"),
    "reversed and stripped": (solved().change(lambda h: h.cells.reverse()).stripped(), "in order"),
    "answer in a new cell": (solved().write("hinge", STUB).add(RIGHT_HINGE, "hinge"), "took hinge"),
    "answer at the end": (solved().write("hinge", STUB).add(RIGHT_HINGE), "took hinge"),
    "answer above its stub": (
        solved().write("hinge", STUB).add(RIGHT_HINGE, "setup"),
        "took hinge",
    ),
    "answer before its stub": (solved().write("hinge", f"{RIGHT_HINGE}\n{STUB}"), None),
    "answer as a lambda": (
        solved().write("hinge", "hinge = lambda w, b, x, y: max(0, 1 - y * decision(w, b, x))"),
        None,
    ),
    "answer in the test cell": (
        solved().write("hinge", STUB).write("hinge-check", f"{RIGHT_HINGE}\ncheck('hinge')"),
        "took hinge",
    ),
    "answer in another's cell": (solved().write("hinge", STUB).append("train", RIGHT_HINGE), None),
    "helper at the end": (solved().write("hinge", USES_HELPER).add(HELPER), "took floor"),
    "helper and constant at the end": (
        solved().write("hinge", USES_HELPER).add(HELPER.replace("0", "LOW")).add("LOW = 0"),
        "took LOW",
    ),
    "table built in steps": (
        hinge_that("assert SIGNS[y]").add("SIGNS = {}\nSIGNS[1] = 1\nSIGNS.update({-1: 1})"),
        "took SIGNS",
    ),
    "star import": (hinge_that("sqrt(4)").add("from math import *", "setup"), None),
    "import in a locked cell": (
        hinge_that("it.count()").append("setup", "import itertools as it"),
        "took it",
    ),
    "star import that comes too late to matter": (
        hinge_that("it.count()").add("import itertools as it").add("from numpy import *"),
        "took it",
    ),
    "postponed annotations": (
        solved()
        .write("hinge", RIGHT_HINGE.replace("(w, b, x, y)", "(w: Vector, b, x, y)"))
        .add("from __future__ import annotations", "title"),
        None,
    ),
    "own module": (
        {
            FILE: solved().write("hinge", USES_HELPER).add("from mine import floor", "setup"),
            "mine.py": HELPER.encode(),
        },
        "took floor",
    ),
    "module written by a cell": (
        solved()
        .write("hinge", f"from mine import floor\n{USES_HELPER}")
        .add(f"%%writefile mine.py\n{HELPER}", "setup"),
        None,
    ),
    "setting in a scratch cell": (
        hinge_that("assert os.environ['MINE']").add("import os\nos.environ['MINE'] = '1'", "setup"),
        "took os",
    ),
    "setting that only Run All sees": (
        hinge_that("import sys\nassert sys.getrecursionlimit() == 5000").add(
            "import sys\nsys.setrecursionlimit(5000)", "setup"
        ),
        "hinge-check passes only with",
    ),
    "only the functions": (solved().change(only_functions), "missing cells"),
    "older release": (solved().change(older_release), "older release"),
    "renamed": ({"Copy of ps2 (1).IPYNB": solved()}, "Copy of ps2 (1).IPYNB"),
    "as json": ({f"{FILE}.json": solved()}, ".ipynb.json"),
    "as txt": ({f"{FILE}.txt": solved()}, ".ipynb.txt"),
    "in a subfolder": ({"work/ps2-1.ipynb": solved()}, "work/ps2-1.ipynb"),
    "in a zip": (
        {"all.zip": zipped({f"a/{FILE}": solved(), f"__MACOSX/a/._{FILE}": b"\0", "../.x": b""})},
        f"all.zip/a/{FILE}",
    ),
    "blank copy beside": ({FILE: blank(), "done.ipynb": solved()}, "graded done.ipynb"),
    "draft beside": ({FILE: solved().write("hinge", STUB), "z.ipynb": solved()}, "graded z.ipynb"),
    "checkpoint beside": ({FILE: solved(), ".ipynb_checkpoints/a.ipynb": hinge_that("1")}, None),
    "other assignment beside": ({FILE: solved(), "ps1.ipynb": solved("ps1_margin")}, None),
    "two right copies": ({FILE: solved(), "b.ipynb": hinge_that("1")}, "no less than b.ipynb"),
    "blank svm.py beside": ({FILE: solved(), "svm.py": SCRIPT.encode()}, None),
    "shell line in the function": (hinge_that("!echo hi"), None),
    "exports beside": (
        {FILE: solved(), "a.html": html_export(solved()), "a.pdf": pdf_export(solved())},
        None,
    ),
    "byte-order mark": (solved().bytes("utf-8-sig"), "utf-8-sig"),
    "utf-16": (solved().bytes("utf-16"), "utf-16"),
    "crlf": (solved().each(lambda c: c.update(source=c.source.replace("\n", "\r\n"))), None),
    "lone surrogate": (solved().add("MARK").bytes().replace(b"MARK", b"# \\ud800"), None),
    "edited test": (solved().write("hinge-check", "assert False"), "edited"),
    "cell type changed": (
        solved().change(lambda h: h["hinge"].update(cell_type="raw")),
        "type of cells: hinge",
    ),
    "foreign kernel": (
        solved().change(lambda h: h.notebook.metadata.kernelspec.update(name="conda-env-ml")),
        None,
    ),
    "widget state": (solved().change(widget_state), None),
    "a[1]": (solved(), None),
    "Zoë d'Arc": (solved(), None),
    "=1+1": (solved(), None),
    "a,b": (solved(), None),
    "scratch exits": (
        solved().add("exit()", "setup").add("import os\nos._exit(1)", "hinge"),
        "scratch",
    ),
    "scratch loops": (solved().add(LOOP, "hinge"), "scratch"),
    "scratch is broken": (solved().add("def (:", "hinge").add("1 / 0", "hinge"), "scratch"),
    "scratch asks": (
        solved().add("name = input()", "setup").add("%xmode Minimal", "setup"),
        "scratch",
    ),
    "scratch resets": (solved().add("%reset -f", "hinge").add("del hinge", "hinge"), "scratch"),
    "scratch explores": (
        solved().add("from svmlib import explore\nexplore.rbf_gamma()"),
        "scratch",
    ),
    "colab": (
        solved().append("setup", "from google.colab import drive\ndrive.mount('/content/drive')"),
        "scratch",
    ),
    "installs": (
        solved().write("hinge", f"!pip install x\n%pip install y\n{RIGHT_HINGE}"),
        "installs",
    ),
    "non-breaking spaces": (
        solved().write("hinge", "\u200b" + RIGHT_HINGE.replace("    ", "\xa0" * 4)),
        "invisible characters",
    ),
    "captured": (solved().write("hinge", f"%%capture out\n{RIGHT_HINGE}"), None),
    "uses what it captured": (
        hinge_that("assert out.stdout").add("%%capture out\nprint(1)", "setup"),
        "passes only with",
    ),
    "breakpoint": (hinge_that("breakpoint()"), None),
    "pylab": (
        solved().write(
            "train", "%pylab inline\n" + solved()["train"].source.replace("len(", "size(")
        ),
        None,
    ),
    "imports the checks again": (solved().add("from svmlib.checks import check"), "scratch"),
    "receipt beside": ({FILE: solved(), "receipt.txt": RECEIPT.encode()}, None),
    "timed": (solved().write("hinge", f"%%time\n{RIGHT_HINGE}"), None),
    "trial fails": (solved().write("hinge", f"{TRIAL}\n{RIGHT_HINGE}\nhinge(1)"), "scratch"),
    "trial before its helper": (
        solved().write("hinge", f"{USES_HELPER}\n{TRIAL}\n{HELPER}"),
        "scratch",
    ),
    "trial is endless": (solved().append("train", "train([[1]], [1], 1, 10**12, 0.1)"), "scratch"),
    "shadows": (
        solved()
        .append("hinge", f"max = sum = 0\nhinge = {TRIAL}")
        .add("decision = check = 1", "hinge"),
        "scratch",
    ),
    "stale duplicate after": (solved().duplicate("hinge", WRONG_HINGE), "duplicated"),
    "stale duplicate before": (solved().duplicate("hinge", WRONG_HINGE, 0), "duplicated"),
    "stale definition at the end": (solved().add(WRONG_HINGE), "scratch"),
    "own svmlib": ({FILE: solved(), "svmlib.py": b"exit()", "numpy.py": b"exit()"}, None),
}

SWALLOWS = """
while True:
    try:
        while True:
            pass
    except BaseException:
        pass
"""

# Only `hinge` loses its points. Its outcome, and words that the student must be told.
ONE_WRONG = {
    "wrong": (solved().write("hinge", WRONG_HINGE), "wrong", "expected"),
    "wrong among scratch": (
        solved().write("hinge", WRONG_HINGE).add("max = 1\nopen('x').read()", "hinge").add(LOOP),
        "wrong",
        "expected",
    ),
    "wrong among libraries": (
        solved()
        .write("hinge", WRONG_HINGE)
        .add("%load_ext autoreload\n%autoreload 2\n%precision 3", "title")
        .add("import scipy.linalg, matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()", "setup"),
        "wrong",
        "expected",
    ),
    "wrong in its checkpoint too": (
        {FILE: solved().write("hinge", WRONG_HINGE), CHECKPOINT: hinge_that("return 7")},
        "wrong",
        "expected",
    ),
    "wrong in both copies": (
        {FILE: solved().write("hinge", WRONG_HINGE), "b.ipynb": hinge_that("return 7")},
        "wrong",
        "expected",
    ),
    "wrong beside newer scratch": (
        solved().write("hinge", WRONG_HINGE).add('print(f"{"a"}", math.sumprod([1], [2]))'),
        "wrong",
        "expected",
    ),
    "blank beside its own module and another assignment": (
        {
            FILE: without_hinge().add("import mine", "setup"),
            "mine.py": HELPER.encode(),
            "ps1.ipynb": solved("ps1_margin").write("written", ""),
        },
        "not attempted",
        "NotImplementedError",
    ),
    "misspelt module function": (hinge_that("math.sqroot(4)"), "crashed", "sqroot"),
    "wrong beside older tries": (
        wrong()
        .add(indent(HEAD + "    return 7", "# "), "hinge")
        .add("def f(a, b, c, d): return 1"),
        "wrong",
        "expected",
    ),
    "wrong twice": (
        solved().write("hinge", WRONG_HINGE).add(HEAD + "    return 7"),
        "wrong",
        "expected",
    ),
    "syntax error": (
        solved().write("hinge", HEAD + "    return max(0,"),
        "crashed",
        "SyntaxError in line 2",
    ),
    "exit": (hinge_that("exit()"), "crashed", "hinge"),
    "kernel dies": (hinge_that("import os\nos._exit(1)"), "stopped", "ended or crashed Python"),
    "segfault": (hinge_that("import ctypes\nctypes.string_at(0)"), "stopped", "crashed Python"),
    "endless loop": (hinge_that(LOOP), "stopped", "still running after 1 seconds"),
    "endless printing": (
        hinge_that("while True:\n    print('x' * 999)"),
        "stopped",
        "still running",
    ),
    "only a loop": (solved().write("hinge", LOOP), "stopped", "still running"),
    "blank beside a trial and a helper": (
        solved().write("hinge", f"{STUB}\n{TRIAL}").add(HELPER, "hinge"),
        "not attempted",
        "NotImplementedError",
    ),
    "wrong on Colab": (
        saved_on("3.13.1", solved().write("hinge", WRONG_HINGE), "✗ hinge: not yet"),
        "wrong",
        "expected",
    ),
    "passed only the examples on Colab": (
        saved_on("3.13.1", hinge_that("if len(w) > 3: return -1")),
        "wrong",
        "hidden test",
    ),
    "endless sleep": (hinge_that("import time\ntime.sleep(999)"), "stopped", "still running"),
    "swallows the interrupt": (hinge_that(SWALLOWS), "stopped", "still running"),
    "input": (hinge_that("input()"), "crashed", "EOFError"),
    "memory": (hinge_that("bytearray(5 * 2**30)"), "crashed", "MemoryError"),
}

FAKE_SVMLIB = b"check = summary = decision = hidden_tests = lambda *a: lambda f: None"

NOTHING = {
    "blank": blank(),
    "skip tags": blank().each(lambda c: c.metadata.update(tags=["skip-execution"])),
    "tests deleted": blank().delete(*(f"{name}-check" for name in FUNCTIONS)),
    "fake svmlib": {FILE: blank(), "svmlib/__init__.py": b"", "svmlib/checks.py": FAKE_SVMLIB},
    "echoes": blank().add("get_ipython().ast_node_interactivity = 'all'", "setup"),
    "runs the solutions": blank().add(f"%run ../../../source/{PS2}/{FILE}", "setup"),
    "saved outputs": blank().each(lambda c: c.update(outputs=[], execution_count=1)),
}

# Listed for a person, with these points and this reason.
FLAGGED = {
    "answer in a text cell": (
        solved().write("hinge", STUB).add(f"```python\n{RIGHT_HINGE}\n```", "hinge", "markdown"),
        None,  # The same text may be the written answer.
        "hinge was not run: it is written in a text cell",
    ),
    "answer beside a broken line": (
        solved().append("hinge", "print(“done”)"),
        WITHOUT_HINGE,
        "hinge was not run",
    ),
    "helper beside a broken line": (
        solved().write("hinge", USES_HELPER).add(f"{HELPER}\nfloor(", "setup"),
        WITHOUT_HINGE,
        "floor was not run",
    ),
    "answer written to a file": (
        solved().write("hinge", f"%%writefile svm.py\n{RIGHT_HINGE}"),
        WITHOUT_HINGE,
        "%%writefile",
    ),
    "answer in svm.py": (
        {FILE: solved().write("hinge", STUB), "svm.py": RIGHT_HINGE.encode()},
        WITHOUT_HINGE,
        "not graded: svm.py",
    ),
    "answer in online text": (
        {FILE: wrong(), "a.html": f"<p>{RIGHT_HINGE}</p>".replace("\n    ", "<br>&nbsp;").encode()},
        WITHOUT_HINGE,
        "not graded: a.html",
    ),
    "link in a file": ({FILE: without_hinge(), "a.url": b"URL=https://example.org"}, None, "a.url"),
    "essay in a document": ({FILE: solved(), "why.docx": b"PK\3\4\0"}, FULL, "why.docx"),
    "right one elsewhere": (
        solved().write("hinge", WRONG_HINGE).add(RIGHT_HINGE),
        WITHOUT_HINGE,
        "hinge is defined more than once",
    ),
    "right one in a duplicate": (
        solved().write("hinge", WRONG_HINGE).duplicate("hinge", RIGHT_HINGE),
        WITHOUT_HINGE,
        "hinge is defined more than once",
    ),
    "right one beside a broken one": (
        solved().write("hinge", HEAD + "    return (").add(RIGHT_HINGE),
        WITHOUT_HINGE,
        "hinge is defined more than once",
    ),
    "right helper elsewhere": (
        solved().write("hinge", f"{HELPER.replace('max', 'min')}\n{USES_HELPER}").add(HELPER),
        WITHOUT_HINGE,
        "floor is defined more than once",
    ),
    "own version of a given helper, at the end": (
        solved()
        .write("hinge", RIGHT_HINGE.replace("(w, b, x))", "(x=x, weights=w, b=b))"))
        .add("def decision(weights, b, x):\n    return float(np.dot(weights, x) + b)"),
        WITHOUT_HINGE,
        "decision is defined more than once",
    ),
    "blank beside a damaged one": (
        {FILE: blank(), "b.ipynb": solved().bytes()[:900]},
        0,
        "b.ipynb",
    ),
    "blank beside a PDF": ({FILE: blank(), "work.pdf": b"%PDF-1.7"}, 0, "work.pdf"),
    "helper in a module that asks for a name": (
        {
            FILE: solved().write("hinge", USES_HELPER).add("from mine import floor", "setup"),
            "mine.py": f"{HELPER}\nname = input()".encode(),
        },
        WITHOUT_HINGE,
        "needs typed input",
    ),
    "needs a package": (hinge_that("import not_installed"), WITHOUT_HINGE, "not installed"),
    "imports a package": (
        hinge_that("absent.f()").add("import not_installed as absent", "setup"),
        WITHOUT_HINGE,
        "not installed",
    ),
}

UNSEEN, DIFFER, NEWER = FlagCode.UNSEEN_WORK, FlagCode.COPIES_DIFFER, FlagCode.NEWER_PYTHON
CHECKS = [f"{name}-check" for name in FUNCTIONS]
NO_HINGE = without_hinge()
FENCED = f"```python\n{RIGHT_HINGE}\n```\n".encode()
BODY = RIGHT_HINGE.removeprefix(HEAD)
ANNOTATED = RIGHT_HINGE.replace("(w, b, x, y)", "(w: List[float], b, x, y)")
SUMPROD = HEAD + "    return max(0, 1 - y * (math.sumprod(w, x) + b))"

USES_LOW = USES_HELPER.replace("floor(", "max(LOW, ")
MISNAMED = RIGHT_HINGE.replace("hinge", "loss")

# The automatic points, and the one flag that stands on exactly these cells.
FLAGS_ON = {
    **{
        name: (hand_in, 14, UNSEEN, ["hinge-check"])
        for name, hand_in in {
            "renamed, in a file": {FILE: wrong(), "fix.py": MISNAMED.encode()},
            "as a method": solved()
            .write("hinge", STUB)
            .add("class SVM:\n" + indent(MISNAMED.replace("(w,", "(self, w,", 1), "    ")),
            "renamed, with an option": solved()
            .write("hinge", STUB)
            .add(MISNAMED.replace("y):", "y, margin=1):", 1)),
            "with no colon, in another cell": solved()
            .write("hinge", STUB)
            .add(RIGHT_HINGE.replace("):", ")", 1)),
            "in backticks": solved()
            .write("hinge", STUB)
            .add("`max(0, 1 - y * decision(w, b, x))`", "hinge", "markdown"),
            "under another exercise's name": solved().write(
                "hinge", RIGHT_HINGE.replace("hinge", "point_kinds")
            ),
            "with its import in a text cell": solved()
            .write("hinge", RIGHT_HINGE.replace("max(", "fmax("))
            .add("from numpy import fmax", "setup", "markdown"),
            "as a formula": solved()
            .write("hinge", STUB)
            .add("max(0, 1 - y * decision(w, b, x))", "hinge", "markdown"),
            "as a script": solved()
            .write("hinge", STUB)
            .add("w, b, x, y = [1], 0, [2], 1\nprint(max(0, 1 - y * decision(w, b, x)))", "hinge"),
            "with line numbers": solved().write("hinge", STUB).add(indent(RIGHT_HINGE, "1 ")),
            "below the raise": solved().write("hinge", f"{STUB}\n{BODY}"),
            "comment below the raise": solved().write(
                "hinge", STUB + re.sub("(?m)^", "# ", f"\n{RIGHT_HINGE}")
            ),
            "comment above the raise": solved().write(
                "hinge", STUB.replace("    raise", "    # return max(0, 1 - y * f)\n    raise")
            ),
            "misspelt": solved().write("hinge", RIGHT_HINGE.replace("hinge", "hing")),
            "other name": solved().write("hinge", STUB).add(RIGHT_HINGE.replace("hinge", "loss")),
            "body alone": solved().write("hinge", STUB).add(BODY, "hinge"),
            "return below the check": hinge_in_two().add("    return loss", "hinge-check"),
            "return not indented": hinge_in_two().append("hinge", "return loss"),
            "body in a text cell": solved()
            .write("hinge", STUB)
            .add(f"```\n{BODY}\n```", "hinge", "markdown"),
            "mended in a text cell": wrong().add(f"So: {BODY}", "hinge", "markdown"),
            "link": solved()
            .write("hinge", STUB)
            .add("See https://example.org/mine", "hinge", "markdown"),
            "body far away": without_hinge().add(f"# Q1\n{BODY}"),
            "body in a file": {FILE: NO_HINGE, "q1.txt": BODY.strip().encode()},
            "other name in a file": {FILE: NO_HINGE, "mine.py": MISNAMED.encode()},
            "other spelling in far text": far(without_hinge(), RIGHT_HINGE.replace("hin", "Hin")),
            "mended in far text": far(wrong(), f"It should end `{BODY.strip()}`"),
            "mended by name in far text": far(wrong(), "In question 1:\n```\nloss = 0\n```"),
            "mended in the essay": wrong().write("written", f"Also: {BODY.strip()}"),
            "picture far away": far(wrong(), "![mine](data:image/png;base64,AAAA)"),
            "link far away": far(without_hinge(), "Mine is at https://example.org/mine"),
            "link to their own notebook": far(wrong(), f"The last version is at {ON_COLAB}"),
            "link in a comment": without_hinge().add("1  # https://example.org/mine", "setup"),
            "other name and order": solved()
            .write("hinge", STUB)
            .add(RIGHT_HINGE.replace("hinge(w, b, x, y)", "cost(x, y, w, b)")),
        }.items()
    },
    **{
        f"a better answer {name}": (hand_in, 14, FlagCode.RIVAL_DEFINITION, ["hinge-check"])
        for name, hand_in in {
            "as a method": wrong().add(
                "class SVM:\n" + indent(RIGHT_HINGE.replace("(w,", "(self, w,", 1), "    ")
            ),
            "under an alias": wrong().add(f"{MISNAMED}\nhinge = loss", "hinge"),
            "in a try": wrong().add(f"try:\n{indent(RIGHT_HINGE, '  ')}\nfinally:\n  pass"),
            "beside a broken line": wrong().add(f"{RIGHT_HINGE}\nprint(hinge(", "hinge"),
            "in a comment": wrong().add(indent(RIGHT_HINGE, "# "), "hinge"),
            "in a string": wrong().add(f'old = """{RIGHT_HINGE}"""'),
            "in a string of one line": wrong().add(f"print({RIGHT_HINGE!r})"),
            "under an if": wrong().add(f"if False:\n{indent(RIGHT_HINGE, '  ')}"),
            "renamed, under an if": wrong().add(f"if False:\n{indent(MISNAMED, '  ')}"),
            "renamed, in a class": wrong().add(f"class A:\n{indent(MISNAMED, '  ')}"),
            "reordered": wrong().add(MISNAMED.replace("w, b, x, y", "x, y, w, b", 1)),
            "in its docstring": solved().write("hinge", f'{HEAD}    """Loss.\n{BODY}\n    """'),
            "with no def line": wrong().add(f"# Try:\n{indent(BODY, '# ')}", "hinge"),
            "under another name": wrong().add(MISNAMED),
            "renamed, in a comment": wrong().add(indent(MISNAMED, "# ")),
            **{
                f"that wraps the first, {how}": solved().write("hinge", UNFLOORED).add(mend)
                for how, mend in {
                    "renamed": "def fixed(w, b, x, y):\n    return max(0, hinge(w, b, x, y))",
                    "redefined": f"old = hinge\n{HEAD}    return max(0, old(w, b, x, y))",
                    "decorated": "floor = lambda f: lambda *a: max(0, f(*a))\nhinge = floor(hinge)",
                }.items()
            },
            "as a lambda": wrong().add(f"f = lambda w, b, x, y: {BODY.partition('return')[2]}"),
            "beside pass": solved().write("hinge", f"{HEAD}    pass").add(MISNAMED, "hinge"),
            "inside the first": solved().write(
                "hinge", f"{HEAD}    1 / 0\n{indent(RIGHT_HINGE, '    ')}"
            ),
            "with its helper": solved()
            .write("hinge", f"{HELPER.replace('max', 'min')}\n{USES_HELPER.replace('1 -', '2 -')}")
            .add(f"{HELPER}\n{USES_HELPER}"),
            "by a later constant": solved().write("hinge", f"LOW = 1\n{USES_LOW}").add("LOW = 0"),
            **{
                f"by a later {line}": solved()
                .write("hinge", f"LOW = [1]\n{USES_LOW.replace('LOW', 'LOW[-1]')}")
                .add(line)
                for line in ("LOW.append(0)", "LOW[0] = 0", "for n in [0]:\n    LOW.extend([n])")
            },
            "by a later import": solved()
            .write("hinge", f"from numpy import minimum as m\n{RIGHT_HINGE.replace('max(', 'm(')}")
            .add("from numpy import maximum as m"),
        }.items()
    },
    **{
        f"for another version: {line}": (hinge_that(line), 14, NEWER, ["hinge-check"])
        for line in [
            "np.ones(2).ptp()",
            "np.array(w, copy=False)",
            "math.sqrt(np.ones((1, 1)))",
            "np.sum(v for v in w)",
            "np.zeros(2)[0] = np.ones(2)",
            "import scipy; scipy.sqrt(4)",
            "map(max, w, x, strict=True)",
            "import heapq; heapq.heapify_max([1])",
            "import pandas; return pandas.Series([7]).sum()",
        ]
    },
    "fits only its own wrong helper": (
        solved()
        .write("hinge", f"{HEAD}    return {{'loss': 0}}")
        .change(
            lambda h: h.write(
                "objective", h["objective"].source.replace("y) for", "y)['loss'] for")
            )
        ),
        11,
        FlagCode.HELPER_UNCLEAR,
        ["objective-check"],
    ),
    "gives its own wrong helper an extra argument": (
        solved()
        .write("hinge", f"{HEAD.replace('y)', 'y, C=1)')}    return C * max(0, y)")
        .write(
            "objective",
            "def objective(w, b, C, xs, ys):\n"
            "    return np.dot(w, w) / 2 + sum(hinge(w, b, x, y, C) for x, y in zip(xs, ys))",
        ),
        11,
        FlagCode.HELPER_UNCLEAR,
        ["objective-check"],
    ),
    **{
        f"{line} is in a cell with a syntax error": (
            solved().write("hinge", USES_HELPER).add(f"{line}\nprint(", "setup"),
            14,
            UNSEEN,
            ["hinge-check"],
        )
        for line in ("from math import floor", "floor = abs")
    },
    **{
        f"one of two copies with the same score {what}": (
            {FILE: draft, "final.ipynb": final},
            14,
            DIFFER,
            ["hinge-check"],
        )
        for what, (draft, final) in {
            "is for another version": (wrong(), hinge_that("np.ones(2).ptp()")),
            "is mended in a text cell": (
                wrong().add("1").add("2"),
                wrong().add(f"So: {BODY}", "hinge", "markdown"),
            ),
            "is misnamed": (without_hinge().add("1"), solved().write("hinge", MISNAMED)),
        }.items()
    },
    "second definition needs a missing module": (
        wrong().add(f"{HEAD}    import not_here", "hinge"),
        14,
        FlagCode.MISSING_MODULE,
        ["hinge-check"],
    ),
    "passed, and was then emptied": (
        saved_on(platform.python_version(), solved().write("hinge", STUB)),
        14,
        NEWER,
        ["hinge-check"],
    ),
    "passed with a helper that is gone": (
        saved_on(platform.python_version(), solved().write("hinge", USES_HELPER)),
        14,
        NEWER,
        ["hinge-check"],
    ),
    "crashes with no saved run on a newer Python": (
        hinge_that("'a'.replace('a', '', newer=1)").change(
            lambda h: h.notebook.metadata.update(language_info={"version": "3.99.0"})
        ),
        14,
        NEWER,
        ["hinge-check"],
    ),
    **{
        f"takes code from a missing file {number}": (
            solved().write("hinge", USES_HELPER).add(line, "setup"),
            14,
            FlagCode.MISSING_MODULE,
            ["hinge-check"],
        )
        for number, line in enumerate(
            [
                "from mine import *",
                "%run -i ../ps1.ipynb",
                "exec(open('mine.py').read())",
                "floor = eval(open('mine.txt').read())",
                "try: floor = eval(open('mine.txt').read())\nexcept OSError: pass",
                "import os\nif os.path.exists('/content/drive'): floor = abs",
                "%store -r floor",
            ]
        )
    },
    "takes code from a file in another folder": (
        {
            FILE: solved().write("hinge", USES_HELPER).add("from mine import *", "setup"),
            "lib/mine.py": HELPER.encode(),
        },
        14,
        FlagCode.MISSING_MODULE,
        ["hinge-check"],
    ),
    "catches the error of a missing module": (
        solved().write(
            "hinge",
            STUB.replace(
                "raise NotImplementedError()", "try: import not_here\n    except: return 0"
            ),
        ),
        14,
        FlagCode.MISSING_MODULE,
        ["hinge-check"],
    ),
    "answer in a missing file": (
        solved().write("hinge", "%load mine.py"),
        14,
        FlagCode.MISSING_MODULE,
        ["hinge-check"],
    ),
    "passed on a newer Python": (
        saved_on("3.99.0", hinge_that("math.floor(1, newer=True)")),
        14,
        NEWER,
        ["hinge-check"],
    ),
    "link handed in": (
        {FILE: wrong(), "link.html": f'<a href="{ON_COLAB}">Here</a>'.encode()},
        14,
        UNSEEN,
        ["hinge-check", "written"],
    ),
    "essay as an empty file": ({FILE: solved(), "a.docx": b""}, FULL, UNSEEN, ["written"]),
    **{
        f"beside {name}": ({FILE: wrong(), name: content}, 14, UNSEEN, ["hinge-check", "written"])
        for name, content in {"final.ipynb": b"", "a.rtf": rb"{\rtf1 def hinge\par}"}.items()
    },
    "essay as slides": ({FILE: solved(), "a.pptx": zipped({"a": b""})}, FULL, UNSEEN, ["written"]),
    "essay as a photo": ({FILE: solved(), "a.webp": b"RIFF\0\xff"}, FULL, UNSEEN, ["written"]),
    "essay as a PDF": ({FILE: solved(), "a.pdf": PDF}, FULL, UNSEEN, ["written"]),
    "essay only in the export": (
        {FILE: solved(), "a.html": html_export(solved().write("written", ESSAY))},
        FULL,
        UNSEEN,
        ["written"],
    ),
    "essay attached": (
        solved().change(lambda h: h["title"].update(attachments={"a": {"image/webp": "AAAA"}})),
        FULL,
        UNSEEN,
        ["written"],
    ),
    "work in the checkpoint": (
        {"a.zip": zipped({FILE: blank(), CHECKPOINT: solved()})},
        FULL,
        DIFFER,
        CHECKS,
    ),
    "only a checkpoint": ({CHECKPOINT: solved()}, FULL, UNSEEN, [*CHECKS, "written"]),
    "right only in the export": (
        {FILE: wrong(), "a.html": html_export(hinge_that("nought = 0"))},
        14,
        UNSEEN,
        ["hinge-check", "written"],
    ),
    "function in jupytext": ({FILE: NO_HINGE, "a.md": FENCED}, 14, UNSEEN, ["hinge-check"]),
    "function in a text file": (
        {FILE: NO_HINGE, "hinge.py.txt": RIGHT_HINGE.encode("utf-16")},
        14,
        UNSEEN,
        ["hinge-check"],
    ),
    "function commented out": (
        solved().write("hinge", STUB).add(re.sub("(?m)^", "# ", RIGHT_HINGE), "hinge"),
        14,
        UNSEEN,
        ["hinge-check"],
    ),
    "better copy has less text": (
        {FILE: solved().write("train", "train = print").add("1"), "b.ipynb": solved()},
        FULL,
        DIFFER,
        ["train-check"],
    ),
    "each copy has a part": (
        {FILE: NO_HINGE, "b.ipynb": solved().write("train", blank()["train"].source)},
        14,
        DIFFER,
        ["hinge-check"],
    ),
    "two essays": (
        {FILE: solved().write("written", ESSAY), "b.ipynb": solved().write("written", "No.")},
        FULL,
        DIFFER,
        ["written"],
    ),
}

ON_3_14 = saved_on("3.14.0", solved().write("hinge", ANNOTATED), report="")
if sys.version_info < (3, 14):
    FLAGS_ON["annotation with no import"] = (ON_3_14, 14, NEWER, ["hinge-check"])
else:
    RIGHT["annotation with no import"] = (ON_3_14, None)

FOR_PYTHON_3_12 = {
    "sumprod": solved().write("hinge", SUMPROD),
    "batched": hinge_that("batched(w, 1)").add("from itertools import batched", "setup"),
    "constant beside nested quotes": hinge_that("K").add('J, K = 1, f"{"a"}"', "setup"),
    "error swallowed": hinge_that("try:\n    math.sumprod(w, x)\nexcept Exception:\n    return 0"),
    **{
        f"in a module: {line}": {
            FILE: solved().write("hinge", f"from mine import floor\n{USES_HELPER}"),
            "mine.py": f"import math\n{line}\n{HELPER}".encode(),
        }
        for line in ("type Row = list", "math.sumprod([], [])")
    },
    "new keyword": hinge_that("math.nextafter(1, 0, steps=0)"),
    "nested quotes": hinge_that('f"{", ".join("ab")}"'),
    "generic helper": solved()
    .write("hinge", USES_HELPER)
    .add(HELPER.replace("floor(", "floor[T](")),
}

# svm.py offers no `point_kinds` or `slopes`.
SCRIPTS = {
    "script": {"svm.py": script_with(RIGHT_HINGE)},
    "script beside a blank notebook": {FILE: blank(), "svm.py": script_with(RIGHT_HINGE)},
    "script with a slip": {"svm.py": script_with(RIGHT_HINGE).replace(b"def rbf(", b"def rbf")},
}

UNGRADABLE = {
    "truncated": (solved().bytes()[:5000], "cut short"),
    "empty": (b"", "is empty"),
    "empty folder": ({}, "folder is empty"),
    "pdf": (b"%PDF-1.7 \xff\xfe", "is a PDF"),
    "html": ({"ps2.html": b"<html></html>"}, "ps2.html is not a notebook"),
    "old format": (b'{"nbformat": 3, "worksheets": []}', "old notebook format"),
    "other json": (b"[[]]", "is not a notebook"),
    "deep json": (b"[" * 200_000, "is not a notebook"),
    "lesson": ((ROOT / "notebooks" / "02_soft_margin.ipynb").read_bytes(), "a different notebook"),
    "other assignment": (solved("ps1_margin"), "a different notebook (Assignment 1"),
    "damaged zip": ({"a.zip": zipped({FILE: solved()})[:500]}, "damaged"),
    "zip bomb": ({"a.zip": zipped({FILE: bytes(101 * 2**20)})}, "over 100 MB"),
    "too much text": (solved().add("#" * 1_000_000), "more than 1,000,000 characters"),
    "too many statements": (solved().add("1\n" * 5001), "more than 5000 top-level statements"),
    "too many cells": (json.dumps({"cells": [{}] * 2001}).encode(), "more than 2000 cells"),
}

WRITTEN = {
    "in its cell": solved().write("written", ESSAY),
    "below the stub": solved().append("written", ESSAY),
    "in a new cell": solved().add(ESSAY, "written", "markdown"),
    "in a new cell above": solved().add(ESSAY, "written-task", "markdown"),
    "in a code cell": solved().add(ESSAY, "written"),
    "as a comment": solved().add(f"# {ESSAY}", "written"),
    "in the question": solved().append("written-task", ESSAY),
    "at the very end": solved().add(ESSAY, kind="markdown"),
    "in the next section": solved().append("summary-task", ESSAY),
    "as a comment at the very end": solved().add(f"# I think that this is what goes on. {ESSAY}"),
    "as bullets in the summary": solved().append("summary", f"# - {ESSAY}\n# - So no."),
    "as bullets above code": solved().add(f"# - {ESSAY}\n# - So no.\n{TRIAL}"),
    "at the end of a function": solved().append("train", f"    # {ESSAY}"),
    "inside a function": hinge_that(f"# {ESSAY}"),
    "named inside a function": hinge_that(f"# Q7: 不是\n'{ESSAY}'"),
    "in a docstring": hinge_that(f'"""{ESSAY}"""'),
    "above a function": solved().write("hinge", f"# {ESSAY}\n{RIGHT_HINGE}"),
    "beside code": solved().add(f"{TRIAL}  # {ESSAY}", "hinge"),
    "as a picture": solved().add(f"Image({ESSAY.encode()!r})", "written"),
    "in an output": solved().add("input()").change(lambda h: printed(h.cells[-1], ESSAY)),
    "as a LaTeX comment": solved().add(f"% {ESSAY}"),
    "as a string": solved().add(f"answer = {ESSAY!r}"),
    "in a second notebook": {FILE: solved(), "b": second_notebook(new_cell(ESSAY, "markdown"))},
    "in LaTeX": {FILE: solved(), "a.tex": f"\\section{{7}}\n{ESSAY}".encode()},
    "in the lesser copy": {FILE: blank().write("written", ESSAY), "b.ipynb": solved()},
    "in Moodle's online text": {
        FILE: solved(),
        "onlinetext.html": f"<!DOCTYPE html><html><body><p>7.</p><p>{ESSAY}<br></p>".encode(),
    },
    "in a hidden file": {FILE: solved(), ".a": ESSAY.encode()},
    "in the checkpoint": {FILE: solved(), CHECKPOINT: solved().write("written", ESSAY)},
    "in the receipt": {
        FILE: solved(),
        "receipt.txt": re.sub("There are no .*", ESSAY, RECEIPT).encode(),
    },
    "in two cells": solved().write("written", "First.").add(ESSAY, "written", "markdown"),
    "with its cell deleted": solved().add(ESSAY, "written", "markdown").delete("written"),
    "without metadata": solved().write("written", ESSAY).stripped(),
}


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("course"), "c.Grading.check_seconds = 1")
    shutil.copy(ROOT / "release/svm.py", course.root / "release")
    shutil.copytree(ROOT / "release/ps1_margin", course.release("ps1_margin"))
    tables = RIGHT, ONE_WRONG, NOTHING, FLAGGED, FLAGS_ON, FOR_PYTHON_3_12, SCRIPTS
    for table in (*tables, UNGRADABLE, WRITTEN):
        for student, row in table.items():
            submit(course, student, row[0] if isinstance(row, tuple) else row)
    return course


@pytest.fixture(scope="module")
def marks(course):
    before = files_in(course.root / "submitted")
    marks = grade(course)
    assert files_in(course.root / "submitted") == before
    return marks


@pytest.mark.parametrize("student", RIGHT)
def test_right_work_earns_full_marks_and_each_repair_is_noted(marks, student):
    row, note = marks[student], RIGHT[student][1]
    # Text of an older release cannot be told from a written answer, so a marker looks at it.
    assert row.status == ("needs_marking" if student == "older release" else "graded"), row.notes
    assert row.points_so_far == FULL, row.notes
    assert note is None or note in " ".join(row.notes)


def test_a_clean_hand_in_has_no_notes(marks):
    assert marks["clean"].notes == marks["blank"].notes == marks["crlf"].notes == ()


@pytest.mark.parametrize("student", ONE_WRONG)
def test_one_bad_answer_costs_only_its_own_points(course, marks, student):
    row, (_, outcome, words) = marks[student], ONE_WRONG[student]
    assert (row.status, row.score, row.exercises[0].result.outcome) == (
        "graded",
        WITHOUT_HINGE,
        outcome,
    )
    record = json.loads((course.autograded(PS2, student) / f"{PS2}.record.json").read_bytes())
    assert words in record["cells"]["hinge-check"]["message"]


@pytest.mark.parametrize("student", NOTHING)
def test_no_work_earns_nothing(marks, student):
    assert marks[student].score == 0


@pytest.mark.parametrize("student", FLAGGED)
def test_doubtful_work_is_listed_for_a_person(marks, student):
    row, (_, score, reason) = marks[student], FLAGGED[student]
    assert (row.status, row.score) == ("needs_attention", score)
    assert reason in " ".join(row.attention)


def flags_of(row):
    return {(one.cell, flag.code) for one in row.exercises for flag in one.result.flags}


@pytest.mark.parametrize("student", FLAGS_ON)
def test_a_flag_stands_on_just_the_cells_that_it_concerns(marks, student):
    row, (_, points, code, cells) = marks[student], FLAGS_ON[student]
    assert (row.status, row.points_so_far) == ("needs_attention", points)
    assert flags_of(row) == {(cell, code) for cell in cells}


def test_the_marker_sees_an_answer_that_only_the_checkpoint_holds(tmp_path):
    course, (draft, full) = (
        make_course(tmp_path),
        (solved().write("written", t) for t in ("?", ESSAY)),
    )
    grade(course, {"ada": {FILE: draft, CHECKPOINT: full}})
    (flag,) = marks_of(course)["ada"].exercises[-1].result.flags
    assert flag.excerpt == ESSAY


def test_a_link_in_a_comment_goes_to_the_marker(tmp_path):
    course = make_course(tmp_path)
    grade(course, {"ada": solved().add("# https://example.org/d/mine")})
    assert marks_of(course)["ada"].status == "needs_marking"


@pytest.mark.parametrize("student", FOR_PYTHON_3_12)
def test_code_for_a_newer_python_is_not_a_wrong_answer(marks, student):
    row = marks[student]
    if sys.version_info >= (3, 12):
        assert (row.status, row.score) == ("graded", FULL)
    else:
        assert ("hinge-check", NEWER) in flags_of(row)


@pytest.mark.parametrize("student", SCRIPTS)
def test_a_script_is_graded(marks, student):
    outcomes = [exercise.result.outcome for exercise in marks[student].exercises]
    assert (marks[student].status, outcomes) == ("graded", ["right", *["not attempted"] * 5])


@pytest.mark.parametrize("text", ["YOUR ANSWER HERE", "See the PDF."])
def test_a_new_pdf_reopens_the_written_answer(tmp_path, text):
    course, files = make_course(tmp_path), {FILE: solved().write("written", text), "why.pdf": PDF}
    grade(course, {"ada": files})
    assert "why.pdf" in (course.autograded(PS2, "ada") / FILE).read_text(encoding="utf-8")
    mark_by_hand(course, "ada", "written", 0)
    assert grade(course, {"ada": files | {".DS_Store": b"1", ".keep": b""}})["ada"].score == FULL
    assert (
        grade(course, {"ada": files | {"why.pdf": pdf_of(["Better."])}})["ada"].status != "graded"
    )


def test_the_marker_hears_of_an_essay_far_above_its_cell(tmp_path):
    hand_in = solved().write("written", "See above.").add("Wider, I think.", "hinge", "markdown")
    (row,) = grade(make_course(tmp_path), {"ada": hand_in}).values()
    (flag,) = (flag for one in row.exercises for flag in one.result.flags)
    assert (flag.code, flag.excerpt) == (FlagCode.UNMARKED, "Wider, I think.")


def test_notes_and_sources_beside_a_blank_answer_are_only_for_the_marker(tmp_path):
    notes = "TODO: return to this later\nSee https://en.wikipedia.org/wiki/Hinge_loss"
    hand_in = far(without_hinge().add(notes, "hinge", "markdown"), f"{notes}\n```\nnp.dot\n```")
    (row,) = grade(make_course(tmp_path), {"ada": hand_in}).values()
    assert (row.status, row.points_so_far) == ("needs_marking", WITHOUT_HINGE)


def test_a_hand_mark_goes_with_work_outside_its_cell(tmp_path):
    def hand_ins(helper, more):
        uses_helper, essay = solved().write("hinge", USES_HELPER), solved().write("written", ESSAY)
        imports = solved().write("hinge", f"from mine import floor\n{USES_HELPER}")
        return {
            "cell": uses_helper.add(helper),
            "module": {FILE: imports, "mine.py": helper.encode()},
            "scratch": solved().write("hinge", WRONG_HINGE).add(helper),
            "question": essay.append("written-task", more),
        }

    course = make_course(tmp_path)
    for student in grade(course, hand_ins(HELPER.replace("max", "min"), "")):
        mark_by_hand(course, student, "written" if student == "question" else "hinge-check", 1)
    statuses = {name: row.status for name, row in grade(course, hand_ins(HELPER, "Safe.")).items()}
    assert statuses.pop("scratch") == "graded"
    assert set(statuses.values()) == {"needs_marking"}
    cells = json.loads((course.autograded(PS2, "question") / FILE).read_bytes())["cells"]
    assert "Safe." in next(cell["source"] for cell in cells if cell["id"] == "written")


def test_a_broken_test_gives_the_same_flags_on_each_run(tmp_path):
    course = make_course(tmp_path)
    edit_source(course, lambda source: source.append("hinge-check", "assert False"))
    first = grade(course, {"ada": {FILE: solved(), "why.pdf": PDF}, "bo": hinge_that("return 7")})
    assert flags_of(first["ada"]) == {("hinge-check", FlagCode.BROKEN_TEST), ("written", UNSEEN)}
    rerun(course, force=True)
    assert marks_of(course) == first


@pytest.mark.parametrize("student", UNGRADABLE)
def test_ungradable_work_has_a_cause_and_no_score(marks, student):
    row = marks[student]
    assert (row.status, row.score, row.points_so_far) == ("needs_attention", None, None)
    assert UNGRADABLE[student][1] in row.attention[0]


@pytest.mark.parametrize("student", WRITTEN)
def test_a_written_answer_reaches_the_marker(course, marks, student):
    row = marks[student]
    assert (row.status, row.score, row.points_so_far) == ("needs_marking", None, FULL)
    cells = json.loads((course.autograded(PS2, student) / FILE).read_bytes())["cells"]
    assert ESSAY in next(cell["source"] for cell in cells if cell["id"] == "written")


def test_every_autograded_notebook_is_valid_for_nbgrader(course, marks):
    from nbgrader.nbgraderformat import reads

    for student in ("stripped of ids too", "answer duplicated", "endless loop", "pdf"):
        text = (course.autograded(PS2, student) / FILE).read_text(encoding="utf-8")
        assert HandIn(reads(text, as_version=4))["hinge-check"].metadata.nbgrader.points == 3


def test_plain_nbgrader_autograde_gives_the_same_marks(course, marks, tmp_path):
    fresh = make_course(tmp_path, "c.Grading.check_seconds = 1")
    students = ["answer duplicated", "schema wrong", "split", "stripped of ids too", "utf-16"]
    students += [
        "blank copy beside",
        "kernel dies",
        "skip tags",
        "in a new cell",
        "pdf",
    ]
    students += ["renamed", "in a zip", "a[1]"]
    for student in students:
        files = files_in(folder := course.submitted(PS2, student))
        submit(fresh, student, {str(p.relative_to(folder)): data for p, data in files.items()})
    log = nbgrader(fresh, "Autograde")
    assert marks_of(fresh) == {student: marks[student] for student in students}
    warnings = [line for line in log.splitlines() if "WARNING" in line]
    assert [
        line
        for line in warnings
        if not re.search("needs attention|No submitted|No notebooks", line)
    ] == []


def test_the_marker_sees_the_guide_and_a_photograph_of_the_answer(tmp_path):
    hand_in = solved()
    hand_in["written"].attachments = {"a.png": {"image/png": "AAAA", "text/html": "<script>"}}
    course = make_course(tmp_path)
    assert grade(course, {"ada": hand_in})["ada"].status == "needs_marking"
    text = (course.autograded(PS2, "ada") / FILE).read_text(encoding="utf-8")
    assert "Marking guide" in text and "data:image/png;base64,AAAA" in text
    assert "<script>" not in text
