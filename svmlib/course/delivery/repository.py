"""The files of a students' repository. Only what is named here can get into one."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import jinja2
import nbformat

from svmlib.course import CourseError
from svmlib.course.course import Course
from svmlib.course.delivery import links, materials, standalone, updating
from svmlib.course.delivery.dropping import Dropped
from svmlib.course.delivery.generating import (
    PLAIN_FILE,
    PLAIN_FUNCTIONS,
    generate,
    plain_file,
)

Files = dict[str, bytes]

AS_THEY_ARE = (".gitignore", "LICENSE", "hatch_build.py", "pyproject.toml")
CONTRIBUTORS_ONLY = b"\n# For contributors."
NOTEBOOK = re.compile(r"(notebooks|release/[^/]+)/[^/]+\.ipynb")
TABLE_ROW = re.compile(r"^\|([^|\n]*)\|.*\n?", re.MULTILINE)
NEXT_LESSON = re.compile(r"^\*\*Next:\*\*.*", re.MULTILINE)
RELATIVE_LINK = re.compile(r"(?<!!)\[([^\[\]]+)\]\(([\w./%-]+\.(?:ipynb|md|py))(?:#[^)]*)?\)")


def student_repository(
    course: Course, assignments: list[str], repo: str | None, hub: str | None
) -> Files:
    """Every file of the repository, by its path."""
    root, finder = course.root, course.leak_finder()
    dropped = Dropped.from_course(course).lessons
    paths = [
        *(root / name for name in AS_THEY_ARE),
        *materials.files_under(root / "binder"),
        *materials.files_under(root / "svmlib"),
        *(path for path in materials.reading(root) if path not in dropped),
    ]
    files = _read(paths, root) | _blanks(root, assignments)
    files["Makefile"] = (root / "Makefile").read_bytes().partition(CONTRIBUTORS_ONLY)[0]
    for name in filter(NOTEBOOK.fullmatch, files):
        files[name] = _without_outputs(files[name], name)
    files = {name: content for name, content in files.items() if finder.allows(name, content)}
    files |= updating.FILES
    files["README.md"] = _readme(files, repo, hub).encode()
    for name, content in files.items():
        if NOTEBOOK.fullmatch(name):
            notebook = _notebook(content, name)
            for cell in notebook.cells:
                if cell.cell_type != "code" and "nbgrader" not in cell.metadata:
                    cell.source = _without_dead_links(cell.source, name, files)
            if repo:
                _make_standalone(notebook, name, files, repo)
            files[name] = (nbformat.writes(notebook) + "\n").encode()
        elif name.endswith(".md"):
            text = _without_dead_links(content.decode(errors="surrogateescape"), name, files)
            files[name] = text.encode(errors="surrogateescape")
    return files


def _make_standalone(notebook: nbformat.NotebookNode, name: str, files: Files, repo: str) -> None:
    def add_colab_links(line: re.Match[str]) -> str:
        paths = {
            text: standalone.linked_path(name, to) for text, to in RELATIVE_LINK.findall(line[0])
        }
        found = [
            f"[{text}]({link})"
            for text, path in paths.items()
            if NOTEBOOK.fullmatch(path) and (link := links.colab_link(repo, path))
        ]
        return f"{line[0]} On Colab: {', '.join(found)}." if found else line[0]

    for cell in notebook.cells:
        # In an assignment, the grader would take a changed cell for the student's writing.
        if cell.cell_type == "markdown" and name.startswith("notebooks/"):
            cell.source = NEXT_LESSON.sub(add_colab_links, cell.source)
            cell.source = standalone.with_pictures(cell.source, name, files)
    notebook.cells.insert(0, standalone.first_cell(name, files, repo))
    if notebook.nbformat_minor < 5:  # Its cells have no ids.
        del notebook.cells[0]["id"]


def _read(paths: list[Path], root: Path) -> Files:
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def _blanks(root: Path, assignments: list[str]) -> Files:
    """The assignments, made afresh from source/: release/ may be stale or worked in."""
    with TemporaryDirectory() as folder:
        release = Path(folder, "release")
        generate(root, assignments, release)
        files = _read(materials.files_under(release), release.parent)
        if PLAIN_FUNCTIONS.keys() & assignments:
            files[f"release/{PLAIN_FILE}"] = plain_file(release, assignments).encode()
    return files


def _notebook(content: bytes, name: str) -> nbformat.NotebookNode:
    try:
        return nbformat.reads(content.decode("utf-8-sig"), as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise CourseError(f"{name} is not a notebook that JupyterLab can open.") from error


def _without_outputs(content: bytes, name: str) -> bytes:
    notebook = _notebook(content, name)
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return nbformat.writes(notebook).encode()


def _without_dead_links(markdown: str, name: str, published: Files) -> str:
    """A missing lesson loses its row of a table, and "Next" skips it. Other links become text."""

    def target(link: re.Match[str]) -> str:
        return standalone.linked_path(name, link[2])

    def needs_missing_lesson(text: str) -> bool:
        targets = map(target, RELATIVE_LINK.finditer(text))
        return any(path.startswith("notebooks/") and path not in published for path in targets)

    def mend_row(row: re.Match[str]) -> str:
        return "" if needs_missing_lesson(row[1]) else row[0]

    def mend_next(line: re.Match[str]) -> str:
        if not needs_missing_lesson(line[0]):
            return line[0]
        later = (each for each in _titled(published, "notebooks/") if each[1] > name)
        return next((f"**Next:** [{title}]({Path(path).name})." for title, path in later), "")

    def mend_link(link: re.Match[str]) -> str:
        if target(link) in published:
            return link[0]
        later = " (your instructor hands this out)" if target(link).startswith("release/") else ""
        return link[1] + later

    markdown = NEXT_LESSON.sub(mend_next, TABLE_ROW.sub(mend_row, markdown))
    return RELATIVE_LINK.sub(mend_link, markdown)


def _titled(files: Files, folder: str) -> list[tuple[str, str]]:
    """The first heading and the path of each notebook in a folder."""

    def title(name: str) -> str:
        cells = _notebook(files[name], name).cells
        prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        heading = re.search(r"^# (.+)", prose, re.MULTILINE)
        return heading[1] if heading else Path(name).stem

    names = (name for name in sorted(files) if name.startswith(folder) and NOTEBOOK.fullmatch(name))
    return [(title(name), name) for name in names]


def _readme(files: Files, repo: str | None, hub: str | None) -> str:
    text = Path(__file__).with_name("student_readme.md.jinja").read_text(encoding="utf-8")
    lessons = _titled(files, "notebooks/")
    _, first = lessons[0]
    return jinja2.Template(text, trim_blocks=True).render(
        repo=repo,
        hub=hub,
        site=repo and links.site_address(repo),
        colab=lambda path: repo and links.colab_link(repo, path),
        binder=repo and links.binder_link(repo, first),
        nbgitpuller=repo and links.nbgitpuller_link(repo, first, hub),
        lessons=lessons,
        assignments=_titled(files, "release/"),
    )
