"""Two shapes of question: a listing with one faulty line, and symptoms that call for one remedy."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from instructor.exams.patterns import Choice, Code, Dice, Option, Question, Step, Written


class Suspect(NamedTuple):
    """A line's sound spellings, and its faulty ones with the harm that each does.

    Several sound spellings keep an unfamiliar line from looking like the faulty one.
    """

    sound: Sequence[str]
    faults: Mapping[str, str]


def find_the_fault(
    dice: Dice,
    plan: str,
    listing: str,
    suspects: Mapping[str, Suspect],
    marks: int = 3,
    **names: object,
) -> Question:
    """`listing` has a {field} for each suspect; `names` fill the fields of it and of the lines."""
    guilty = dice.case(suspects)
    faulty, harm = dice.pick(suspects[guilty].faults.items())
    sound = {key: dice.pick(suspect.sound).format(**names) for key, suspect in suspects.items()}
    lines = sound | {guilty: faulty.format(**names)}
    number = {key: Code(listing).line_of(f"{{{key}}}") for key in suspects}
    where = Choice(
        "ভুলটি কোন লাইনে?",
        marks=marks - 2,
        options=[Option(n, f"লাইন {n}") for n in sorted(number.values())],
        answer=number[guilty],
        working=f"সেখানে লেখা আছে `{lines[guilty]}`।",
        in_order=True,
    )
    why = Written(
        "এই ভুলে কী ক্ষতি হয়, আর লাইনটি কীভাবে সারাবেন?",
        sample=f"{harm.format(**names)}। লাইনটি হওয়ার কথা `{sound[guilty]}`।",
        steps=[Step(1, "ক্ষতিটা ঠিক বলেছেন।"), Step(1, "সারানোর উপায় ঠিক, কোডে বা কথায়।")],
    )
    opening = f"{plan} কোডটি error ছাড়াই চলে, তবু একটি লাইনে ভুল আছে।"
    return Question([opening, Code(listing.format(**lines, **names))], [where, why])


class Remedy(NamedTuple):
    """The advice, the key's note for when it is wrong, and why it works when it is right."""

    advice: str
    when: str
    reason: str = ""


def prescribe(
    prompt: str, remedies: Mapping[str, Remedy], need: str, symptom: str
) -> list[Choice | Written]:
    """Three marks: for the remedy, for the `symptom` that calls for it, and for why it works."""
    reason = remedies[need].reason
    remedy = Choice(
        prompt,
        marks=1,
        options=[Option(key, each.advice, each.when) for key, each in remedies.items()],
        answer=need,
        working=f"{symptom}।",
    )
    grounds = Written(
        "প্রশ্নের কোন তথ্য দেখে এই উত্তর বাছলেন, আর সেই তথ্য থেকে কী বোঝা যায়?",
        sample=f"{symptom}। {reason}।",
        steps=[
            Step(1, "নমুনা উত্তরের প্রথম বাক্যের তথ্যটি ধরেছেন; সংখ্যা না লিখলেও চলবে।"),
            Step(1, "তার পরের যুক্তিটি নিজের ভাষায় বলেছেন; শুধু পরামর্শটি আবার লিখলে হবে না।"),
        ],
    )
    return [remedy, grounds]
