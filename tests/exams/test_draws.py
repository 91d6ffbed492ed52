"""The dice, and how numbers are printed."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from instructor.exams.dice import Dice, require
from instructor.exams.numerals import fixed, grouped, plain, prose, signed
from instructor.exams.pattern import Kind, Pattern
from instructor.exams.patterns.diagnosis import Variants, find_the_fault
from instructor.exams.question import Question, Table
from instructor.exams.scenes import listed, of


def test_the_dice_fall_the_same_on_every_python():
    dice = Dice("ইলিশ", 50)
    assert (dice.integers(4, 0, 999), dice.shuffled("abcde")) == (
        [723, 118, 784, 974],
        ["a", "b", "c", "d", "e"],
    )


@given(st.text(), st.integers(-50, 50), st.integers(0, 40), st.integers(1, 7))
def test_an_integer_lies_on_its_steps(key, low, width, step):
    assert Dice(key).integer(low, low + width, step) in range(low, low + width + 1, step)


def test_every_order_is_about_as_likely():
    counts = Counter("".join(Dice(seed).shuffled("abc")) for seed in range(1200))
    assert len(counts) == 6 and all(150 < count < 250 for count in counts.values())


def test_a_set_is_refused_because_its_order_is_not_fixed():
    with pytest.raises(TypeError, match="sort it"):
        Dice(1).pick({"a", "b"})


def test_a_case_that_is_hard_to_draw_is_no_rarer():
    def write(dice):
        case = dice.case(["easy", "hard"])
        require(case == "easy" or dice.chance(0.05))
        return Question([case], [])

    pattern = Pattern(write, Kind.HAND, marks=1, section="")
    cases = Counter(pattern.draw_twins(Dice(seed))[0].scene[0] for seed in range(200))
    assert 80 < cases["hard"] < 120


@given(st.integers(0, 10**6))
def test_a_half_is_rounded_up_whatever_the_float_holds(hundredths):
    half_above = (10 * hundredths + 5) / 1000
    assert Fraction(fixed(half_above, 2)) == Fraction(hundredths + 1, 100)


def test_numbers_are_written_as_the_book_writes_them():
    assert [fixed(-0.004, 2), fixed(2.5), fixed(Fraction(2, 3), 2)] == ["0.00", "3", "0.67"]
    assert [plain(100), plain(2.50), signed(0), signed(1.25, 1)] == ["100", "2.5", "0", "+1.3"]
    assert [grouped(n) for n in (999, 120_000, -12_345_678)] == ["999", "1,20,000", "-1,23,45,678"]
    assert [of("খুলনা"), of("সিলেট"), listed([1]), listed("abc")] == [
        "খুলনার",
        "সিলেটের",
        "1",
        "a, b আর c",
    ]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("8টি সারি, গড় -0.5", "৮টি সারি, গড় −০.৫"),
        ("F1 আর `max_depth=3`, fold 2-এ", "F1 আর `max_depth=3`, fold ২-এ"),
        ("(-3) থেকে 10-12", "(−৩) থেকে ১০-১২"),
        ("max(0,-2) আর 4×-3", "max(০,−২) আর ৪×−৩"),
    ],
)
def test_prose_gets_bengali_digits_and_code_keeps_its_own(typed, printed):
    assert prose(typed) == printed


def test_a_table_keeps_ascii_digits_except_among_bengali_words():
    assert Table(["fold 1", "3 মাস"], [[8, "0.50"]]).header == ["fold 1", "৩ মাস"]


@given(st.integers())
def test_the_key_cures_a_fault_with_the_plainest_spelling(seed):
    lines = {name: Variants([f"{name} = 1", f"{name} = --1"], {f"{name} = 2": ""}) for name in "ab"}
    where, why = find_the_fault(Dice(seed), "", "{a}\n{b}", lines).parts
    plainest = f"`{'ab'[where.answer - 1]} = 1`"
    assert plainest in where.working and plainest in why.sample
