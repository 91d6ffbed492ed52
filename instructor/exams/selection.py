"""Choose patterns that make up a total, spread over the lessons and the kinds."""

from collections import Counter
from collections.abc import Iterable, Sequence

from instructor.exams.dice import Dice
from instructor.exams.numerals import prose
from instructor.exams.pattern import Kind, Pattern
from instructor.exams.scenes import listed
from instructor.grader.command_line import UsageError

MOST_TRIES = 40


def _reach(patterns: Iterable[Pattern]) -> int:
    """A number whose bit n is set if some of the patterns add up to n marks."""
    bits = 1
    for pattern in patterns:
        bits |= bits << pattern.marks
    return bits


def possible_totals(patterns: Iterable[Pattern]) -> list[int]:
    bits = _reach(patterns)
    return [total for total in range(1, bits.bit_length()) if bits >> total & 1]


def clashes(chosen: Sequence[Pattern]) -> list[tuple[Pattern, Pattern]]:
    """The pairs of which the first helps to answer the second."""
    return [(a, b) for a in chosen if a.reveals for b in chosen if b.name in a.reveals]


def choose_patterns(patterns: Sequence[Pattern], marks: int, dice: Dice) -> list[Pattern]:
    """The first even choice without a clash; or the nearest to it, if the total allows none."""
    _require_possible(patterns, marks)
    tries = []
    for attempt in range(MOST_TRIES):
        tries.append(_take_in_turn(_by_lot(patterns, dice.branch("lots", attempt)), marks))
        if _flaws(tries[-1], patterns) == (0, 1, 1):
            break
    return min(tries, key=lambda chosen: _flaws(chosen, patterns))


def _by_lot(patterns: Iterable[Pattern], dice: Dice) -> list[Pattern]:
    """Each draws a lot of its own, so that skipping one leaves the others in their order."""
    return sorted(patterns, key=lambda pattern: dice.branch(pattern.name).integer(0, 2**40))


def _take_in_turn(left: list[Pattern], marks: int) -> list[Pattern]:
    """Take from the least used lesson and kind, among those that leave the total in reach."""
    chosen: list[Pattern] = []
    while marks:
        lessons, kinds = Counter(p.lesson for p in chosen), Counter(p.kind for p in chosen)
        shares = Counter(p.lesson for p in chosen for _ in range(p.marks))
        names, revealed = {p.name for p in chosen}, {name for p in chosen for name in p.reveals}
        left.sort(
            key=lambda p: (
                p.name in revealed or not names.isdisjoint(p.reveals),
                lessons[p.lesson],
                shares[p.lesson],
                kinds[p.kind],
            )
        )
        index = next(
            index
            for index, pattern in enumerate(left)
            if pattern.marks <= marks
            and _reach(left[:index] + left[index + 1 :]) >> (marks - pattern.marks) & 1
        )
        chosen.append(left.pop(index))
        marks -= chosen[-1].marks
    return chosen


def _flaws(chosen: Sequence[Pattern], patterns: Sequence[Pattern]) -> tuple[int, int, int]:
    """Clashes; then how far lessons, and kinds, differ in their questions. One is even."""
    lessons, kinds = Counter(p.lesson for p in chosen), Counter(p.kind for p in chosen)
    by_lesson, by_kind = [lessons[p.lesson] for p in patterns], [kinds[kind] for kind in Kind]
    lesson_gap, kind_gap = (max(1, max(counts) - min(counts)) for counts in (by_lesson, by_kind))
    return len(clashes(chosen)), lesson_gap, kind_gap


def _require_possible(patterns: Sequence[Pattern], marks: int) -> None:
    totals = possible_totals(patterns)
    if marks in totals:
        return
    gaps = [total for total in range(totals[0], totals[-1]) if total not in totals]
    message = f"বেছে নেওয়া অধ্যায়গুলোর প্রশ্ন দিয়ে ঠিক {marks} নম্বর মেলানো যায় না। "
    message += f"পূর্ণমান হতে পারে {totals[0]} থেকে {totals[-1]}"
    message += f", তবে {listed(gaps, 'বা')} নয়।" if gaps else "।"
    raise UsageError(prose(message) + " --marks বদলান, অথবা --lessons-এ আরও অধ্যায় দিন।")
