"""Every pattern, in both sets, over 200 seeds. One lesson: pytest FILE -k lesson_03"""

import re
from importlib import import_module

import pytest
import sklearn

from instructor.exams.question import Written
from instructor.exams.syllabus import lessons, patterns_of
from tests.exams import checks
from tools.editing.wording_check import wording_faults


@pytest.fixture(scope="module", params=patterns_of(lessons()), ids=lambda p: f"lesson_{p.name}")
def pattern(request):
    return request.param


@pytest.fixture(scope="module")
def twins(pattern):
    return checks.draw_twins(pattern)


@pytest.fixture(scope="module")
def questions(twins):
    return [question for pair in twins for question in pair]


def test_an_oracle_finds_one_right_option_and_the_keys_numbers(pattern, questions):
    oracles = import_module(f"tests.exams.oracles.{pattern.write.__module__.rpartition('.')[2]}")
    oracle = getattr(oracles, pattern.write.__name__)
    with sklearn.config_context(skip_parameter_validation=True):
        for question in questions:
            assert list(checks.disagreements(question, oracle)) == []


def test_the_question_is_well_formed(pattern, questions):
    for question in questions:
        assert list(checks.faults_of_form(question, pattern.marks)) == []
    texts = {text for question in questions[:20] for text in checks.texts_of(question)}
    assert [message for text in texts for _, message in wording_faults(text)] == []


def test_neither_habit_nor_memory_finds_the_answer(questions):
    assert any(not isinstance(part, Written) and part.varies for part in questions[0].parts)
    for index, versions in enumerate(zip(*(q.parts for q in questions), strict=True)):
        assert list(checks.giveaways(versions)) == [], f"part {index + 1}"


def test_a_neighbours_answers_are_wrong(twins):
    for first, second in twins:
        assert list(checks.copyable_answers(first, second)) == []


def test_the_key_points_to_a_section_of_the_main_path(pattern):
    text = lessons()[pattern.lesson].text.read_text(encoding="utf-8")
    main_path = text.partition("\n## আরও গভীরে")[0]
    assert pattern.section in re.findall(r"^###? (.+)", main_path, re.MULTILINE)
