"""The links under every page, by which a reader reports a mistake or mends it."""

from pathlib import Path

from sphinx.application import Sphinx

from instructor.grader.repository import find_repository
from tools.lessons import editable_source

from .launch import Link
from .solutions import is_withheld

HOW_TO = "book/contributing"
FORM = "পাতা: {page}\n\nযা লেখা আছে:\n\n\nযা হওয়া উচিত:\n"


def correction_links(app: Sphinx, docname: str) -> list[Link]:
    repository = find_repository(Path(app.srcdir))
    if not repository:
        return []
    title = f"ভুল: {app.env.titles[docname].astext()}"
    form = FORM.format(page=app.builder.get_target_uri(docname))
    links = [Link("report", "ভুল জানান", repository.report(title, form))]
    source = editable_source(Path(app.env.doc2path(docname, base=False)).as_posix())
    # An exercise is edited in its source, which has the answers.
    if not is_withheld(source):
        links.append(Link("edit", "এই পাতা সম্পাদনা করুন", repository.edit(source)))
    if HOW_TO in app.env.found_docs and docname != HOW_TO:
        links.append(Link("how", "কীভাবে করবেন", app.builder.get_relative_uri(docname, HOW_TO)))
    return links
