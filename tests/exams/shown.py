"""A question as the student sees it, with nothing of the key, and tools for the oracles."""

import re
from typing import NamedTuple

from instructor.exams.numerals import prose
from instructor.exams.question import Choice, Code, Table

ASCII = str.maketrans("০১২৩৪৫৬৭৮৯−", "0123456789-")
NUMBER = r"[-+]?\d+(?:,\d{2,3})*(?:\.\d+)?"


def as_read(text):
    return prose(text).translate(ASCII)


def value_of(cell):
    """A printed cell as an int or a float, or as text if it is not a number."""
    text = cell.translate(ASCII)
    if not re.fullmatch(NUMBER, text):
        return text
    return (float if "." in text else int)(text.replace(",", ""))


def numbers_in(text):
    return [value_of(found) for found in re.findall(rf"(?<![A-Za-z_\d]){NUMBER}", text)]


class ShownOption(NamedTuple):
    claim: object
    text: str


class ShownTable(NamedTuple):
    header: list
    rows: list

    def column(self, which):
        """By position, or by the printed heading."""
        index = which if isinstance(which, int) else self.header.index(which)
        return [row[index] for row in self.rows]

    def by_name(self, which):
        """A column, keyed by the first."""
        return dict(zip(self.column(0), self.column(which), strict=True))


class Shown:
    """Digits are given as ASCII, so that an oracle can read them."""

    def __init__(self, question):
        scene, parts = question.scene, question.parts
        self.prompts = [as_read(part.prompt) for part in parts]
        self.text = "\n".join([*(as_read(b) for b in scene if isinstance(b, str)), *self.prompts])
        self.codes = ["\n".join(block.lines) for block in scene if isinstance(block, Code)]
        self.tables = [
            ShownTable(
                [cell.translate(ASCII) for cell in block.header],
                [[value_of(cell) for cell in row] for row in block.rows],
            )
            for block in scene
            if isinstance(block, Table)
        ]
        self.options = [
            [ShownOption(option.claim, as_read(option.text)) for option in part.options]
            if isinstance(part, Choice)
            else []
            for part in parts
        ]

    @property
    def table(self):
        (table,) = self.tables
        return table

    @property
    def code(self):
        (code,) = self.codes
        return code

    def numbers(self, phrase):
        """The numbers that stand for each # in `phrase`, where the text first has it."""
        found = re.search(re.escape(phrase).replace(r"\#", f"({NUMBER})"), self.text)
        assert found, f"the question does not say {phrase!r}"
        return [value_of(number) for number in found.groups()]

    def number(self, phrase):
        (number,) = self.numbers(phrase)
        return number


def clearly_above(a, b, by):
    """Whether a > b. Fails if they are so close that rounding by hand could turn it round."""
    assert abs(a - b) >= by - 1e-9, f"near tie: {a} and {b}"
    return bool(a > b)


def clear_best(values, by):
    """The key of the largest value, which must lead by `by`."""
    first, second, *_ = sorted(values, key=values.get, reverse=True)
    clearly_above(values[first], values[second], by)
    return first
