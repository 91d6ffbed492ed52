"""Choosing the lessons, meeting the total, and the two sets."""

import unicodedata
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from instructor.exams.dice import Dice
from instructor.exams.paper import draw_papers, usual_total
from instructor.exams.pattern import Kind
from instructor.exams.rendering import paper_code
from instructor.exams.selection import choose_patterns, clashes, possible_totals
from instructor.exams.syllabus import lessons, patterns_of, read_lessons, without
from instructor.grader.command_line import UsageError
from tests.exams.checks import SEEDS, copyable_answers
from tools import ROOT
from tools.lessons import find_lessons

EVERY_PATTERN = patterns_of(lessons())
INSIDE = [f"inside_{number}" for number in range(1, 6)]


@pytest.mark.parametrize("key", [lesson.key for lesson in find_lessons(ROOT) if lesson.is_chapter])
def test_every_lesson_has_a_pattern_of_every_kind(key):
    assert {pattern.kind for pattern in patterns_of([key])} == set(Kind)


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        (["1-3"], ["01", "02", "03"]),
        (["8", "3", "5", "3"], ["03", "05", "08"]),
        (["1,2"], ["01", "02"]),
        (["1,", "02;", "13"], ["01", "02", "13"]),
        (["৯", "–", "১১"], ["09", "10", "11"]),
        (["1..2"], ["01", "02"]),
        (["1", "Inside"], [*INSIDE, "01"]),
        (["inside", "2"], [*INSIDE, "02"]),
        (["inside_2"], ["inside_2"]),
        (["inside2-3", "inside/5"], ["inside_2", "inside_3", "inside_5"]),
        (["inside_1-inside_2"], INSIDE[:2]),
        (["পাঠ", "২"], ["inside_2"]),
        (["03_honest_comparison", "2_tree"], ["inside_2", "03"]),
    ],
)
def test_lessons_are_read_as_people_type_them(typed, keys):
    assert read_lessons(typed) == keys


@pytest.mark.parametrize("typed", ["0", "14", "12-14", "6-1", "inside_6", "forest", "1-", "1.5"])
def test_an_unknown_lesson_is_named(typed):
    with pytest.raises(UsageError, match=f"«{typed}»"):
        read_lessons(["3", typed])


@given(st.text())
def test_any_text_gives_lessons_or_a_usage_error(typed):
    try:
        assert set(read_lessons([typed])) <= set(lessons())
    except UsageError as error:
        assert "--lessons" in str(error)


@given(st.lists(st.sampled_from(list(lessons())), min_size=1, max_size=2, unique=True), st.text())
def test_a_total_is_met_exactly_if_any_choice_of_patterns_meets_it(keys, seed):
    patterns = patterns_of(keys)
    marks = [pattern.marks for pattern in patterns]
    sums = {sum(some) for size in range(len(marks)) for some in combinations(marks, size + 1)}
    for total in range(1, sum(marks) + 2):
        if total in sums:
            chosen = choose_patterns(patterns, total, Dice(seed))
            assert sum(pattern.marks for pattern in chosen) == total
            assert len(set(chosen)) == len(chosen)
        else:
            with pytest.raises(UsageError, match="পূর্ণমান হতে পারে"):
                choose_patterns(patterns, total, Dice(seed))


def test_a_refusal_gives_the_range_and_its_gaps():
    patterns = [pattern for pattern in EVERY_PATTERN if pattern.marks == 3][:3]
    with pytest.raises(UsageError, match="৩ থেকে ৯, তবে ৪, ৫, ৭ বা ৮ নয়"):
        choose_patterns(patterns, 7, Dice(1))


@pytest.mark.parametrize(("typed", "marks"), [("all", 50), ("all", 100), ("1-6", 30), ("1-3", 20)])
def test_the_questions_are_spread_over_lessons_and_kinds(typed, marks):
    keys, used = read_lessons([typed]), set()
    patterns = patterns_of(keys)
    for seed in range(SEEDS):
        chosen = choose_patterns(patterns, marks, Dice(seed))
        assert sum(pattern.marks for pattern in chosen) == marks
        by_lesson = [sum(pattern.lesson == key for pattern in chosen) for key in keys]
        by_kind = Counter(pattern.kind for pattern in chosen)
        assert max(by_lesson) - min(by_lesson) <= 1
        assert len(by_kind) == len(Kind) and max(by_kind.values()) - min(by_kind.values()) <= 1
        assert clashes(chosen) == []
        used.update(chosen)
    assert used == set(patterns)


def test_a_question_that_reveals_another_joins_it_only_if_the_total_needs_both():
    assert {name for p in EVERY_PATTERN for name in p.reveals} <= {p.name for p in EVERY_PATTERN}
    patterns = patterns_of(["10"])
    sizes = range(len(patterns))
    free = [some for size in sizes for some in combinations(patterns, size) if not clashes(some)]
    free_totals = {sum(pattern.marks for pattern in some) for some in free}
    assert max(free_totals) < max(possible_totals(patterns))
    for total in possible_totals(patterns):
        for seed in range(20):
            chosen = choose_patterns(patterns, total, Dice(seed))
            assert bool(clashes(chosen)) == (total not in free_totals)


@pytest.mark.parametrize("marks", [8, 11, 20, 50])
def test_the_sets_share_their_patterns_but_no_place_or_answer(marks):
    for seed in range(10):
        first, second = draw_papers(str(seed), EVERY_PATTERN, marks)
        assert first.marks == second.marks == marks
        assert all(a.pattern != b.pattern for a, b in zip(first.items, second.items, strict=True))
        twins = dict(second.items)
        assert [said for p, q in first.items for said in copyable_answers(q, twins[p])] == []


def code_of(seed, marks=10):
    return paper_code(draw_papers(seed, patterns_of(["01", "03"]), marks))


def test_a_seed_is_the_same_however_it_was_typed():
    assert code_of("২০২৭ নৌকা") == code_of(unicodedata.normalize("NFD", " 2027  নৌকা "))
    assert len({code_of(seed) for seed in ["7", "07", "seven", "Seven", "-7", "\udcff"]}) == 6
    with pytest.raises(UsageError, match="--seed"):
        code_of(" ")


def test_a_seed_used_for_a_second_exam_repeats_no_question():
    patterns = patterns_of(["03"])
    every = max(possible_totals(patterns))
    midterm, final = (draw_papers("same", patterns, marks)[0] for marks in (every - 3, every))
    openings = [{item.question.scene[0] for item in paper.items} for paper in (midterm, final)]
    assert not openings[0] & openings[1]


def test_the_usual_total_shrinks_to_what_the_lessons_hold():
    few = patterns_of(["03"])
    assert (usual_total(EVERY_PATTERN), usual_total(few)) == (50, sum(p.marks for p in few))


def test_a_skipped_pattern_is_left_out_and_a_misspelt_one_is_named():
    patterns = patterns_of(["03"])
    names = [pattern.name for pattern in patterns]
    assert without(patterns, names[:1]) == patterns[1:]
    with pytest.raises(UsageError, match="«03_pick»"):
        without(patterns, ["03_pick"])
    with pytest.raises(UsageError, match="সব ছাঁচই"):
        without(patterns, names)
