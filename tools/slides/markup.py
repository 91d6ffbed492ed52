"""Turn Markdown into HTML as the book does, and fill the decks' templates."""

import re
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from book.extension.formulas import to_mathml
from instructor.grader.notes import BENGALI_DIGITS
from tools import ROOT

TEMPLATES = Environment(
    loader=FileSystemLoader([Path(__file__).with_name("templates"), ROOT / "book/theme"]),
    autoescape=True,
    undefined=StrictUndefined,
)
BEFORE_ENDING = re.compile("-(?=[অ-হ])")


def in_bengali(number: object) -> str:
    return str(number).translate(BENGALI_DIGITS)


TEMPLATES.filters["bengali"] = in_bengali


def _formula(latex: str, options: dict[str, Any]) -> str:
    math = BeautifulSoup(to_mathml(latex, is_block=options["display_mode"]), "html.parser")
    math.select("math")[0]["data-latex"] = latex
    return str(math)


MARKDOWN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, renderer=_formula)


def parsed(html: str) -> BeautifulSoup:
    """Without links, which lead nowhere from a pen drive, and without styles of its own."""
    soup = BeautifulSoup(html, "html.parser")
    for element in soup.select("style, script"):
        element.decompose()
    for link in soup.select("a"):
        link.unwrap()
    for element in soup.select("[style]"):
        del element["style"]
    return soup


def from_markdown(text: str) -> BeautifulSoup:
    # A column marked `--:` would lose its alignment with the other styles.
    return parsed(MARKDOWN.render(text).replace('style="text-align:right"', 'class="number"'))


def inside(tag: Tag) -> Markup:
    return Markup(tag.decode_contents())


def words_of(tag: Tag) -> str:
    return " ".join(tag.get_text().split())


def with_endings_kept(text: str) -> str:
    """A line must not break between a term and its Bengali ending, as in fold-এর."""
    return BEFORE_ENDING.sub("-\N{WORD JOINER}", text)


def add_class(tag: Tag, name: str) -> None:
    tag["class"] = " ".join([*tag.get_attribute_list("class"), name])


def drawn(macro: str, *arguments: object) -> Markup:
    """Call a macro of pieces.html."""
    return Markup(getattr(TEMPLATES.get_template("pieces.html").module, macro)(*arguments))
