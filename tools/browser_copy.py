"""Turn a notebook into the copy that runs in a browser."""

import posixpath
import re
from copy import deepcopy

from nbformat import NotebookNode, v4

from instructor.grader.setup_cell import SETUP_ID
from tools.dressing import styled

WELCOME = """<div class="admonition note">

**এই নোটবুক চলছে আপনার ব্রাউজারে।** আগে নিচের cell-টি চালান (Shift + Enter, বা ওপরের ▶ বোতাম)। প্রথমবার Python আর লাইব্রেরি নামতে কয়েক মিনিট লাগতে পারে, ইন্টারনেটও খরচ হবে।

এখানে বড় পরীক্ষাগুলো ছোট করা, লাইব্রেরির সংস্করণও আলাদা। তাই **আপনার সংখ্যা লেখার সঙ্গে সব জায়গায় মিলবে না**; লেখার ফলগুলো আছে [বইয়ের পাতায়]({page})। আপনার কাজ জমা থাকে শুধু এই ব্রাউজারে। রাখতে চাইলে File মেনু থেকে Download করুন।

</div>"""
# Guarded, so that a copy that is downloaded, or handed in, still runs on a computer.
INSTALL = """from importlib.util import find_spec

if find_spec("piplite"):  # শুধু ব্রাউজারে: বইয়ের প্যাকেজটি বসিয়ে নিই
    import piplite

    await piplite.install("bazar-churn")"""
SKIPPED = """<div class="admonition warning">

এই অংশের যেসব কোড চালাতে কম্পিউটার লাগে, সেগুলো এখানে বাদ দেওয়া হয়েছে। কোড আর তার ফল দেখুন [বইয়ের পাতায়]({page}), অথবা [নিজের কম্পিউটারে চালান](/book/how_to_run.html)।

</div>"""
FULL_SIZE = re.compile(r"^SMALL = False.*", re.MULTILINE)
SMALL_SIZE = "SMALL = True  # ব্রাউজারের জন্য পরীক্ষাগুলো ছোট করা"
SECTION = re.compile(r"^##? ", re.MULTILINE)
RELATIVE_LINK = re.compile(r'(?:(?<=\]\()|(?<=href="))[\w./-]+\.(?:md|ipynb)(?=[)"#])')


def book_page(path: str) -> str:
    """The address, from the site's root, of the page that is built from `path`."""
    return f"/{posixpath.splitext(path)[0]}.html"


def relink(text: str, path: str) -> str:
    """Keep links to notebooks that the browser edition holds, and send the rest to the book."""

    def address(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), link[0]))
        target = target.replace("notebooks/pages/", "book/")
        return link[0] if target.startswith("notebooks/") else book_page(target)

    return RELATIVE_LINK.sub(address, text)


def browser_copy(notebook: NotebookNode, path: str) -> NotebookNode:
    """Give the browser's copy of `notebook`, whose path from the project's root is `path`."""
    copy = deepcopy(notebook)
    welcome, skipped = (styled(note.format(page=book_page(path))) for note in (WELCOME, SKIPPED))
    cells = [
        v4.new_markdown_cell(welcome, id="browser-welcome"),
        v4.new_code_cell(INSTALL, id="browser-install"),
    ]
    section_has_note = False
    for cell in copy.cells:
        if cell.cell_type == "markdown" and SECTION.search(cell.source):
            section_has_note = False
        if "desktop" in cell.metadata.get("tags", []):
            if not section_has_note:
                cells.append(v4.new_markdown_cell(skipped, id=cell.id))
            section_has_note = True
        elif cell.cell_type != "code":
            cell.source = relink(cell.source, path)
            cells.append(cell)
        elif cell.id != SETUP_ID:
            cell.source = FULL_SIZE.sub(SMALL_SIZE, cell.source)
            cell.outputs, cell.execution_count = [], None
            for folded in ("collapsed", "jupyter"):
                cell.metadata.pop(folded, None)
            cells.append(cell)
    copy.cells = cells
    return copy
