"""All that a student wrote is used, is known to be irrelevant, or reaches a person."""

import gzip
from dataclasses import replace

import pytest

from svmlib.course.repair.accounting import Account
from svmlib.course.repair.finding import NotebookCopy, find
from svmlib.course.repair.folder import Folder
from svmlib.course.repair.other_files import given_material
from svmlib.course.repair.prose import prose_in
from tests.repair.frames import CELLS, DOUBLE, STUB, TEMPLATE, code, hand_in, saved, text
from tests.repair.ordinary import RECEIPT, pdf_of

LESSON = saved([text("A lesson about something else."), code("x = 1  # Let us see. Run it.")])
PRINTED = [line for cell in CELLS for line in cell.source.splitlines()]


@pytest.mark.parametrize(
    "source",
    [
        "# - overfits\n# - narrow",
        "# - overfits\n# - narrow\ndouble(1)",
        "# Too narrow. It overfits.\ndouble(1)",
        "# 过拟合",
        f"{DOUBLE}\n# - overfits",
        "过拟合",
        "# C=100时过拟合",
        "- overfits",
        "It isn't so, since C (the cost) is high",
        "if C is large the street narrows:\n    it overfits",
        '"""It overfits."""',
        'answer = ("It is narrow, "\n    "so it overfits")',
        'print("It overfits")',
        "%%markdown\nIt overfits",
        f"{DOUBLE}\n# Question 7\n# It overfits",
    ],
)
def test_prose(source):
    assert prose_in(source, {""})


@pytest.mark.parametrize(
    "source",
    [
        "# try a small one\ndouble(1)",
        "x = double(1)  # should be two\nx",
        "# print(double(1))\n# for x in xs:\n#     total += x",
        'print("the result is", double(1))',
        "# It doubles.\n# Simple!\ndef f(x):\n    # One. Two.\n    # Three.\n    return x",
        "from math import *",
        "!pip install numpy",
        "double?",
        "np.array([1, 2",
        "# ------",
    ],
)
def test_plainly_code(source):
    assert prose_in(source, {""}) == []


def account_of(files, cells=CELLS):
    found = find([TEMPLATE], Folder({"ps.ipynb": saved(cells), **files}), {})["ps"]
    return Account(
        TEMPLATE, found, NotebookCopy(TEMPLATE, "ps.ipynb", cells), given_material([LESSON])
    )


@pytest.mark.parametrize(
    ("content", "holds"),
    [
        (b"It overfits.", "text"),
        ("过拟合".encode("utf-16"), "text"),
        (b"4", "text"),
        (saved([text("It overfits.")]), "text"),
        (b"import math\n# It is narrow.\n# It overfits.", "text"),
        (b"# In[1]:\nx = 1\n# So.\n# Narrow.\n# In[2]:\ndef f():\n    return x", "text"),
        (b"# Doubling twice multiplies by four\ndef f():\n    return 1", "text"),
        (DOUBLE.encode(), "functions"),
        (b"\x89PNG\r\n\0", "functions is_opaque"),
        ("Très étroite".encode("cp1252"), "functions is_opaque"),
        (b"<p>It overfits.</p>", "text"),
        (b"<p>It <s>does not</s> overfit.</p>", "is_opaque"),
        (b"<p><!-- It overfits. --></p>", "is_opaque"),
        (b"%PDF-1.7 cut short", "functions is_opaque"),
        (pdf_of([*PRINTED, "It overfits."]), "functions is_opaque"),
        (
            pdf_of([line.replace("YOUR ANSWER HERE", "times four") for line in PRINTED]),
            "functions is_opaque",
        ),
        (gzip.compress(b"1"), "is_opaque may_be_notebook"),
        (saved(CELLS)[:100], "is_opaque may_be_notebook"),
        (pdf_of(PRINTED), ""),
        ("\n".join(f"# %%\n# {line}" for line in PRINTED).encode(), ""),
        (STUB.encode(), ""),
        (LESSON, ""),
        (b"def helper(x):\n    # Add one.\n    return x + 1", ""),
        (b" \n", ""),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_a_file_is_judged_by_what_it_holds(content, holds):
    (file,) = account_of({"other": content}).reader.files
    kinds = ("text", "functions", "is_opaque", "may_be_notebook")
    assert [kind for kind in kinds if getattr(file, kind)] == holds.split()


@pytest.mark.parametrize("as_pdf", [True, False])
@pytest.mark.parametrize(
    ("printed", "differs"),
    [
        (DOUBLE, False),
        (DOUBLE.replace("2 * x", "2 *\n  x"), False),
        (DOUBLE.replace("2", "3"), True),
        (DOUBLE.replace("*", "+"), True),
        (f"{DOUBLE} - 1", True),
        (DOUBLE.replace(":", ":\n    x = -x"), True),
        (f"{DOUBLE}\n{DOUBLE.replace('2', '3')}", True),
    ],
)
def test_an_export_of_another_version_differs_if_only_by_a_sign(printed, differs, as_pdf):
    shown = "\n".join(cell.source for cell in hand_in(double=f"In [2]: {printed}"))
    export = pdf_of(shown.splitlines()) if as_pdf else f"<pre>{shown}</pre>".encode()
    (file,) = account_of({"export": export}, hand_in(double=DOUBLE)).reader.files
    assert (file.has_fragment, file.is_opaque) == (differs, False)


def test_a_print_may_clip_a_long_line():
    cells = hand_in(double=DOUBLE + " + 0" * 20)
    export = pdf_of([line[:76] for cell in cells for line in cell.source.splitlines()])
    (file,) = account_of({"export": export}, cells).reader.files
    assert not (file.has_fragment or file.is_opaque)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_receipt_holds_nothing(newline):
    assert account_of({"receipt.txt": RECEIPT.replace("\n", newline).encode()}).excerpts() == []


@pytest.mark.parametrize(
    ("edits", "shown"),
    [
        ({}, []),
        ({"setup": [code("# try it\ndouble(1)")]}, []),
        ({"written": [code("# try it\ndouble(1)")]}, ["# try it\ndouble(1)"]),
        ({"title": [text("4")]}, ["4"]),
        ({"title": [text("**Name:** Made Up\nStudent ID: 1")]}, []),
        ({"title": [text("Name: Made Up\nIt is 4")]}, ["Name: Made Up\nIt is 4"]),
        ({"title": [text("By Made Up")]}, []),
        ({"title": [text("By doubling")]}, ["By doubling"]),
        ({"setup": [code("# TODO finish the rest")]}, []),
        ({"double": STUB.replace(":", ":\n    # TODO explain, four times")}, []),
        ({"setup": [code("x = 1\n# Q6: four")]}, ["x = 1\n# Q6: four"]),
        ({"summary": "print('All done here')  # 过拟合"}, ["print('All done here')  # 过拟合"]),
        ({"title": "# Doubling\n\nWrite a function which doubles a number."}, []),
    ],
)
def test_loose_text(edits, shown):
    account = account_of({}, hand_in(**edits))
    loose = account.loose_text(account.graded.rebuilt.cells, TEMPLATE.cells[5])
    assert [cell.source for cell in loose] == shown


@pytest.mark.parametrize(("source", "is_photo"), [("plt.plot(x)", False), ("Image('a.jpg')", True)])
def test_a_picture_that_code_loads_may_be_any_answer(source, is_photo):
    shown = replace(code(source), output_pictures=("data:image/png;base64,AAAA",))
    account = account_of({}, hand_in(summary=[shown]))
    assert bool(account.loose_text(account.graded.rebuilt.cells, TEMPLATE.cells[5])) is is_photo
    assert bool(account.flag_for_lost([TEMPLATE.cells[2]], False)) is is_photo


def evidence(files, **edits):
    account = account_of(files, hand_in(written="See the rest.", **edits))
    return account.flag_for_marker(account.graded.rebuilt.cells, TEMPLATE.cells[5]).evidence


def test_evidence_follows_the_content_and_not_the_name():
    assert evidence({"a": b"\0a"}) == evidence({"b": b"\0a"}) != evidence({"a": b"\0b"})
    assert evidence({}, summary=[text("So.")]) != evidence({}, summary=[text("Not so.")])
