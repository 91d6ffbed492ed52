"""The papers and keys: what they hold, and how they print."""

import re
from dataclasses import replace
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from pypdf import PdfReader

from instructor.exams.numerals import prose
from instructor.exams.question import Choice, Code, Number, Step, Table
from instructor.exams.rendering import FONT_FOLDER, exam_files, paper_code
from tests.exams.shown import value_of

PAGE_HEIGHT = (297 - 16 - 14) / 25.4 * 96  # A4 within the margins, in CSS pixels


def as_printed(text):
    pieces = prose(text).split("`")
    return "".join(piece if n % 2 else piece.replace("**", "") for n, piece in enumerate(pieces))


def questions_in(page):
    return BeautifulSoup(page, "html.parser").select(".question")


def with_another_key(part):
    if isinstance(part, Choice):
        options = [option._replace(why="?") for option in part.options]
        return replace(part, options=options, answer=options[part.position - 1].claim, working="?")
    steps = [Step(part.marks, "?")]
    if isinstance(part, Number):
        return replace(part, value=part.value + 7, steps=steps, slips=(), tolerance=3)
    return replace(part, sample="?", steps=steps)


def test_changing_every_answer_changes_no_byte_that_students_get(papers, heading, files):
    def rekeyed(item):
        parts = [with_another_key(part) for part in item.question.parts]
        return item._replace(question=replace(item.question, parts=parts))

    others = [paper._replace(items=list(map(rekeyed, paper.items))) for paper in papers]
    same = {name for name, text in exam_files(others, heading).items() if text == files[name]}
    assert same == {"paper_A.html", "paper_B.html"}


def test_the_paper_prints_what_the_oracles_were_shown(papers, files):
    for paper in papers:
        sections = questions_in(files[f"paper_{paper.letter}.html"])
        for (_, question), section in zip(paper.items, sections, strict=True):
            blocks = section.find_all(
                ["p", "table", "pre"], class_=lambda name: name != "end", recursive=False
            )
            for block, element in zip(question.scene, blocks, strict=True):
                if isinstance(block, Table):
                    cells = [cell for row in [block.header, *block.rows] for cell in row]
                    bare = [re.sub(r"`|\*\*", "", cell) for cell in cells]
                    printed = [cell.text.replace("−", "-") for cell in element(["th", "td"])]
                    assert printed == [cell.replace("−", "-") for cell in bare]
                elif isinstance(block, Code):
                    numbers = [value_of(small.extract().text.strip()) for small in element("small")]
                    assert element.text.split("\n") == block.lines
                    assert numbers == [n + 1 for n in range(len(block.lines)) if block.numbered]
                else:
                    assert element.text == as_printed(block)
            for part, element in zip(question.parts, section.select(".part"), strict=True):
                assert element.p.text == as_printed(part.prompt)
                options = [as_printed(option.text) for option in getattr(part, "options", [])]
                assert [li.contents[1].text for li in element("li")] == options


@pytest.mark.parametrize("letter", "AB")
def test_the_key_answers_its_own_paper_and_the_marks_add_up(papers, files, letter):
    paper = papers["AB".index(letter)]
    asked, keyed = (
        [
            part
            for section in questions_in(files[f"{page}_{letter}.html"])
            for part in section.select(".part")
        ]
        for page in ("paper", "key")
    )
    parts = [part for item in paper.items for part in item.question.parts]
    for part, question, key in zip(parts, asked, keyed, strict=True):
        answer, marks = key.select_one(".answer b").text, question.select_one(".marks").text
        if isinstance(part, Choice):
            right = next(option.text for option in part.options if option.claim == part.answer)
            bubbles = {li.contents[1].text: li.contents[0].text for li in question("li")}
            assert answer == f"উত্তর: {bubbles[as_printed(right)]}) {as_printed(right)}"
        else:
            assert sum(value_of(step.text[1:-1]) for step in key.select(".step")) == value_of(marks)
        if isinstance(part, Number):
            given = value_of(re.match(r"উত্তর: ([−০-৯.]+)", answer)[1])
            assert given == pytest.approx(part.value, abs=0.501 * 10**-part.places)
    assert sum(value_of(part.select_one(".marks").text) for part in asked) == paper.marks


def test_the_pages_need_nothing_from_outside_and_the_title_stays_text(files, heading):
    pages = [text for name, text in files.items() if name.endswith(".html")]
    fonts = [TTFont(path).getBestCmap() for path in FONT_FOLDER.glob("*.woff2")]
    for page in pages:
        soup = BeautifulSoup(page, "html.parser")
        assert soup.h1.text.startswith(heading.title)
        assert not soup.select("[src], [href], script")
        assert set(re.findall(r"url\((\w*)", page)) == {"data"}
        letters = {letter for letter in soup.body.text if letter > "ÿ"}  # any font has the rest
        assert {letter for letter in letters if not any(ord(letter) in f for f in fonts)} == set()


MEASURE = """() => [...document.querySelectorAll(".question")].map(question => ({
    height: question.offsetHeight,
    spill: question.scrollWidth - question.clientWidth,
    kept: getComputedStyle(question).breakInside,
    wrapped: [...question.querySelectorAll("pre")].some(pre =>
        pre.clientHeight / parseFloat(getComputedStyle(pre).lineHeight)
        > pre.textContent.split("\\n").length + 1.2),
}))"""


@pytest.mark.parametrize("name", ["paper_A", "paper_B", "key_A", "key_B"])
def test_every_question_fits_on_one_page(browser, papers, files, name):
    with browser.new_page() as page:
        page.emulate_media(media="print")
        page.set_content(files[f"{name}.html"])
        page.evaluate("document.fonts.ready")
        measured = page.evaluate(MEASURE)
    items = papers["AB".index(name[-1])].items
    assert {
        item.pattern.name: box
        for item, box in zip(items, measured, strict=True)
        if box["height"] > PAGE_HEIGHT or box["spill"] or box["wrapped"] or box["kept"] != "avoid"
    } == {}


@pytest.mark.chromium_only
def test_every_printed_page_is_a4_and_names_its_set_and_number(browser, papers, heading):
    short = [paper._replace(items=paper.items[:8]) for paper in papers]
    with browser.new_page() as page:
        page.set_content(exam_files(short, heading)["paper_B.html"])
        page.evaluate("document.fonts.ready")
        sheets = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert len(sheets) > 2
    for number, sheet in enumerate(sheets, 1):
        text = sheet.extract_text()
        assert [round(float(side) * 25.4 / 72) for side in sheet.mediabox[2:]] == [210, 297]
        assert paper_code(short) in text and re.search(r"\bB\b", text)
        assert re.search(rf"{prose(number)}\s*/\s*{prose(len(sheets))}", text)
