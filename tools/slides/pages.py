"""Write the decks as a folder that needs no server and no network."""

import shutil
from itertools import count
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from tools import ROOT
from tools.slides.course import plan_of
from tools.slides.deck import Deck
from tools.slides.figures import draw_figures
from tools.slides.markup import BEFORE_ENDING, TEMPLATES, with_endings_kept

STATIC = Path(__file__).with_name("static")
FROM_BOOK = ["base.css", "explorable.css", "explorable.js", "icon.svg", "fonts", "vega"]


def _copy_static(folder: Path) -> None:
    shutil.copytree(STATIC, folder, dirs_exist_ok=True)
    for name in FROM_BOOK:
        source = ROOT / "book/static" / name
        if source.is_dir():
            shutil.copytree(source, folder / name, dirs_exist_ok=True)
        else:
            shutil.copyfile(source, folder / name)


def _open_on_first_step(slide: Tag) -> None:
    """A slide that starts with steps would otherwise open blank, or on an empty box."""
    first = slide.select_one('.piece[data-pause="0"]')
    step = first.select_one(".fragment") if first else None
    # After a question, even the first step is an answer.
    is_asking = any("?" in headline.get_text() for headline in slide.select("h2"))
    if first and step and not (is_asking or first.select(".verdict, [data-click]")):
        step["class"] = " ".join(filter("fragment".__ne__, step.get_attribute_list("class")))


def _number_clicks(slide: Tag) -> None:
    """In the order of the script. All that follows one pause comes together."""
    clicks, pause, opened = count(), "0", 0
    for piece in slide.select(".piece"):
        if piece["data-pause"] != pause:
            pause, opened = str(piece["data-pause"]), next(clicks)
        if pause != "0":
            piece["data-fragment-index"] = str(opened)
        steps = piece.select(".fragment")
        # A table's cells say which of them come together.
        turns = [int(str(step.get("data-click") or n)) for n, step in enumerate(steps)]
        numbers = {turn: next(clicks) for turn in sorted(set(turns))}
        for step, turn in zip(steps, turns, strict=True):
            step["data-fragment-index"] = str(numbers[turn])


def _keep_endings(slide: Tag) -> None:
    for text in slide.find_all(string=BEFORE_ENDING):
        text.replace_with(with_endings_kept(str(text)))


def _write_deck(deck: Deck, folder: Path) -> None:
    html = TEMPLATES.get_template("deck.html").render(deck=deck, plan=plan_of(deck.lesson))
    page = BeautifulSoup(html, "html.parser")
    draw_figures(page, folder)
    for slide in page.select(".sheet"):
        _open_on_first_step(slide)
        _number_clicks(slide)
        _keep_endings(slide)
    for step in page.select(".notes .fragment"):
        del step["class"]
    (folder / f"{deck.name}.html").write_text(str(page), encoding="utf-8")


def write_decks(decks: list[Deck], folder: Path) -> None:
    _copy_static(folder / "static")
    for deck in decks:
        _write_deck(deck, folder)


def write_index(decks: list[Deck], folder: Path) -> None:
    plans = [plan_of(deck.lesson) for deck in decks]
    html = TEMPLATES.get_template("decks.html").render(decks=zip(decks, plans, strict=True))
    (folder / "index.html").write_text(html, encoding="utf-8")
