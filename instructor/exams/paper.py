"""Draw the two sets of an exam from a seed."""

import unicodedata
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from instructor.exams.dice import Dice
from instructor.exams.numerals import TO_ASCII
from instructor.exams.pattern import Pattern
from instructor.exams.question import Question
from instructor.exams.selection import choose_patterns, possible_totals
from instructor.grader.command_line import UsageError

USUAL_MARKS = 50


class Item(NamedTuple):
    pattern: Pattern
    question: Question


class Paper(NamedTuple):
    letter: str
    items: list[Item]

    @property
    def marks(self) -> int:
        return sum(item.pattern.marks for item in self.items)


def tidy_seed(seed: str) -> str:
    """The same seed, however a keyboard composed it or spaced it."""
    tidy = " ".join(unicodedata.normalize("NFC", seed).translate(TO_ASCII).split())
    if not tidy:
        raise UsageError("--seed ফাঁকা। এমন একটি লেখা বা সংখ্যা দিন, যা শুধু আপনি জানেন।")
    return tidy


def usual_total(patterns: Sequence[Pattern]) -> int:
    return max(total for total in possible_totals(patterns) if total <= USUAL_MARKS)


def usual_minutes(marks: int) -> int:
    """Three hours for a hundred marks, rounded up to five minutes."""
    return 5 * ceil(marks * 180 / 500)


def draw_papers(seed: str, patterns: Sequence[Pattern], marks: int) -> tuple[Paper, Paper]:
    """Sets A and B. A seed used again for other lessons or another total gives new numbers."""
    dice = Dice(tidy_seed(seed), marks, *sorted({pattern.lesson for pattern in patterns}))
    chosen = sorted(choose_patterns(patterns, marks, dice), key=patterns.index)
    twins = [[Item(pattern, each) for each in pattern.draw_twins(dice)] for pattern in chosen]
    first, second = map(list, zip(*twins, strict=True))
    return Paper("A", first), Paper("B", _neighbours_swapped(second))


def _neighbours_swapped(items: list[Item]) -> list[Item]:
    """Move every question, but not far, so that both sets run from early lessons to late."""
    moved = items.copy()
    for index in range(1, len(moved), 2):
        moved[index - 1], moved[index] = moved[index], moved[index - 1]
    if len(moved) % 2 and len(moved) > 1:
        moved[-2], moved[-1] = moved[-1], moved[-2]
    return moved
