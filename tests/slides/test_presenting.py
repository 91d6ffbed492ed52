"""A deck opened from its folder: keys, movable figures, the speaker view and paper."""

import socket
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tools.slides.looking import legibility_faults, open_deck

FIGURE_THEN_QUIZ = '@figure movable at="2, a"\n> নাড়ুন।\n## প্রশ্ন\n@quiz "কোনটি সরল"'
FIGURE, QUIZ = 3, 4


@pytest.fixture
def page(course, browser):
    course.add(FIGURE_THEN_QUIZ, notes="Discuss.")
    course.build()
    troubles = []
    with open_deck(browser, course.page, troubles) as page:
        yield page
    assert troubles == []


@pytest.fixture
def closed_port():
    """Held by the test, and not listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def slide_number(page):
    return page.evaluate("Reveal.getIndices().h")


def test_a_quiz_marks_nothing_until_the_click(page):
    page.evaluate(f"Reveal.slide({QUIZ})")
    grounds = "items => new Set(items.map(item => getComputedStyle(item).background)).size"
    expect(page.locator(".verdict")).to_be_hidden()
    assert page.locator(".quiz li").evaluate_all(grounds) == 1
    page.keyboard.press("Space")
    expect(page.locator(".verdict")).to_be_visible()
    assert page.locator(".quiz li").evaluate_all(grounds) == 2


def test_arrows_move_a_slider_and_a_remote_still_turns_the_slide(page):
    page.evaluate("showSlide", FIGURE)
    bar = page.locator(".drawing .mark-rect path").first
    before = bar.bounding_box()["width"]
    expect(page.locator("output")).to_have_text("লাভ ২৩।")
    page.get_by_role("slider").click()
    page.keyboard.press("ArrowRight")
    page.get_by_role("radio").last.click()
    expect(page.locator("output")).to_have_text("লাভ ৩৫।")
    assert bar.bounding_box()["width"] == pytest.approx(before * 35 / 23, rel=0.02)
    assert slide_number(page) == FIGURE
    page.keyboard.press("PageDown")
    assert slide_number(page) == QUIZ


def test_the_speaker_view_shows_bengali_notes_and_drives_the_projector(page):
    page.evaluate("showSlide", FIGURE)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    with opened.value as speaker:
        expect(speaker.locator(".speaker-controls-notes")).to_contain_text("নাড়ুন", timeout=30_000)
        expect(speaker.locator(".speaker-controls-notes h4")).to_have_text("বক্তার নোট")
        preview = speaker.frame_locator("#current-slide iframe")
        preview.get_by_role("radio").last.click()
        expect(page.locator("output")).to_have_text("লাভ ২৪।")
        page.get_by_role("slider").press("Home")
        expect(preview.locator("output")).to_have_text("লাভ ১৩।")
        speaker.locator(".speaker-controls-notes h4").click()
        speaker.keyboard.press("PageDown")
        page.wait_for_function(f"Reveal.getIndices().h === {QUIZ}")


def test_the_question_mark_lists_the_keys(page):
    page.keyboard.press("?")
    expect(page.locator("#help")).to_be_visible()


@pytest.mark.parametrize("with_notes", [False, True])
def test_paper_has_one_slide_a_page_with_the_answers(page, with_notes):
    if with_notes:
        page.evaluate("window.print = () => {}; null")
        page.get_by_role("button", name="নোটসহ ছাপুন").click()
    page.emulate_media(media="print")
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.locator(".explorable img")).to_be_visible()
    expect(page.locator(".explorable .controls")).to_be_hidden()
    pages = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    texts = [sheet.extract_text() for sheet in pages]
    assert ["0.947" in text for text in texts] == [False, False, True, False, False]
    assert "gain" in texts[FIGURE] and ("Discuss" in texts[QUIZ]) == with_notes
    assert all((sheet.mediabox.height > sheet.mediabox.width) == with_notes for sheet in pages)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("@pause\n" + "- কথা\n" * 10, "বাইরে চলে গেছে"),
        ("|" + " Chattogram |" * 9 + "\n" + "|---" * 9 + "|", "বাইরে চলে গেছে"),
        ("<small><small>ছোট</small></small>", "লেখা মাত্র"),
        ("@plot panels", "লেখা মাত্র"),
        ("@figure movable\n" + "- কথা\n" * 4, "লেখা মাত্র"),
        ('<p class="nowrap">' + "কথা " * 40 + "</p>", "কাটা পড়েছে"),
        ('<p class="lifted">কথা</p>', "ওপর"),
        ("কথা\n> বলুন।\n## " + "লম্বা শিরোনাম " * 14 + "\nকথা", "লাইনের"),
        ('<img src="http://127.0.0.1:{port}/a.png">', "http://127.0.0.1"),
        ('<img src="data:," onerror="missing()">', "missing is not defined"),
    ],
    ids=range(10),
)
def test_the_measuring_can_fail(course, browser, closed_port, body, message):
    course.add(body.replace("{port}", str(closed_port)))
    deck = course.build()
    style = ".nowrap { overflow: hidden; white-space: nowrap !important } .lifted { translate: 0 320px }"
    course.edit(course.page, "</head>", f"<style>{style}</style></head>")
    faults = legibility_faults(browser, deck, course.page.parent)
    assert any(message in fault.message for fault in faults), faults
