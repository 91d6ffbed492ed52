"""Pull lines of a cell's code, or of what it printed."""

import re
from textwrap import dedent

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from tools.slides.markup import drawn
from tools.slides.material import Material, Piece, listed, place_of, stretch

IMPORT = re.compile(r"^(?:from \S+ import \([^)]*\)|from \S+ import .*|import .*)\n*", re.MULTILINE)
FEW_LINES, NARROW = 8, 72  # code within both has room for larger type


def _marked(lines: list[str], mark: str) -> set[int]:
    return {place_of(fragment, lines) for fragment in listed(mark)}


def code(lesson: Material, where: str, *, start: str = "", end: str = "", mark: str = "") -> Piece:
    """Imports are left out, unless `start` names one."""
    block = lesson.find(where, "code", "listing")
    source = block.cell.source if block.kind == "code" else block.tag.get_text()
    lines = (source if start else IMPORT.sub("", source) or source).strip("\n").split("\n")
    kept = re.sub(r"\n{3,}", "\n\n", dedent("\n".join(lines[stretch(lines, start, end)])))
    coloured = highlight(kept, PythonLexer(), HtmlFormatter(nowrap=True)).splitlines()
    marked = _marked(kept.split("\n"), mark)
    is_narrow = len(coloured) <= FEW_LINES and max(map(len, kept.split("\n"))) <= NARROW
    kind = "code narrow" if is_narrow else "code"
    return Piece(drawn("lines", kind, list(map(Markup, coloured)), marked, False), block)


def output(
    lesson: Material,
    where: str,
    *,
    start: str = "",
    end: str = "",
    mark: str = "",
    steps: bool = False,
    big: bool = False,
) -> Piece:
    block = lesson.find(where, "output")
    lines = block.content.strip("\n").split("\n")
    kept = lines[stretch(lines, start, end)]
    is_aligned = any("  " in line for line in kept)  # columns need letters of one width
    kind = "printed" + " aligned" * is_aligned + " big" * big
    return Piece(drawn("lines", kind, kept, _marked(kept, mark), steps), block)
