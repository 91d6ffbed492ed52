"""Read and write the course's files, naming the line of any fault."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from instructor.grader.files import replace_file
from tools.editing.faults import Refusal, line_at

CONFLICT_MARK = re.compile(r"^(?:<{7}|>{7}) ", re.MULTILINE)


def read_text(path: Path) -> str:
    content = path.read_bytes()
    try:
        text = content.decode("utf-8").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal(path, line, "ফাইলটি UTF-8 নয়। UTF-8 হিসেবে save করুন।") from None
    if mark := CONFLICT_MARK.search(text):
        raise Refusal(path, line_at(text, mark.start()), "Git-এর merge conflict আগে মেটান।")
    return text


def read_notebook(path: Path) -> NotebookNode:
    try:
        return nbformat.reads(read_text(path), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        line = getattr(error.__cause__, "lineno", 1)
        raise Refusal(path, line, "ফাইলটি নোটবুক হিসেবে পড়া গেল না।") from None


def notebook_text(notebook: NotebookNode) -> str:
    return nbformat.writes(notebook) + "\n"


def write_if_changed(path: Path, text: str) -> bool:
    if path.exists() and path.read_bytes() == text.encode():
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, text.encode())
    return True
