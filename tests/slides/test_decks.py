"""The course's own decks: one for each lesson, of the agreed form, and legible throughout."""

import pytest
from bs4 import BeautifulSoup

from tools import ROOT
from tools.lessons import taught_lessons
from tools.slides.checks import read_decks
from tools.slides.looking import legibility_faults
from tools.slides.pages import write_decks, write_index

LESSONS = taught_lessons(ROOT)


@pytest.fixture(scope="module", params=LESSONS, ids=lambda lesson: lesson.key)
def deck(request):
    """Fails for a lesson without a deck, a broken selection, or an answer ahead of its guess."""
    decks, faults = read_decks([request.param])
    assert [fault.describe(ROOT) for fault in faults] == []
    return decks[0]


@pytest.fixture(scope="module")
def folder(deck, tmp_path_factory):
    folder = tmp_path_factory.mktemp(deck.name)
    write_decks([deck], folder)
    write_index([deck], folder)
    return folder


def test_a_deck_opens_with_the_question_and_closes_with_quizzes_and_the_assignment(deck):
    kinds = [[pull.kind for pull in slide.shown] for slide in deck.slides]
    assert 18 <= len(kinds) <= 40
    assert any("question" in slide for slide in kinds[:5])
    assert any("rule" in slide for slide in kinds)
    assert sum("quiz" in slide for slide in kinds[-5:]) >= 2
    assert any("assignment" in slide for slide in kinds[-2:])  # a farewell may follow


def test_the_folder_holds_all_that_its_pages_name(deck, folder):
    for name in ("index", deck.name):
        page = BeautifulSoup((folder / f"{name}.html").read_text(encoding="utf-8"), "html.parser")
        addresses = [tag.get("href") or tag["src"] for tag in page.select("[href], [src]")]
        files = [address for address in addresses if not address.startswith("data:")]
        assert files and all((folder / file).is_file() for file in files)


def test_every_slide_is_legible_on_both_screens(deck, folder, browser):
    assert [fault.describe(ROOT) for fault in legibility_faults(browser, deck, folder)] == []
