"""The two parts of a question that hides one fault in a listing."""

from collections.abc import Mapping
from typing import NamedTuple

from instructor.exams.question import Choice, Code, Option, Part, Step, Written


class Suspect(NamedTuple):
    """A line that may be the faulty one. Its texts may have `{names}` to fill."""

    sound: str
    faulty: str
    harm: str
    cure: str


class Lineup:
    """The suspects of one listing, of which `fault` is printed in its faulty form."""

    def __init__(self, suspects: Mapping[str, Suspect], fault: str, **names: object) -> None:
        self._fault = fault
        self._culprit = Suspect(*(text.format(**names) for text in suspects[fault]))
        self.lines = {step: suspect.sound.format(**names) for step, suspect in suspects.items()}
        self.lines[fault] = self._culprit.faulty

    def parts(self, code: Code) -> list[Part]:
        """Which line is it, for one mark; what it does and how to mend it, for two."""
        number = {step: code.line_of(line) for step, line in self.lines.items()}
        where = Choice(
            "ভুলটি কোন লাইনে?",
            marks=1,
            options=[Option(n, f"লাইন {n}") for n in sorted(number.values())],
            answer=number[self._fault],
            working=f"ঠিক লাইনটি হতে পারে `{self._culprit.sound.strip()}`।",
            in_order=True,
        )
        why = Written(
            "এই ভুলে কী ক্ষতি হয়, আর লাইনটি কীভাবে সারাবেন?",
            sample=f"{self._culprit.harm}। সারাতে হলে {self._culprit.cure}।",
            steps=[
                Step(1, "নমুনা উত্তরের ক্ষতিটি, অথবা এই ভুলেরই অন্য কোনো আসল ক্ষতি নিজের ভাষায় বলেছেন।"),
                Step(1, "সারানোর উপায় ঠিক, কোডে বা কথায়।"),
            ],
        )
        return [where, why]
