"""What must hold of every pattern. Each check gives a list of complaints."""

import re
from collections import Counter
from itertools import combinations
from math import isclose
from numbers import Real

from instructor.exams.dice import Dice
from instructor.exams.numerals import prose
from instructor.exams.question import Choice, Code, Number, Table, Written
from tests.exams.shown import Shown, numbers_in

SEEDS = 200
MOST_FOR_A_HABIT = 0.2  # above blind guessing; a fair pattern's noise is about 0.02
MOST_FOR_MEMORY = 0.65
WIDEST_CODE, MOST_ROWS, MOST_COLUMNS = 84, 16, 13
# A raw float or Python value, or a brace that was never filled.
UNFINISHED = re.compile(r"\d\.\d{6}|\d[eE]-\d|[{}]|\b(?:None|True|False|inf)\b|Fraction| {2}|।।")


def draw_twins(pattern, seeds=SEEDS):
    return [pattern.draw_twins(Dice(str(seed))) for seed in range(seeds)]


def _is_true(option, truth):
    if callable(truth):
        return bool(truth(option))
    if isinstance(truth, Real) and isinstance(option.claim, Real):
        return isclose(option.claim, truth, abs_tol=1e-9)
    return option.claim == truth


def disagreements(question, oracle):
    """Where the key differs from an oracle that has seen only the printed question."""
    shown = Shown(question)
    for part, options, truth in zip(question.parts, shown.options, oracle(shown), strict=True):
        if isinstance(part, Choice):
            right = [index for index, option in enumerate(options) if _is_true(option, truth)]
            if len(right) != 1:
                yield f"{len(right)} right options in {options}"
            elif right != [part.position]:
                yield f"the key has {options[part.position]}, the oracle {options[right[0]]}"
        elif isinstance(part, Number):
            if not isclose(part.value, truth, abs_tol=0.05 * 10**-part.places):
                yield f"the key has {part.value}, the oracle {truth}"
            if not part.places and not part.leeway and not isclose(truth, round(truth)):
                yield f"{truth} is asked as an exact whole number"


def texts_of(question):
    yield from (block for block in question.scene if isinstance(block, str))
    for part in question.parts:
        yield part.prompt
        if isinstance(part, Choice):
            yield part.working
            yield from (text for option in part.options for text in (option.text, option.why))
        else:
            yield from (step.text for step in part.steps)
            yield from [part.sample] if isinstance(part, Written) else (s.why for s in part.slips)


def faults_of_form(question, marks):
    if sum(part.marks for part in question.parts) != marks:
        yield f"the parts do not add up to {marks}"
    for part in question.parts:
        if part.marks < 1 or part.marks % 1:
            yield "a part's marks are not a whole number"
        if isinstance(part, Choice):
            yield from _faults_of_options(part)
        elif any(step.marks % 0.5 for step in part.steps):
            yield "a step's marks are not in halves"
    for block in question.scene:
        yield from _faults_of_block(block)
    for text in texts_of(question):
        if text.count("`") % 2 or UNFINISHED.search(re.sub("`[^`]*`", "code", text)):
            yield f"unfinished text: {text}"


def _faults_of_options(part):
    texts = [prose(option.text) for option in part.options]
    if not 3 <= len(texts) <= 6:
        yield f"{len(texts)} options"
    if len(set(texts)) < len(texts) or len({o.claim for o in part.options}) < len(texts):
        yield f"options repeat: {texts}"
    decimals = [o.text for o in part.options if re.fullmatch(r"[-+]?\d+\.\d+", o.text)]
    for a, b in combinations(decimals, 2):
        if abs(float(a) - float(b)) < 1.5 * 10 ** -len(a.partition(".")[2]):
            yield f"rounding could turn {a} into {b}"


def _faults_of_block(block):
    if isinstance(block, Code) and max(map(len, block.lines)) > WIDEST_CODE:
        yield f"too wide for the page: {max(block.lines, key=len)}"
    if isinstance(block, Table):
        if len(block.rows) > MOST_ROWS or len(block.header) > MOST_COLUMNS:
            yield "the table is too large for the page"
        if any(len(row) != len(block.header) for row in block.rows):
            yield "the table is ragged"
        if any(UNFINISHED.search(cell) for row in block.rows for cell in row if "`" not in cell):
            yield f"unfinished cell in {block.rows}"


def _scores_of_habits(part):
    """The chance that each way of answering without reading gets this part right."""
    count, right = len(part.options), part.position
    scores = {f"option {index + 1}": float(index == right) for index in range(count)}
    lengths = [len(option.text.replace("`", "")) for option in part.options]
    # A difference of a few letters does not show on paper.
    for habit, extreme in {"the longest": max(lengths), "the shortest": min(lengths)}.items():
        alike = [index for index in range(count) if abs(lengths[index] - extreme) <= 3]
        scores[habit] = (right in alike) / len(alike)
    numbers = [numbers_in(option.text) for option in part.options]
    if all(len(found) == 1 for found in numbers):
        scores[f"number {sorted(numbers).index(numbers[right]) + 1} by size"] = 1.0
    return scores


def giveaways(versions):
    """How the versions of one part can be answered by habit or from memory."""
    if isinstance(versions[0], Choice):
        blind = sum(1 / len(part.options) for part in versions) / len(versions)
        scores = Counter()
        for part in versions:
            scores.update(_scores_of_habits(part))
        for habit, score in scores.items():
            if score / len(versions) > blind + MOST_FOR_A_HABIT:
                yield f"always taking {habit} scores {score / len(versions):.0%}"
    if not isinstance(versions[0], Written) and versions[0].varies:
        yield from _answers_to_memorise(versions)


def _answers_to_memorise(versions):
    if isinstance(versions[0], Number):
        right = Counter(part.printed for part in versions)
        offered = dict.fromkeys(right, len(versions))
    else:
        right = Counter(part.answer for part in versions)
        offered = Counter(option.claim for part in versions for option in part.options)
    for answer, count in right.items():
        if offered[answer] >= len(versions) / 8 and count / offered[answer] > MOST_FOR_MEMORY:
            yield f"{answer!r} is right {count} times in {offered[answer]}"


def copyable_answers(first, second):
    """The parts in which an answer copied from the other set would get marks."""
    for a, b in zip(first.parts, second.parts, strict=True):
        if (type(a), a.marks) != (type(b), b.marks):
            yield "the sets differ in their parts or marks"
        elif isinstance(a, Choice) and (a.varies or not a.in_order):
            if a.position == b.position or (a.varies and a.answer == b.answer):
                yield f"both sets answer {a.answer!r} or option {a.position + 1}"
        elif isinstance(a, Number) and a.varies and abs(a.value - b.value) <= a.leeway:
            yield f"both sets answer {a.printed}"
