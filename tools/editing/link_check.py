"""Find the links of a passage that lead nowhere. Addresses on other hosts are not fetched."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from book.extension.anchors import slug
from tools.editing.files import read_notebook, read_text
from tools.editing.markup_check import FORMULA, Finding, without_code

LINK = re.compile(r'\]\(((?:[^()\s]|\([^()\s]*\))*)\)|href="([^"]*)"')
MALFORMED = re.compile(r"\]\((?!(?:[^()\s]|\([^()\s]*\))*\))|\] \([\w./-]+\.(?:md|ipynb)\)")
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)


def anchors_of(path: Path) -> set[str]:
    if path.suffix == ".ipynb":
        cells = read_notebook(path).cells
        text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    else:
        text = read_text(path)
    return {slug(heading) for heading in HEADING.findall(text)}


def _exists(path: Path) -> bool:
    """Letter for letter, as the published site tells A from a even if this disk does not."""
    return path.exists() and path.name in {entry.name for entry in path.parent.iterdir()}


def link_faults(passage: str, page: Path) -> Iterator[Finding]:
    """`page` is the file that the passage's links start from."""
    text = FORMULA.sub(lambda formula: " " * len(formula[0]), without_code(passage))
    for link in MALFORMED.finditer(text):
        yield link.start(), "লিংকটি এভাবে লিখুন: [লেখা](ঠিকানা), মাঝে কোনো ফাঁক ছাড়া।"
    for link in LINK.finditer(text):
        written = link[1] or link[2] or ""
        if re.match(r"https?://\w|mailto:", written):
            continue
        address = urlsplit(unquote(written))
        target = (page.parent / address.path).resolve() if address.path else page
        if not written or not _exists(target):
            yield link.start(), f"লিংকের ফাইলটি নেই: {written}"
        elif address.fragment and (
            target.suffix not in (".md", ".ipynb")
            or slug(address.fragment) not in anchors_of(target)
        ):
            yield link.start(), f"এই নামে কোনো শিরোনাম নেই: {written}"
