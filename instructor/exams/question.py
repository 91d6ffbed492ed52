"""What a question is made of.

Any text may hold `code` and **bold**. Its numbers are printed in Bengali digits.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from textwrap import dedent
from typing import ClassVar, NamedTuple

from instructor.exams.numerals import fixed, prose

BENGALI_LETTER = re.compile("[অ-হ]")


class Table:
    """Cells print as `str` gives them. Only one with Bengali words gets Bengali digits."""

    form = "table"

    def __init__(self, header: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
        self.header = [_cell(value) for value in header]
        self.rows = [[_cell(value) for value in row] for row in rows]


def _cell(value: object) -> str:
    return prose(value) if BENGALI_LETTER.search(str(value)) else str(value)


class Code:
    """A listing. A program's output or a drawn tree goes without line numbers."""

    form = "code"

    def __init__(self, source: str | Iterable[str], numbered: bool = True) -> None:
        text = source if isinstance(source, str) else "\n".join(source)
        self.lines = dedent(text).strip("\n").rstrip().split("\n")
        self.numbered = numbered

    def line_of(self, fragment: str) -> int:
        """The number of the one line that holds `fragment`."""
        (number,) = (n for n, line in enumerate(self.lines, 1) if fragment in line)
        return number


class Step(NamedTuple):
    """A line of the marking scheme. Marks go in halves."""

    marks: float
    text: str


class Slip(NamedTuple):
    """The number that a common mistake leads to, and the mistake."""

    value: float
    why: str


class Option(NamedTuple):
    """`claim` is what `text` asserts, in a form that a test can judge; `why` is for the key."""

    claim: Hashable
    text: str
    why: str = ""


@dataclass(frozen=True)
class Choice:
    """One right option: that whose claim is `answer`. Options are shuffled unless `in_order`."""

    form: ClassVar = "choice"
    prompt: str
    _: KW_ONLY
    marks: int
    options: Sequence[Option]
    answer: Hashable
    working: str
    in_order: bool = False
    varies: bool = True

    @property
    def position(self) -> int:
        return [option.claim for option in self.options].index(self.answer)


@dataclass(frozen=True)
class Number:
    """Asked to `places` decimals. A whole number must be exact, any other within its last place."""

    form: ClassVar = "number"
    prompt: str
    _: KW_ONLY
    value: float
    steps: Sequence[Step]
    places: int = 0
    unit: str = ""
    tolerance: float | None = None
    slips: Sequence[Slip] = ()
    varies: bool = True

    @property
    def marks(self) -> float:
        return sum(step.marks for step in self.steps)

    @property
    def printed(self) -> str:
        return fixed(self.value, self.places)

    @property
    def leeway(self) -> float:
        if self.tolerance is not None:
            return self.tolerance
        return 10**-self.places if self.places else 0

    @property
    def typed_leeway(self) -> float:
        """For a machine, which does not round first: the exact value must pass too."""
        is_rounded = abs(self.value - float(self.printed)) > 1e-9
        return max(self.leeway, 0.5 * 10**-self.places * is_rounded)

    def accepts(self, given: float) -> bool:
        return abs(float(fixed(given, self.places)) - float(self.printed)) <= self.leeway + 1e-9

    def slips_like(self, slip: Slip) -> list[Slip]:
        """All that a machine cannot tell from `slip`, itself included."""
        given = float(fixed(slip.value, self.places))
        return [
            other
            for other in self.slips
            if abs(float(fixed(other.value, self.places)) - given) <= self.typed_leeway + 1e-9
        ]


@dataclass(frozen=True)
class Written:
    """A reason in a sentence or two, marked by `steps`."""

    form: ClassVar = "written"
    prompt: str
    _: KW_ONLY
    sample: str
    steps: Sequence[Step]

    @property
    def marks(self) -> float:
        return sum(step.marks for step in self.steps)


Block = str | Table | Code
Part = Choice | Number | Written


@dataclass(frozen=True)
class Question:
    scene: Sequence[Block]
    parts: Sequence[Part]
