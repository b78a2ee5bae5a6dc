"""Lesson 0's check that this installation can run the course."""

import math
import platform
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from packaging.version import Version

from svmlib import datasets, fit, frontend
from svmlib.first_cell import LIBRARIES
from svmlib.frontend.responder import Message, Responder, module

REINSTALL = "Run `%pip install --upgrade NAME` for each library with a ✗, then restart the kernel."


def findings() -> Iterator[tuple[bool, str]]:
    """Whether each library is as new as the notebooks need, and whether the solver works."""
    for name, oldest in LIBRARIES.values():
        try:
            version = metadata.version(name)
        except metadata.PackageNotFoundError:
            yield False, f"{name} is missing"
            continue
        fits = Version(version) >= Version(oldest)
        yield fits, f"{name} {version}" + ("" if fits else f", but needs {name}>={oldest}")
    width = fit(*datasets.six_points(), math.inf).margin_width
    yield math.isclose(width, 3 / math.sqrt(2)), "training a small SVM"


class ControlsTest(Responder):
    """A button that can only answer if the browser reaches Python."""

    _esm = module(Path(frontend.__file__).with_name("controls_test.js"))

    def __repr__(self) -> str:
        return "Run this cell to see the button."

    def respond(self, request: Message, buffers: list[memoryview]) -> Message:
        return {"text": "✓ The controls work."}


def check_installation() -> ControlsTest:
    """Print what was found, and return the button that tests the controls."""
    found = list(findings())
    print(f"Python {platform.python_version()}")
    for fine, words in found:
        print("✓" if fine else "✗", words)
    print("One test is left: press the button." if all(fine for fine, _ in found) else REINSTALL)
    return ControlsTest()
