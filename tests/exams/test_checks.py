"""The checks of the patterns can fail: each is shown a pattern that is broken on purpose."""

from dataclasses import replace

import pytest

from instructor.exams.dice import Dice, require
from instructor.exams.pattern import Kind, Pattern
from instructor.exams.patterns import chapter_03
from instructor.exams.question import Choice, Code, Number, Option, Question, Slip, Step, Table
from tests.exams import checks
from tests.exams.oracles import chapter_03 as oracles
from tests.exams.shown import clear_best

MODELS = ["logistic", "forest", "hist GBM"]


def as_pattern(write):
    return Pattern(write, Kind.TABLE, marks=1, section="")


def questions_of(pattern):
    return [question for pair in checks.draw_twins(pattern) for question in pair]


def complaints(pattern, oracle):
    return [said for q in questions_of(pattern) for said in checks.disagreements(q, oracle)]


def best_model(means, options=MODELS):
    table = Table(["model", "AUC"], [[name, round(mean)] for name, mean in means.items()])
    choice = Choice(
        "Which is best?",
        marks=1,
        options=[Option(name, name) for name in options],
        answer=max(options, key=means.get),
        working="",
    )
    return Question([table], [choice])


def top_of_the_table(shown):
    means = shown.table.by_name("AUC")
    return [lambda option: means[option.text] == max(means.values())]


def test_a_sound_pattern_draws_no_complaint():
    sound = as_pattern(
        lambda dice: best_model(dict(zip(MODELS, dice.sample(range(70, 90), 3), strict=True)))
    )
    assert complaints(sound, top_of_the_table) == []


def test_two_right_options_are_found_when_rounding_makes_a_tie():
    rounded = as_pattern(lambda dice: best_model({m: dice.integer(700, 900) / 10 for m in MODELS}))
    found = complaints(rounded, top_of_the_table)
    assert any(said.startswith("2 right options") for said in found)
    assert len(found) < checks.SEEDS / 2, "the fault shows on a few seeds only"
    with pytest.raises(AssertionError, match="near tie"):
        complaints(rounded, lambda shown: [clear_best(shown.table.by_name("AUC"), by=1)])


def test_no_right_option_is_found_when_the_best_is_not_offered():
    def write(dice):
        return best_model(dict(zip([*MODELS, "MLP"], dice.sample(range(70, 90), 4), strict=True)))

    found = complaints(as_pattern(write), top_of_the_table)
    assert found and all(said.startswith("0 right options") for said in found)


def test_a_key_that_follows_a_misconception_is_found():
    """The real pattern, marked as if each model's own standard error were its margin."""
    found = []
    for question in questions_of(chapter_03.pick_by_the_rule)[:30]:
        rows = {name: cells for name, *cells in question.scene[1].rows}
        top = max(float(mean) for mean, _ in rows.values())
        lenient = next(
            name
            for name in chapter_03.FAMILIES
            if float(rows[name][0]) == top or top - float(rows[name][0]) <= float(rows[name][1])
        )
        parts = [question.parts[0], replace(question.parts[1], answer=lenient)]
        found += checks.disagreements(replace(question, parts=parts), oracles.pick_by_the_rule)
    assert found and all(said.startswith("the key has") for said in found)


def test_a_number_from_the_naive_formula_is_found():
    question, _ = chapter_03.corrected_interval.draw_twins(Dice("any"))
    error, verdict = question.parts
    naive = replace(question, parts=[replace(error, value=error.slips[0].value), verdict])
    (said,) = checks.disagreements(naive, oracles.corrected_interval)
    assert said.startswith("the key has")


def choice(texts, right, **settings):
    options = [Option(text, text) for text in texts]
    return Choice("?", marks=1, options=options, answer=right, working="", **settings)


def hedged(dice):
    texts = dice.sample("abcdefgh", 4)
    texts[0] += ", though one cannot be sure"
    return choice(texts, texts[0])


def last_line(dice):
    texts = sorted(dice.sample("abcdefgh", 4))
    return choice(texts, texts[-1], in_order=True, varies=False)


def middle_number(dice):
    value = dice.integer(20, 80)
    return choice([str(value + step) for step in (-5, 0, 5)], str(value))


def right_whenever_offered(dice):
    right = dice.pick("abc")
    return choice([right, "x", "y", "z"], right)


def mostly_zero(dice):
    return Number("?", value=dice.integer(1, 9) * dice.chance(0.2), steps=[Step(1, "")])


@pytest.mark.parametrize(
    ("part", "said"),
    [
        (hedged, "the longest"),
        (last_line, "option 4"),
        (middle_number, "number 2 by size"),
        (right_whenever_offered, "is right"),
        (mostly_zero, "'0' is right"),
    ],
)
def test_an_answer_that_needs_no_reading_is_found(part, said):
    pairs = checks.draw_twins(as_pattern(lambda dice: Question([], [part(dice)])))
    assert said in " ".join(checks.giveaways([first.parts[0] for first, _ in pairs]))


@pytest.mark.parametrize(
    ("scene", "part", "said"),
    [
        ([], choice(["1", "১", "2"], "2"), "options repeat"),
        ([], choice(["0.71", "0.72", "0.80"], "0.80"), "rounding could turn"),
        ([], choice("ab", "a"), "2 options"),
        ([], Number("?", value=1, steps=[Step(2, "")]), "do not add up"),
        ([f"গড় {0.1 + 0.2}"], choice("abc", "a"), "unfinished"),
        ([Code("x" * 90)], choice("abc", "a"), "too wide"),
        ([Table("ab", ["a"])], choice("abc", "a"), "ragged"),
    ],
)
def test_a_fault_of_form_is_found(scene, part, said):
    assert said in " ".join(checks.faults_of_form(Question(scene, [part]), marks=1))


def test_a_set_that_repeats_the_other_is_found():
    question, _ = chapter_03.corrected_interval.draw_twins(Dice("any"))
    assert len(list(checks.copyable_answers(question, question))) == len(question.parts)


def test_a_draw_in_which_a_mistake_earns_the_marks_is_thrown_away():
    def write(dice):
        a, b = dice.integers(2, 1, 4)
        slips = [Slip(a + b, "added")]
        return Question([f"{a} {b}"], [Number("?", value=a * b, steps=[Step(1, "")], slips=slips)])

    scenes = {question.scene[0] for question in questions_of(as_pattern(write))}
    assert len(scenes) == 15 and "2 2" not in scenes


@pytest.mark.parametrize(
    ("write", "said"),
    [
        (lambda dice: require(False), "no draw meets"),
        (lambda dice: Question([], [choice("abc", "a")]), "hardly varies"),
    ],
)
def test_a_pattern_that_cannot_be_drawn_says_so(write, said):
    with pytest.raises(RuntimeError, match=said):
        as_pattern(write).draw_twins(Dice("any"))
