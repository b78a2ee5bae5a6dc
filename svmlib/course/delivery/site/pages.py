"""The files of the site, from those of a students' repository."""

import asyncio
import io
import os
import re
import sys
from base64 import b64decode
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, unquote

import nbformat
from myst_parser.mdit_to_docutils.base import default_slugify
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from PIL import Image
from sphinx.cmd.build import build_main

from svmlib.course import CourseError
from svmlib.course.delivery import links, materials
from svmlib.course.delivery.repository import NOTEBOOK, Files
from svmlib.course.delivery.site import outputs
from svmlib.course.files import write_whole
from svmlib.frontend.pictures import WIDGET, image_html

PAGE_LINK = re.compile(r"\]\((?=[\w.#])([\w./%-]+\.(?:ipynb|md))?(#[^)\s]*)?\)")
EMBEDDED_PICTURE = re.compile(r'src="data:image/png;base64,([^"]*)"')
SECOND_STATEMENT = re.compile(r"\n[^\s)]")
FOLDED = "<details><summary>Guess first, then see the result</summary>\n\n{}\n\n</details>"
KERNEL_OPTIONS = ["--log-level=ERROR", "--colors=nocolor", "--InteractiveShell.xmode=Minimal"]
HOW_TO_RUN = "Run each cell with **Shift+Enter** as you reach it."


def site_files(published: Files, repo: str | None) -> Files:
    """Every file of the site, by its path. The lessons are run in a copy of the repository."""
    with TemporaryDirectory() as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "site")
        for name, content in published.items():
            write_whole(source / name, content)
        for folder in ("notebooks/pictures", "thumbnails"):
            (site / folder).mkdir(parents=True)
        for guide in source.glob("docs/*.md"):
            guide.write_text(_linked_to_pages(guide.read_text("utf-8-sig")), "utf-8")
        names = sorted(filter(NOTEBOOK.fullmatch, published))
        with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
            cards = list(pool.map(lambda name: _write_page(name, source, site, repo), names))
        guides = [name for name in materials.GUIDES if name in published]
        index = outputs.render("index.md", cards=cards, guides=guides)
        (source / "index.md").write_text(index, "utf-8")
        settings = ["--conf-dir", str(Path(__file__).parent), "--doctree-dir", f"{scratch}/trees"]
        if build_main(["--quiet", *settings, str(source), str(site)]):
            raise CourseError("Sphinx could not build the site, for the reason above.")
        paths = materials.files_under(site)
        files = {path.relative_to(site).as_posix(): path.read_bytes() for path in paths}
    # Without .nojekyll, a branch on GitHub Pages loses _static/.
    return files | {name: published[name] for name in names} | {".nojekyll": b""}


def _write_page(name: str, source: Path, site: Path, repo: str | None) -> dict[str, str]:
    """Write a notebook's Markdown beside it, and return what the front page shows of it."""
    path, pictures = source / name, site / "notebooks" / "pictures"
    notebook = nbformat.read(path, 4)
    if notebook.cells and notebook.cells[0].metadata.get("cellView") == "form":
        del notebook.cells[0]  # It installs the course.
    buttons = {
        "Open in Colab": repo and links.colab_link(repo, name),
        "Open in Binder": repo and links.binder_link(repo, name),
        "Download": quote(path.name),
    }
    thumbnail = f"thumbnails/{path.stem}.webp"
    if name.startswith("notebooks/"):
        url = next(filter(None, buttons.values()))
        _run(notebook, path, str(pictures), str(site / thumbnail), url)
    blocks: list[str] = []
    is_predicted = False
    for cell in notebook.cells:
        blocks += _blocks(cell, pictures, is_predicted)
        is_predicted = cell.source.startswith("quiz.guess(")
    markdown = _linked_to_pages("\n\n".join(blocks))
    heading = re.match(r"# (.+)\n*", markdown)
    title, body = (heading[1], markdown[heading.end() :]) if heading else (path.stem, markdown)
    title = "Start here" if path.stem.startswith("00_") else title
    note = outputs.render("notebook.html", buttons=buttons, name=name)
    path.with_suffix(".md").write_text(f"# {title}\n\n{note}\n\n{body}\n", "utf-8")
    card = {"title": title, "page": name.removesuffix(".ipynb")}
    return card | ({"thumbnail": thumbnail} if (site / thumbnail).exists() else {})


def _run(lesson: nbformat.NotebookNode, path: Path, *arguments: str) -> None:
    """Run the lesson after `outputs.install(*arguments)`."""
    sys.stderr.write(f"Running {path.name}\n")  # In one piece: other threads write too.
    install = f"from {outputs.__name__} import install; install(*{arguments!r})"
    lesson.cells.insert(0, nbformat.v4.new_code_cell(install))
    # The library that is published with the lesson draws its pictures.
    environment = os.environ | {"PYTHONPATH": str(path.parents[1])}
    client = NotebookClient(
        lesson, kernel_name="python3", coalesce_streams=True, extra_arguments=KERNEL_OPTIONS
    )
    try:
        # `execute` would leave this thread's event loop open.
        asyncio.run(client.async_execute(cwd=str(path.parent), env=environment))
    except (CellExecutionError, DeadKernelError) as error:
        raise CourseError(f"{path.name} does not run, so nothing was written.\n{error}") from error
    del lesson.cells[0]


def _blocks(cell: nbformat.NotebookNode, pictures: Path, is_predicted: bool) -> Iterator[str]:
    """A cell and its outputs as Markdown. A result that the reader is to predict is folded."""
    if cell.cell_type == "markdown":
        markdown = cell.source.replace(HOW_TO_RUN, "")
        for name, forms in cell.get("attachments", {}).items():
            for kind, data in forms.items():
                markdown = markdown.replace(f"attachment:{name}", f"data:{kind};base64,{data}")
        yield markdown
    if cell.cell_type != "code":
        return
    results = [
        output.get("data") or {"text/plain": output.get("text", "")} for output in cell.outputs
    ]
    is_unrun_explorer = not results and "explore." in cell.source  # In an assignment.
    if is_unrun_explorer or any(WIDGET in result for result in results):
        results = [{outputs.FORM: '<p class="svm-note">This works only in the notebook.</p>'}]
    is_form = any(outputs.FORM in result for result in results)
    if not is_form or SECOND_STATEMENT.search(cell.source):
        yield _fenced("python", cell.source)
    shown = "\n\n".join(_output(result, pictures) for result in results)
    yield FOLDED.format(shown) if shown and is_predicted and not is_form else shown


def _output(result: dict[str, str], pictures: Path) -> str:
    def saved(embedded: re.Match[str]) -> str:
        picture = Image.open(io.BytesIO(b64decode(embedded[1])))
        return f'loading="lazy" src="pictures/{outputs.save_picture(picture, pictures)}"'

    if markdown := result.get(outputs.FORM) or result.get("text/markdown"):
        return markdown
    text, png = result.get("text/plain", ""), result.get("image/png")
    if html := result.get("text/html") or (png and image_html(png, text, 520)):
        return _fenced("{raw} html", EMBEDDED_PICTURE.sub(saved, html))
    return _fenced("text", text.rstrip())


def _fenced(language: str, text: str) -> str:
    fence = "`" * max(map(len, re.findall("`+", text)), default=0) + "```"
    return f"{fence}{language}\n{text}\n{fence}"


def _linked_to_pages(markdown: str) -> str:
    """Links to notebooks lead to their pages, and Jupyter's anchors become MyST's."""

    def mend(link: re.Match[str]) -> str:
        anchor = f"#{default_slugify(unquote(link[2]))}" if link[2] else ""
        return f"]({(link[1] or '').replace('.ipynb', '.md')}{anchor})"

    return PAGE_LINK.sub(mend, markdown)
