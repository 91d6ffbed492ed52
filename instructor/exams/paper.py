"""Choose patterns that make up the total, and draw the two sets."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from instructor.exams.dice import Dice
from instructor.exams.numerals import TO_ASCII, prose
from instructor.exams.pattern import Pattern
from instructor.exams.question import Question
from instructor.exams.scenes import listed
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


def possible_totals(patterns: Sequence[Pattern]) -> set[int]:
    totals = {0}
    for pattern in patterns:
        totals |= {total + pattern.marks for total in totals}
    return totals


def usual_total(patterns: Sequence[Pattern]) -> int:
    return max(total for total in possible_totals(patterns) if total <= USUAL_MARKS)


def usual_minutes(marks: int) -> int:
    """Three hours for a hundred marks, rounded up to five minutes."""
    return 5 * ceil(marks * 180 / 500)


def choose_patterns(patterns: Sequence[Pattern], marks: int, dice: Dice) -> list[Pattern]:
    """Take from the least used lesson and kind, among those that leave the total in reach."""
    _require_possible(patterns, marks)
    # A lot of its own for each, so that skipping one pattern leaves the rest in their order.
    left = sorted(patterns, key=lambda pattern: dice.branch("lot", pattern.name).integer(0, 2**40))
    chosen = []
    lessons: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    while marks:
        left.sort(key=lambda pattern: (lessons[pattern.lesson], kinds[pattern.kind.name]))
        index = next(
            index
            for index, pattern in enumerate(left)
            if marks - pattern.marks in possible_totals(left[:index] + left[index + 1 :])
        )
        chosen.append(taken := left.pop(index))
        lessons[taken.lesson] += 1
        kinds[taken.kind.name] += 1
        marks -= taken.marks
    return chosen


def _require_possible(patterns: Sequence[Pattern], marks: int) -> None:
    totals = possible_totals(patterns) - {0}
    if marks in totals:
        return
    low, high = min(totals), max(totals)
    gaps = [total for total in range(low, high) if total not in totals]
    message = f"বেছে নেওয়া অধ্যায়গুলোর প্রশ্ন দিয়ে ঠিক {marks} নম্বর মেলানো যায় না। "
    message += f"পূর্ণমান হতে পারে {low} থেকে {high}"
    message += f", তবে {listed(gaps, 'বা')} নয়।" if gaps else "।"
    raise UsageError(prose(message) + " --marks বদলান, অথবা --lessons-এ আরও অধ্যায় দিন।")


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
