"""Two shapes of question: a listing with one faulty line, and symptoms that call for one remedy."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from instructor.exams.patterns import (
    Choice,
    Code,
    Dice,
    Lineup,
    Option,
    Question,
    Step,
    Suspect,
    Written,
)


class Variants(NamedTuple):
    """A line's sound spellings, and its faulty ones with the harm that each does.

    Several sound spellings keep an unfamiliar line from looking like the faulty one. The first is
    the plainest, so the key gives it as the cure.
    """

    sound: Sequence[str]
    faults: Mapping[str, str]

    def draw(self, dice: Dice, is_culprit: bool) -> Suspect:
        sound = self.sound[0] if is_culprit else dice.pick(self.sound)
        faulty, harm = dice.pick(self.faults.items())
        return Suspect(sound, faulty, harm, cure=f"লিখতে হবে `{sound}`")


def find_the_fault(
    dice: Dice,
    plan: str,
    listing: str,
    lines: Mapping[str, Variants],
    notes: Mapping[str, str] | None = None,
    **names: object,
) -> Question:
    """`listing` has a field for each of `lines`; `names` fill the other fields of both.

    `notes` explain names in the code. That of a name which this draw lacks is left out, since it
    would point at the cure.
    """
    fault = dice.case(lines)
    suspects = {field: variants.draw(dice, field == fault) for field, variants in lines.items()}
    lineup = Lineup(suspects, fault, **names)
    code = Code(listing.format(**lineup.lines, **names))
    used = re.findall(r"\w+", "\n".join(code.lines))
    told = [note for name, note in (notes or {}).items() if name in used]
    opening = " ".join([plan, *told, "কোডটি error ছাড়াই চলে, তবু একটি লাইনে ভুল আছে।"])
    return Question([opening, code], lineup.parts(code))


class Remedy(NamedTuple):
    """The advice, the key's note for `when` it is wrong, and the `reason` when it is right.

    `fact` and `idea` are the least that earns each written mark. The sample may say more.
    """

    advice: str
    when: str
    reason: str = ""
    fact: str = ""
    idea: str = ""


def prescribe(
    prompt: str, remedies: Mapping[str, Remedy], need: str, symptom: str, **figures: object
) -> list[Choice | Written]:
    """Three marks: for the remedy, for the `symptom` that calls for it, and for why it works.

    The notes on wrong remedies may hold `{symptom}`, and a field for each of `figures`.
    """
    right = remedies[need]
    if not (right.reason and right.fact and right.idea):
        raise ValueError(f"The remedy {need!r} can be right, so it needs a reason, fact and idea.")
    remedy = Choice(
        prompt,
        marks=1,
        options=[
            Option(key, each.advice, each.when.format(symptom=symptom, **figures))
            for key, each in remedies.items()
        ],
        answer=need,
        working=f"{symptom}।",
    )
    grounds = Written(
        "প্রশ্নের কোন তথ্য দেখে এই উত্তর বাছলেন, আর সেই তথ্য থেকে কী বোঝা যায়?",
        sample=f"{symptom}। {right.reason}।",
        steps=[
            Step(1, f"লক্ষ করেছেন যে {right.fact}। সংখ্যা না লিখলেও চলবে।"),
            Step(1, f"বুঝিয়েছেন যে {right.idea}। শুধু পরামর্শটি আবার লিখলে হবে না।"),
        ],
    )
    return [remedy, grounds]
