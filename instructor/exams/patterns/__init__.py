"""The question patterns, a file a lesson, and all that they are written with."""

from instructor.exams.dice import Dice, require
from instructor.exams.faults import Lineup, Suspect
from instructor.exams.numerals import fixed, grouped, plain, signed
from instructor.exams.pattern import Kind, pattern
from instructor.exams.question import (
    Block,
    Choice,
    Code,
    Number,
    Option,
    Question,
    Slip,
    Step,
    Table,
    Written,
)
from instructor.exams.scenes import PEOPLE, TOWNS, listed, of

__all__ = [
    "PEOPLE",
    "TOWNS",
    "Block",
    "Choice",
    "Code",
    "Dice",
    "Kind",
    "Lineup",
    "Number",
    "Option",
    "Question",
    "Slip",
    "Step",
    "Suspect",
    "Table",
    "Written",
    "fixed",
    "grouped",
    "listed",
    "of",
    "pattern",
    "plain",
    "require",
    "signed",
]
