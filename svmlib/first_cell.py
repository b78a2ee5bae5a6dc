"""What the first cell of a published notebook needs, on Colab or in any other Jupyter.

That cell runs this file alone, before any library is installed, and perhaps in an old Python.
"""

import hashlib
import importlib
import importlib.metadata
import importlib.util
import os
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# What the notebooks import: each module's name for pip, and its oldest version that will do.
LIBRARIES = {
    "numpy": ("numpy", "2.0"),
    "scipy": ("scipy", "1.13"),
    "matplotlib": ("matplotlib", "3.10"),
    "sklearn": ("scikit-learn", "1.6"),
    "ipywidgets": ("ipywidgets", "7.7"),
    "anywidget": ("anywidget", "0.9"),
    "filelock": ("filelock", "3.0"),
    "latex2mathml": ("latex2mathml", "3.77"),
    "lazy_loader": ("lazy-loader", "0.4"),
    "markupsafe": ("markupsafe", "2.0"),
    "mistune": ("mistune", "3.0"),
    "msgspec": ("msgspec", "0.21"),
    "psutil": ("psutil", "5.9"),
}
KEEP_ON_COLAB = (
    "Colab keeps your work only after you choose **File → Save a copy in Drive**. "
    "To hand it in, choose **File → Download → Download .ipynb**."
)


def on_colab() -> bool:
    return "google.colab" in sys.modules


def edition_of(files: Mapping[str, bytes]) -> str:
    """A digest of the code and data that notebooks use, given svmlib's files by their paths."""
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        if name.endswith((".py", ".pyi", ".toml", ".js", ".css")) and not name.startswith(
            "course/"
        ):
            digest.update(name.encode() + content.replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]


def edition_in(package: Path) -> str:
    paths = (path for path in package.rglob("*.*") if path.is_file() and path.suffix != ".pyc")
    return edition_of({path.relative_to(package).as_posix(): path.read_bytes() for path in paths})


def is_ready(edition: str) -> bool:
    """Whether this svmlib will do: it is that edition and lacks no library, or it is in use."""
    parts = {name for name in sys.modules if name.startswith("svmlib.")} - {__name__}
    return bool(parts) or (edition_in(PACKAGE) == edition and not _missing())


def set_up(repo: str, folder: str, edition: str) -> None:
    """Make this copy of svmlib the one to import, for a notebook from that folder of the course."""
    from IPython.core.error import UsageError  # It stops Run All, with no traceback.
    from IPython.display import Markdown, display

    if sys.version_info < (3, 11):  # noqa: UP036
        raise UsageError(f"The course needs Python 3.11 or newer, and this is {sys.version[:4]}.")
    root = PACKAGE.parent
    if root.name == edition != edition_in(PACKAGE):  # It may have been fetched before the push.
        with suppress(OSError, subprocess.TimeoutExpired):
            env = {**os.environ, "GIT_TERMINAL_PROMPT": "0"}
            subprocess.run(["git", "pull"], cwd=root, env=env, capture_output=True, timeout=10)
    missing, notes = _missing(), []
    if missing:
        print(f"Installing {', '.join(missing)} …", flush=True)
        if error := _install(missing):
            raise UsageError(
                f"Could not install {' '.join(missing)}. Check the network, or ask whoever runs "
                f"this Jupyter to add them. Then run this cell again.\n{error}"
            )
    if any(name.startswith(("anywidget", "ipywidgets")) for name in missing):
        notes.append("Save and reload this page once, so that it can show the sliders.")
    sys.path.insert(0, str(root))
    for name in ("svmlib", "svmlib.first_cell"):
        sys.modules.pop(name, None)
    if root not in Path.cwd().parents:
        _copy_data(root / folder)
        notes.append(f"The course is ready. Open its other notebooks from [its page]({repo}).")
    if notes:
        display(Markdown(" ".join([*notes, KEEP_ON_COLAB] if on_colab() else notes)))


def _missing() -> list[str]:
    absent = (each for module, each in LIBRARIES.items() if not importlib.util.find_spec(module))
    return [f"{name}>={oldest}" for name, oldest in absent]


def _install(requirements: list[str]) -> str:
    """Add libraries and change none, since that would need a restart. Returns pip's error."""
    names = {each.name for each in importlib.metadata.distributions() if each.name}
    with tempfile.TemporaryDirectory() as scratch:
        pins = Path(scratch, "installed.txt")
        pins.write_text("".join(f"{name}=={importlib.metadata.version(name)}\n" for name in names))
        pip = [sys.executable, "-m", "pip", "install", "--no-input", "--constraint", str(pins)]
        done = subprocess.run([*pip, *requirements], capture_output=True, text=True)
    if site.ENABLE_USER_SITE:  # On a hub, pip may just have made this folder.
        site.addsitedir(site.getusersitepackages())
    importlib.invalidate_caches()
    return done.stderr[-1000:] if done.returncode else ""


def _copy_data(folder: Path) -> None:
    """Put the pictures and data that belong beside a notebook there, replacing nothing."""
    for path in folder.rglob("*"):
        copy = path.relative_to(folder)
        if path.is_file() and path.suffix != ".ipynb" and not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
