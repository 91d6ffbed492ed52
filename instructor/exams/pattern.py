"""A pattern, and how the questions of the two sets are drawn from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property

from instructor.exams.dice import Dice, Redraw, require
from instructor.exams.question import Choice, Number, Part, Question

MOST_REDRAWS, MOST_TWINS = 20_000, 500


class Kind(Enum):
    TABLE = "টেবিল পড়া"
    CODE = "কোডের ভুল ধরা"
    HAND = "হাতে কষা"
    ADVICE = "পরামর্শ দেওয়া"


@dataclass(frozen=True)
class Pattern:
    """`section` is the heading, on the lesson's main path, that teaches the answer.

    `reveals` names the patterns whose answer, or its formula, this one prints.
    """

    write: Callable[[Dice], Question]
    kind: Kind
    marks: int
    section: str
    reveals: tuple[str, ...] = ()

    @cached_property
    def lesson(self) -> str:
        """The lesson's key, from the name of the pattern's file: "03", or "inside_2"."""
        return self.write.__module__.rpartition(".")[2].removeprefix("chapter_")

    @property
    def name(self) -> str:
        return f"{self.lesson}.{self.write.__name__}"

    def draw_twins(self, dice: Dice) -> tuple[Question, Question]:
        """Two questions, such that an answer copied from one is wrong in the other."""
        first = self._draw(dice.branch(self.name))
        for attempt in range(MOST_TWINS):
            second = self._draw(dice.branch(self.name, attempt), unlike=first)
            if not any(map(_share_an_answer, first.parts, second.parts)):
                return first, second
        raise RuntimeError(f"{self.name}: some part's answer hardly varies")

    def _draw(self, dice: Dice, unlike: Question | None = None) -> Question:
        question = self._write_until_fit(dice)
        parts = [
            _shuffled(part, dice, unlike.parts[index] if unlike else None)
            for index, part in enumerate(question.parts)
        ]
        return replace(question, parts=parts)

    def _write_until_fit(self, dice: Dice) -> Question:
        for _ in range(MOST_REDRAWS):
            dice.start_again()
            try:
                question = self.write(dice)
                require(all(map(_tells_right_from_wrong, question.parts)))
            except Redraw:
                continue
            return question
        raise RuntimeError(f"{self.name}: no draw meets the pattern's requirements")


def pattern(
    kind: Kind, *, marks: int, section: str, reveals: Sequence[str] = ()
) -> Callable[[Callable[[Dice], Question]], Pattern]:
    return lambda write: Pattern(write, kind, marks, section, tuple(reveals))


def _tells_right_from_wrong(part: Part) -> bool:
    """Whether no common mistake happens to reach the right number."""
    return not (isinstance(part, Number) and any(part.accepts(slip.value) for slip in part.slips))


def _shuffled(part: Part, dice: Dice, twin: Part | None) -> Part:
    if not isinstance(part, Choice) or part.in_order:
        return part
    options = dice.shuffled(part.options)
    if isinstance(twin, Choice) and replace(part, options=options).position == twin.position:
        turn = dice.integer(1, len(options) - 1)
        options = options[turn:] + options[:turn]
    return replace(part, options=options)


def _share_an_answer(first: Part, second: Part) -> bool:
    if isinstance(first, Choice) and isinstance(second, Choice):
        return first.varies and (first.answer == second.answer or first.position == second.position)
    if isinstance(first, Number) and isinstance(second, Number):
        return first.varies and (first.accepts(second.value) or second.accepts(first.value))
    return False
