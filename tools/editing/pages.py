"""Copy the book's pages that the notebooks link to into `notebooks/pages`, as notebooks.

JupyterLab can open nothing outside `notebooks`, and cannot show MyST's directives.
"""

import re
from pathlib import Path

from nbformat import NotebookNode, v4

from instructor.grader.seal import sealed
from tools.dressing import PAGE_LINK, dressed, plain
from tools.editing.files import read_notebook, read_text
from tools.editing.sources import KERNEL
from tools.lessons import find_lessons

DIRECTIVE = re.compile(r"^```\{([\w-]+)\} *(\S*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
GLOSSARY_TERM = re.compile(r"^(\S.*)\n +", re.MULTILINE)
GLOSSARY_NOTE = re.compile(r"\n\n +(\S.*)")
DEFINED_TERM = re.compile(r"^([^:\n].*)\n(?=: )", re.MULTILINE)
SIBLING_LINK = re.compile(r"(?<=\]\()(\w+)\.(?:md|ipynb)")


def _without_myst(text: str, folder: Path) -> str:
    def expand(directive: re.Match[str]) -> str:
        name, argument, body = directive.groups()
        if name == "glossary":
            return GLOSSARY_TERM.sub(
                r"**\1**<br>", GLOSSARY_NOTE.sub(r"<br><small>\1</small>", body)
            )
        if name == "checklist" and (folder / argument).is_file():
            cells = plain(read_notebook(folder / argument)).cells
            return "\n\n".join(c.source for c in cells if "checklist" in c.metadata.get("tags", []))
        return "*এই অংশটি আছে শুধু বইয়ের পাতায়।*"

    text = DEFINED_TERM.sub(r"**\1**\n\n", DIRECTIVE.sub(expand, text))
    return re.sub(r"^: ", "- ", text, flags=re.MULTILINE)


def _page(path: Path) -> NotebookNode:
    if path.suffix == ".ipynb":
        return read_notebook(path)
    sections = re.split(r"\n+(?=## )", _without_myst(read_text(path), path.parent).strip())
    cells = [v4.new_markdown_cell(text, id=f"cell-{n}") for n, text in enumerate(sections, 1)]
    return dressed(v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL}))


def linked_pages(root: Path) -> dict[Path, NotebookNode]:
    """Give each copy by its path. A link to a page that does not exist is `make check`'s to name."""
    notebooks = [lesson.notebook for lesson in find_lessons(root) if lesson.notebook.exists()]
    wanted = {name for path in notebooks for _, name in PAGE_LINK.findall(read_text(path))}
    pages = {}
    while wanted:
        name = wanted.pop()
        copy = root / "notebooks" / "pages" / f"{name}.ipynb"
        originals = [root / "book" / f"{name}.{ending}" for ending in ("md", "ipynb")]
        if copy in pages or not (original := next(filter(Path.exists, originals), None)):
            continue
        page = _page(original)
        for cell in page.cells:
            if cell.cell_type == "markdown":
                wanted.update(SIBLING_LINK.findall(cell.source))
                cell.source = SIBLING_LINK.sub(r"\1.ipynb", cell.source)
                cell.source = cell.source.replace("](../notebooks/", "](../")
        page.metadata.pop("text_seal", None)
        pages[copy] = sealed(page)
    return pages
