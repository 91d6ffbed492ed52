"""Hold every number typed in a script to what its slide pulls from the lesson."""

import re
from collections.abc import Iterator

from nbformat import v4

from tools.editing.faults import line_at
from tools.prose_check import Evidence, evidence_of, figures_in
from tools.slides.material import Piece
from tools.slides.script import Typed

# Whole numbers too, but not the digits of a name such as F1.
NUMBER = re.compile(
    r"(?<![A-Za-z_\d^])(?P<figure>\d+(?:,\d+)*(?:\.\d+)?)(?P<percent>\s?(?:\\?%|শতাংশ))?"
)
LABEL = re.compile(r"(?:অধ্যায়|পাঠ|অনুশীলনী|কাজ|ধাপ) \d+(?![.\d])|^\d+\. ", re.MULTILINE)


def evidence_in(html: str) -> Evidence:
    shown = v4.new_output("display_data", {"text/html": html})
    return evidence_of(v4.new_code_cell(outputs=[shown]))


def unbacked(typed: Typed, pieces: list[Piece]) -> Iterator[tuple[int, str]]:
    """Give the line and the text of each number that none of the pieces holds."""
    text = LABEL.sub(lambda label: " " * len(label[0]), typed.text)
    if not NUMBER.search(text):
        return
    evidence = [e for piece in pieces for e in piece.evidence or [evidence_in(piece.html)]]
    for figure in figures_in([v4.new_markdown_cell(text)], NUMBER):
        if not any(source.supports(figure) for source in evidence):
            yield typed.line + line_at(text, figure.offset) - 1, figure.text
