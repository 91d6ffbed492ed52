"""Publish the assignments' sources as worked solutions, or withhold them."""

import os
from pathlib import Path

import nbformat
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.errors import ConfigError

from instructor.grader.solutions import worked_solution
from tools import ROOT
from tools.dressing import plain

SOLUTIONS = "instructor/source/"


def is_withheld(path: str) -> bool:
    """Whether `path`, from the project's root, is a solution that this build leaves out."""
    setting = os.environ.get("BOOK_SOLUTIONS", "yes")
    if setting not in ("yes", "no"):
        # A guess here could publish the answers to a class.
        raise ConfigError(f"BOOK_SOLUTIONS-এর মান yes বা no হতে হবে, পাওয়া গেছে {setting!r}।")
    is_from_zip = not (ROOT / SOLUTIONS).is_dir()
    return (setting == "no" or is_from_zip) and f"{path}/".startswith(SOLUTIONS)


def published_notebook(docname: str, text: str) -> str:
    """The notebook that readers get for a page whose file holds `text`."""
    if not docname.startswith(SOLUTIONS):
        return text
    return nbformat.writes(worked_solution(nbformat.reads(text, as_version=4)))


def read_notebook(app: Sphinx, docname: str, source: list[str]) -> None:
    if Path(app.env.doc2path(docname)).suffix == ".ipynb":
        lesson = nbformat.writes(plain(nbformat.reads(source[0], as_version=4)))
        source[0] = published_notebook(docname, lesson)


def unlink_withheld(app: Sphinx, doctree: nodes.document) -> None:
    """Sphinx would copy a linked file that is no page into the site, as a download."""
    for link in list(doctree.findall(addnodes.download_reference)):
        path, _ = app.env.relfn2path(link["reftarget"])
        if is_withheld(Path(path).as_posix()):
            link.replace_self(link.children)
    for reference in list(doctree.findall(addnodes.pending_xref)):
        if is_withheld(reference["reftarget"]):
            reference.replace_self(reference.children)


def setup(app: Sphinx) -> None:
    app.connect("source-read", read_notebook)
    # Before Sphinx collects the files to download.
    app.connect("doctree-read", unlink_withheld, priority=400)
