"""The Moodle XML, read along the paths that Moodle's importer reads. No Moodle is run."""

import re
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from instructor.exams.dice import Dice
from instructor.exams.paper import Item, Paper
from instructor.exams.question import Choice, Code, Number, Option, Question, Slip, Step, Written
from instructor.exams.rendering import render
from instructor.exams.syllabus import lessons, patterns_of
from tests.exams.checks import SEEDS

TYPES = {Choice: "multichoice", Number: "numerical", Written: "essay"}


def questions_in(xml):
    quiz = ElementTree.fromstring(xml.encode())
    return [question for question in quiz if question.get("type") != "category"]


def html_of(element, path):
    return BeautifulSoup(element.findtext(f"{path}/text"), "html.parser")


def answer_to(question, typed):
    """As Moodle grades a number: by the first answer whose tolerance holds it."""
    for answer in question.iter("answer"):
        if (
            abs(typed - float(answer.findtext("text")))
            <= float(answer.findtext("tolerance")) + 1e-12
        ):
            return answer
    return None


def grade(question, typed):
    answer = answer_to(question, typed)
    return 0 if answer is None else int(answer.get("fraction"))


@pytest.fixture(scope="module")
def pairs(papers, files):
    parts = [part for paper in papers for item in paper.items for part in item.question.parts]
    return list(zip(parts, questions_in(files["moodle.xml"]), strict=True))


def test_each_set_is_a_category_of_questions_that_add_up_to_the_total(papers, files):
    assert files["moodle.xml"].startswith('<?xml version="1.0" encoding="UTF-8"?>\n<quiz>')
    totals = {}
    for question in ElementTree.fromstring(files["moodle.xml"].encode()):
        if question.get("type") == "category":
            context, top, _, category = question.findtext("category/text").split("/")
            assert (context, top) == ("$course$", "top")
        else:
            totals[category] = totals.get(category, 0) + int(question.findtext("defaultgrade"))
    assert totals == {f"সেট {paper.letter}": paper.marks for paper in papers}


def test_every_part_has_its_type_its_feedback_and_a_name_that_sorts_in_order(pairs):
    names = [question.findtext("name/text") for _, question in pairs]
    assert names == sorted(set(names))
    for part, question in pairs:
        assert question.get("type") == TYPES[type(part)]
        assert "বইয়ে:" in html_of(question, "generalfeedback").text
        if isinstance(part, Written):
            assert len(html_of(question, "graderinfo")("li")) == len(part.steps)


def test_only_the_right_option_earns_marks(pairs):
    for part, question in pairs:
        if isinstance(part, Choice):
            right = [100 * (option.claim == part.answer) for option in part.options]
            assert [int(answer.get("fraction")) for answer in question.iter("answer")] == right
            assert question.findtext("single") == "true"


def test_a_number_earns_marks_rounded_or_exact_and_a_slip_does_not(pairs):
    for part, question in pairs:
        if isinstance(part, Number):
            assert grade(question, float(part.printed)) == grade(question, part.value) == 100
            assert grade(question, float(part.printed) + part.leeway + 10**-part.places) == 0
            assert not any(grade(question, slip.value) for slip in part.slips)


def xml_of(items, heading):
    return render("moodle.xml", papers=[Paper("A", items)], heading=heading, code="0")


def test_slips_that_lead_to_one_number_share_its_feedback(heading):
    slips = [Slip(3, "যোগ।"), Slip(3, "গুণ।"), Slip(3.1, "ভাগ।"), Slip(9, "বিয়োগ।")]
    part = Number("?", value=5, places=1, steps=[Step(1, "")], slips=slips)
    item = Item(patterns_of(["03"])[0], Question([], [part]))
    [question] = questions_in(xml_of([item], heading))
    assert html_of(answer_to(question, 3.1), "feedback").text.endswith("যোগ। অথবা গুণ। অথবা ভাগ।")
    assert html_of(answer_to(question, 9), "feedback").text == "সম্ভাব্য ভুল: বিয়োগ।"


def test_code_arrives_as_it_was_written(heading):
    awkward = 'if a[b[0]]> 1 and c < 2 & 3:\n    d = {1: "<b>"}  # len(y) **2'
    options = [Option(n, f"`x[y[{n}]]> len(y)`") for n in range(3)]
    parts = [
        Choice("?", marks=1, options=options, answer=0, working=""),
        Written("?", sample="", steps=[Step(1, "")]),
    ]
    item = Item(patterns_of(["03"])[0], Question([Code(awkward, numbered=False)], parts))
    choice, essay = questions_in(xml_of([item], heading))
    assert html_of(choice, "questiontext").pre.text == awkward
    assert html_of(essay, "questiontext").pre.text == awkward
    assert html_of(choice, "answer").select_one("span.nolink").text == "x[y[0]]> len(y)"


def test_the_file_is_well_formed_on_every_seed(heading):
    patterns = patterns_of(lessons())
    for seed in range(SEEDS):
        dice = Dice(seed)
        items = [Item(p, p.draw_twins(dice)[0]) for p in dice.sample(patterns, 4)]
        xml = xml_of(items, heading)
        assert len(questions_in(xml)) == sum(len(item.question.parts) for item in items)
        assert all(re.fullmatch(r"[\d.]+", text) for text in re.findall("<tolerance>(.*)<", xml))
