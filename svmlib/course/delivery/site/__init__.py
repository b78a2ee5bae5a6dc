"""The course as a static site: pages.py turns notebooks into Markdown, and Sphinx does the rest."""

from pathlib import Path

WORKFLOW = Path(__file__).with_name("pages.yml")
WORKFLOW_PATH = ".github/workflows/pages.yml"
