"""A student's JupyterLab."""

import json
import os
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from svmlib.course.delivery import materials
from svmlib.course.leaks import LeakFinder
from svmlib.first_cell import edition_in

# A Jupyter configuration folder. Binder and the hub put it on JUPYTER_CONFIG_PATH too.
SETTINGS = Path(__file__).with_name("student_lab")
DEFAULT_FOLDER = "svm-course"


def prepare(folder: Path | None) -> Path:
    """The course folder to open. Unless it is a repository, it gets the files that it lacks."""
    if folder is None:
        here = Path.cwd()
        courses = (path for path in (here, *here.parents) if is_course(path))
        folder = next(courses, here / DEFAULT_FOLDER)
    folder = folder.expanduser().resolve()
    if not (is_course(folder) and (folder / "svmlib").is_dir()):
        root = materials.installed_root()
        finder = LeakFinder(root / "source")
        files = materials.reading(root) + materials.assignments(root)
        files = [path for path in files if finder.allows(path, path.read_bytes())]
        if copied := materials.copy_missing(files, root, folder):
            print(f"Copied {copied} of the course's files to {folder}", flush=True)
    return folder


def is_course(folder: Path) -> bool:
    return bool(materials.lessons(folder)) and (folder / materials.GUIDES[0]).exists()


def first_page(course: Path) -> str:
    return f"/lab/tree/notebooks/{materials.lessons(course)[0].name}"


def _prepend(variable: str, folder: Path | str) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))


def install_changes(course: Path) -> None:
    """Install a course again if this environment was installed from it, and has fallen behind."""
    project = tomllib.loads((course / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    # Where pip installed svmlib from: its own record, direct_url.json.
    origins = (each.read_text("direct_url.json") for each in metadata.distributions(name="svmlib"))
    if not any(json.loads(origin or "{}").get("url") == course.as_uri() for origin in origins):
        return
    is_current = edition_in(materials.PACKAGE) == edition_in(course / "svmlib")
    if is_current and all(_is_met(Requirement(line)) for line in project["dependencies"]):
        return
    print("Installing what the update needs …", flush=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-input", "--retries=1"]
    if subprocess.run([*pip, "--editable", course]).returncode:
        print("That failed, so some cells may fail too. The next start will try again.", flush=True)


def _is_met(needed: Requirement) -> bool:
    with suppress(metadata.PackageNotFoundError):
        return needed.specifier.contains(metadata.version(needed.name), prereleases=True)
    return bool(needed.marker and not needed.marker.evaluate())


def start_again(course: Path, options: Sequence[str]) -> int:
    """Start with the course's own svmlib as it is now, which its kernels will then use too."""
    _prepend("PYTHONPATH", course)
    command = [sys.executable, "-P", "-m", "svmlib.course", "start", "--no-update", str(course)]
    sys.stdout.flush()
    if os.name == "posix":  # On Windows, exec gives the terminal back to the shell.
        os.execv(sys.executable, [*command, *options])
    return subprocess.call([*command, *options])


def launch(course: Path, options: Sequence[str]) -> None:
    """Run JupyterLab on the first lesson until it is shut down."""
    from jupyterlab.labapp import LabApp

    _prepend("JUPYTER_CONFIG_PATH", SETTINGS)
    _prepend("PATH", sysconfig.get_path("scripts"))  # so that its terminals find `svmcourse`
    os.chdir(course)
    has_page = any(option.startswith("--LabApp.default_url") for option in options)
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={course}",
            *([] if has_page else [f"--LabApp.default_url={first_page(course)}"]),
            # On a student's own machine, no link should be able to pull files into the course.
            "--ServerApp.jpserver_extensions=nbgitpuller=False",
            # Containers and WSL often have no other user.
            *([] if "--allow-root" in options else ["--allow-root"]),
            *options,
        ]
    )
