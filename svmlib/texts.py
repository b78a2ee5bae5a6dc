"""Real texts to sort into classes. Each function returns `(texts, labels)`, with no text twice."""

import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from os import PathLike
from pathlib import Path
from types import ModuleType

from svmlib.errors import DataError

# The name of each library, the name it is imported by, and the parts of it that are read.
LIBRARIES = {
    "Matplotlib": ("matplotlib", ".axes .axis .colors .figure .legend .lines .patches .ticker"),
    "NumPy": ("numpy", ". .fft .linalg .ma .polynomial .random .strings"),
    "scikit-learn": (
        "sklearn",
        ".cluster .decomposition .ensemble .feature_selection .linear_model .metrics "
        ".model_selection .neighbors .pipeline .preprocessing .svm .tree",
    ),
}
SIGNATURE_OR_SECTION = re.compile(r"[\w.]+\(|.*\n---")
MIN_WORDS = 5


def docstrings() -> tuple[list[str], list[str]]:
    """The opening paragraphs of the installed libraries' help texts, labelled by library."""
    found: dict[str, str] = {}
    for library, (package, parts) in LIBRARIES.items():
        for part in parts.split():
            for thing in _public(import_module(part, package), package):
                if len((text := _opening(thing)).split()) >= MIN_WORDS:
                    found.setdefault(text, library)
    return list(found), list(found.values())


def read_sms(path: str | PathLike[str]) -> tuple[list[str], list[str]]:
    """The SMS Spam Collection: on each line "ham" or "spam", a tab, and the message.

    Messages may hold phone numbers, so no error quotes one.
    """
    try:
        lines = Path(path).read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise DataError(
            f"{path} is not UTF-8 text. Unzip the download, and use it as is."
        ) from None
    found: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        label, tab, text = line.partition("\t")
        label = label.strip().lower()
        if tab and label in ("ham", "spam"):
            found.setdefault(text, label)
        elif line.strip():
            raise DataError(f"Line {number} of {path} must start with ham or spam, and then a tab.")
    if len(set(found.values())) < 2:
        raise DataError(f"{path} must hold both ham and spam.")
    return list(found), list(found.values())


def _public(owner: ModuleType | type, package: str) -> Iterator[object]:
    """A module's own functions and classes, and the methods of those classes."""
    for name, thing in sorted(vars(owner).items()):
        home = getattr(thing, "__module__", None) or package
        if callable(thing) and not name.startswith("_") and str(home).startswith(package):
            yield thing
            if inspect.isclass(thing) and inspect.ismodule(owner):
                yield from _public(thing, package)


def _opening(thing: object) -> str:
    """The first paragraph of a docstring that is neither a signature nor a titled section."""
    paragraphs = inspect.cleandoc(thing.__doc__ or "").split("\n\n")
    prose = (paragraph for paragraph in paragraphs if not SIGNATURE_OR_SECTION.match(paragraph))
    return " ".join(next(prose, "").split())
