"""Puts the lessons and the blank assignments in a distribution, and keeps solutions out of it."""

import re
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def load(root: Path, name: str) -> ModuleType:
    """A module of svmlib without its packages, whose dependencies a build does not have."""
    spec = spec_from_file_location(name, root / f"{name.replace('.', '/')}.py")
    sys.modules[name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class BundleMaterials(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        blanks = load(root, "svmlib.backup.blanks")
        materials = load(root, "svmlib.course.delivery.materials")
        finder = load(root, "svmlib.course.leaks").LeakFinder(root / "source")

        files = materials.reading(root)
        for path in materials.assignments(root):
            if blanks.worked_in(root, path):
                self.app.display_warning(f"Left out {path}: it has been worked in.")
            else:
                files.append(path)
        folder = f"svmlib/{materials.BUNDLE}/" if self.target_name == "wheel" else ""
        for path in files:
            if finder.allows(name := path.relative_to(root).as_posix(), path.read_bytes()):
                build_data["force_include"][str(path)] = folder + name

        excluded = self.build_config.target_config.setdefault("exclude", [])
        for path in root.glob("svmlib/**/*"):
            name = path.relative_to(root).as_posix()
            is_packed = path.is_file() and path.parent.name != "__pycache__"
            if is_packed and not finder.allows(name, path.read_bytes()):
                excluded.append("/" + re.sub(r"[^\w/]", r"\\\g<0>", name))  # As in .gitignore.
