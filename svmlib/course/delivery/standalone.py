"""What lets a published notebook work alone, without the course's folder or its installation."""

import mimetypes
import posixpath
import re
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

import jinja2
import nbformat

from svmlib.first_cell import edition_of

FIRST_CELL = "install-course"
PICTURE = re.compile(r"(!\[[^\]]*\]\(|<img [^>]*?src=[\"'])([^\"'()\s]+)")


def linked_path(name: str, link: str) -> str:
    """The path in the repository that a relative link in the file `name` leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(link)))


def first_cell(name: str, files: Mapping[str, bytes], repo: str) -> nbformat.NotebookNode:
    """The cell that installs the course for this notebook. Colab and JupyterLab fold its code."""
    library = {n.partition("/")[2]: data for n, data in files.items() if n.startswith("svmlib/")}
    text = Path(__file__).with_name("first_cell.py.jinja").read_text(encoding="utf-8")
    source = jinja2.Template(text).render(
        repo=repo, folder=posixpath.dirname(name), edition=edition_of(library)
    )
    folded = {"cellView": "form", "jupyter": {"source_hidden": True}}
    return nbformat.v4.new_code_cell(source, id=FIRST_CELL, metadata=folded)


def with_pictures(markdown: str, name: str, files: Mapping[str, bytes]) -> str:
    """The Markdown with each picture from the repository held in it, since Colab reads no file."""

    def embed(picture: re.Match[str]) -> str:
        if (path := linked_path(name, picture[2])) not in files:
            return picture[0]
        kind, _ = mimetypes.guess_type(path)
        return f"{picture[1]}data:{kind};base64,{b64encode(files[path]).decode()}"

    return PICTURE.sub(embed, markdown)
