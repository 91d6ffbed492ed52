"""All that a deck may pull from a lesson's main path, and the search for one piece of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from bs4 import Tag
from markupsafe import Markup
from nbformat import NotebookNode

from tools.dressing import GUESS, plain
from tools.editing.files import read_notebook
from tools.editing.form_check import DEPTHS, RULE
from tools.explorables import VEGA_LITE
from tools.lessons import Lesson
from tools.prose_check import Evidence
from tools.slides.markup import from_markdown, parsed, words_of

# An element is of the first kind that it matches.
KINDS = {
    "title": "h1",
    "heading": "h2",
    "quiz": "div.quiz",
    "box": "div.admonition",
    "recipe": "ol.recipe",
    "list": "ol, ul",
    "table": "table",
    "formula": "math[display=block]",
    "listing": "pre",
    "text": "p:not(.title, li > p), li",
}
CLOSED = "div.quiz, ol.recipe"  # their parts cannot be pulled one by one


class Unusable(Exception):
    """A line of a script asks for what the lesson cannot give."""


@dataclass(eq=False)
class Block:
    kind: str
    cell: NotebookNode
    tag: Tag = field(default_factory=lambda: parsed(""))
    content: str = ""  # printed text, or a plot in base64

    @property
    def is_sought_by_code(self) -> bool:
        return self.cell.cell_type == "code" and self.kind != "text"

    @property
    def words(self) -> str:
        return str(self.tag.get("data-latex")) if self.kind == "formula" else words_of(self.tag)


class Piece(NamedTuple):
    """What one line of a script puts on a slide."""

    html: Markup
    source: Block | None = None
    evidence: tuple[Evidence, ...] = ()  # for numbers that the HTML does not hold
    notes: Markup = Markup()
    typed: str = ""  # words in the HTML that are the script's own


def _blocks_of_page(page: Tag, cell: NotebookNode) -> Iterator[Block]:
    closed = {id(part) for tag in page.select(CLOSED) for part in tag.descendants}
    for tag in page.select(", ".join(KINDS.values())):
        if id(tag) in closed:
            continue
        kind = next(kind for kind, selector in KINDS.items() if tag.css.match(selector))
        if kind == "box" and GUESS.search(str(tag)):
            kind = "guess"
            closed |= set(map(id, tag.descendants))
        elif kind == "box" and RULE.search(str(tag)):
            kind = "rule"
        if not (kind == "text" and tag.select("li")):
            yield Block(kind, cell, tag)


def _blocks_of_code(cell: NotebookNode) -> Iterator[Block]:
    yield Block("code", cell)
    printed = ""
    for output in cell.outputs:
        data = output.get("data", {})
        if VEGA_LITE in data:
            yield Block("figure", cell)
        elif "image/png" in data:
            yield Block("plot", cell, content=data["image/png"])
        elif "text/html" in data:
            yield from _blocks_of_page(parsed(data["text/html"]), cell)
        else:
            printed += output.get("text") or data.get("text/plain", "") + "\n"
    if printed:
        yield Block("output", cell, content=printed)


def _main_path(cells: list[NotebookNode]) -> Iterator[Block]:
    for cell in cells:
        if cell.cell_type == "code":
            yield from _blocks_of_code(cell)
        elif cell.cell_type == "markdown":
            text, *depths = DEPTHS.split(cell.source)
            yield from _blocks_of_page(from_markdown(text), cell)
            if depths:
                return


def bare(fragment: str) -> str:
    """A quotation may be copied with its bold type and its backticks."""
    return " ".join(fragment.replace("**", "").replace("`", "").split())


def listed(option: str) -> list[str]:
    return [item.strip() for item in option.split("|") if item.strip()]


def place_of(fragment: str, texts: list[str]) -> int:
    """Which of the lines, sentences or rows is `fragment`, or else holds it."""
    places = [n for n, text in enumerate(texts) if bare(fragment) == bare(text)]
    places = places or [n for n, text in enumerate(texts) if bare(fragment) in bare(text)]
    if len(places) != 1:
        found = "একাধিক জায়গায় মেলে" if places else "মেলে না"
        choices = " | ".join(bare(text)[:40] for text in texts if text.strip())
        raise Unusable(f'"{fragment}" {found}। বেছে নেওয়া অংশে আছে: {choices}')
    return places[0]


def stretch(texts: list[str], start: str, end: str) -> slice:
    """From the text that holds `start` through the one that holds `end`. Either may be empty."""
    first = place_of(start, texts) if start else 0
    return slice(first, first + place_of(end, texts[first:]) + 1 if end else None)


class Material:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.blocks = list(_main_path(plain(read_notebook(lesson.notebook)).cells))

    def all(self, *kinds: str) -> list[Block]:
        return [block for block in self.blocks if block.kind in kinds]

    def first(self, kind: str) -> Block:
        if not (blocks := self.all(kind)):
            raise Unusable(f"{self.lesson.text.name}-এর মূল পাঠে কোনো {kind} নেই।")
        return blocks[0]

    def find(self, where: str, *kinds: str) -> Block:
        """By its cell's name, or else by a fragment of what the author wrote, or else of an output."""
        blocks, fragment = self.all(*kinds), bare(where)
        written = {b: b.cell.source if b.is_sought_by_code else b.words for b in blocks}
        found = (
            [block for block in blocks if block.cell.metadata.get("name") == where]
            or [block for block in blocks if fragment in bare(written[block])]
            or [block for block in blocks if fragment in bare(block.words)]
        )
        if len(found) == 1:
            return found[0]
        sought = f'{self.lesson.text.name}-এর মূল পাঠে "{where}"'
        if found:
            raise Unusable(f"{sought} একাধিক জায়গায় মেলে। এমন অংশ উদ্ধৃত করুন, যা একবারই আছে।")
        raise Unusable(f"{sought} দিয়ে কোনো {kinds[0]} পাওয়া গেল না। পাঠ বদলে থাকলে এই লাইনও বদলান।")

    def answer_to(self, guess: Block) -> list[Block]:
        """What follows a guess-first box, up to the next one or the next section. Code is no answer."""
        answer: list[Block] = []
        for block in self.blocks[self.blocks.index(guess) + 1 :]:
            if block.kind in ("guess", "heading") and answer:
                break
            if block.kind not in ("code", "heading", "guess"):
                answer.append(block)
        return answer
