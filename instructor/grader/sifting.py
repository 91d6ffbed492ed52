"""Choose which of a student's files get a row."""

from dataclasses import replace
from typing import NamedTuple

from instructor.grader.hand_ins import HandIn
from instructor.grader.ids import grouped
from instructor.grader.results import Result

ATTACHED = "[নোটবুকে উত্তর নেই; সঙ্গে জমা পড়া ফাইলে থাকতে পারে]"


def own_words(answer: str) -> list[str]:
    """Our placeholder is the same for everyone, so it must not pass for anyone's answer."""
    return [] if answer == ATTACHED else answer.split()


class Marked(NamedTuple):
    hand_in: HandIn
    result: Result


def worth_a_row(everything: list[Marked]) -> list[Marked]:
    """Leave out what only came along: a student's PDF, or the other notebooks in their ZIP."""
    kept = []
    by_student = grouped(everything, lambda item: item.hand_in.owner)
    for files in by_student.values():
        distinct = {item.hand_in.work: item for item in files if item.result.is_attempted}
        own = [item for item in files if _is_loose(item) or item in distinct.values()]
        own = own or [
            max(files, key=lambda m: (bool(m.result.cells), m.hand_in.fault == "corrupt"))
        ]
        if any(item.hand_in.fault and item not in own for item in files):
            own = [_with_other_files(item) for item in own]
        kept += own
    order = {item.hand_in.file: place for place, item in enumerate(everything)}
    return sorted(kept, key=lambda item: order[item.hand_in.file])


def _is_loose(item: Marked) -> bool:
    """A notebook that lies in the folder itself always has a row."""
    return "/" not in item.hand_in.file and item.hand_in.file.lower().endswith(".ipynb")


def _with_other_files(item: Marked) -> Marked:
    result = item.result
    lacks_answer = result.written_points and not result.written_answer
    if not result.cells or (result.answers and not lacks_answer):
        return item
    # The total then waits for a written mark, as for any other answer.
    answer = ATTACHED if lacks_answer else result.written_answer
    flagged = replace(result, problems=[*result.problems, "other_files"], written_answer=answer)
    return item._replace(result=flagged)
