"""Links that take a notebook off the page: download, Colab, Binder, the browser, its exercise."""

import json
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import urlencode

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri

from instructor.grader.repository import find_repository
from tools.course_zip import COURSE_ZIP, write_course_zip
from tools.lessons import INSIDE, Lesson

from .solutions import SOLUTIONS, published_notebook

CHAPTERS = "notebooks/"
EXERCISES = "notebooks/exercises/"
RUNNABLE = (CHAPTERS, f"{INSIDE}/", EXERCISES)
# A chapter, its exercise and its solution share a file name. The lessons in inside/ share an exercise.
RELATED = {
    CHAPTERS: {EXERCISES: "এই অধ্যায়ের অনুশীলনী"},
    f"{INSIDE}/": {EXERCISES: "এই পাঠগুলোর অনুশীলনী"},
    EXERCISES: {CHAPTERS: "অধ্যায়টি পড়ুন", SOLUTIONS: "সমাধান দেখুন"},
    SOLUTIONS: {CHAPTERS: "অধ্যায়টি পড়ুন", EXERCISES: "অনুশীলনীতে ফিরুন"},
}


class Link(NamedTuple):
    kind: str
    label: str
    address: str


def launch_links(app: Sphinx, docname: str) -> list[Link]:
    """The links under a page's title; none unless the page is a notebook."""
    if not is_notebook(app, docname):
        return []
    page = PurePosixPath(docname)
    folder, notebook = f"{page.parent}/", f"{page.name}.ipynb"
    links = [Link("download", "নোটবুক নামান", notebook)]
    if folder in RUNNABLE and app.config.book_lite:
        lite = relative_uri(docname, "lite/notebooks/index.html")
        path = folder.removeprefix(CHAPTERS) + notebook
        links.append(Link("lite", "ব্রাউজারে চালান", f"{lite}?path={path}"))
    if folder != SOLUTIONS and (repository := find_repository(Path(app.srcdir))):
        if folder in RUNNABLE and (colab := repository.colab(folder + notebook)):
            links.append(Link("colab", "Colab-এ চালান", colab))
        query = urlencode({"labpath": folder + notebook})
        links.append(Link("binder", "Binder-এ চালান", f"{repository.binder}?{query}"))
    name = Lesson(Path(app.srcdir), str(page.parent), page.name).assignment_name
    for other, label in RELATED.get(folder, {}).items():
        if (target := other + name) in app.env.found_docs:
            links.append(Link("related", label, app.builder.get_relative_uri(docname, target)))
    return links


def is_notebook(app: Sphinx, docname: str) -> bool:
    return Path(app.env.doc2path(docname)).suffix == ".ipynb"


def publish_notebooks(app: Sphinx, error: Exception | None) -> None:
    """Put each notebook beside its page, under its own name, and the course's ZIP at the root."""
    if error or app.builder.format != "html":
        return
    write_course_zip(Path(app.srcdir), Path(app.outdir))
    for docname in app.env.found_docs:
        if is_notebook(app, docname):
            text = Path(app.env.doc2path(docname)).read_text(encoding="utf-8")
            notebook = published_notebook(docname, text)
            # For static/download.js.
            script = (
                f"document.currentScript.notebook = {json.dumps(notebook, ensure_ascii=False)};\n"
            )
            for ending, content in (("ipynb", notebook), ("ipynb.js", script)):
                Path(app.outdir, f"{docname}.{ending}").write_text(content, encoding="utf-8")


class BinderLink(SphinxDirective):
    """`{binder-link}`: a button that opens the whole course on Binder."""

    def run(self) -> list[nodes.Node]:
        repository = find_repository(Path(self.env.srcdir))
        if not repository:
            note = (
                "বইয়ের এই কপির সঙ্গে কোনো repository-র ঠিকানা দেওয়া নেই, তাই Binder-এর লিংকও নেই। "
                "অন্য কোনো উপায়ে নোটবুক চালান।"
            )
            return [nodes.paragraph(text=note, classes=["aside"])]
        address = f"{repository.binder}?urlpath=lab/tree/notebooks"
        link = nodes.reference(text="Binder-এ খুলুন", refuri=address, classes=["button", "binder"])
        return [nodes.paragraph("", "", link)]


class CourseZipLink(SphinxDirective):
    """`{course-zip}`: a button that downloads the course."""

    def run(self) -> list[nodes.Node]:
        address = relative_uri(self.env.docname, COURSE_ZIP)
        label = f"পুরো কোর্স নামান ({COURSE_ZIP})"
        link = nodes.reference(text=label, refuri=address, classes=["button", "zip"])
        return [nodes.paragraph("", "", link)]


def setup(app: Sphinx) -> None:
    # Off unless the caller goes on to build the browser edition, as tools.build_book does.
    app.add_config_value("book_lite", False, "html")
    app.add_directive("binder-link", BinderLink)
    app.add_directive("course-zip", CourseZipLink)
    app.connect("build-finished", publish_notebooks)
