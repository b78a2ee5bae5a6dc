"""Download all of a student's work in one click, and put it back."""

from pathlib import Path

from svmlib.first_cell import KEEP_ON_COLAB, on_colab
from svmlib.progress import course_around

__all__ = ["buttons"]


def buttons() -> object:
    """Two buttons: download all your work as one zip, and restore it from that zip."""
    # Here, so that the grader, which uses `blanks`, does not load the widgets.
    from IPython.display import Markdown

    from svmlib.backup.widget import BackupButtons

    if on_colab():  # Its notebooks are not on the kernel's disk, so a zip would lack the work.
        return Markdown(KEEP_ON_COLAB)
    return BackupButtons(course_around(Path.cwd()))
