"""Find each hand-in's row in the sheet, so that typed marks follow the student, not the file."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from instructor.grader.entries import Entry
from instructor.grader.hand_ins import HandIn
from instructor.grader.ids import grouped, id_key, loose_key, participant_in
from instructor.grader.names import name_key
from instructor.grader.notes import ID_PROBLEMS
from instructor.grader.record import Record
from instructor.grader.sifting import own_words
from instructor.grader.typed_marks import is_typed_in


class Clues(NamedTuple):
    file: str
    student_id: str
    work: str
    account: str
    answer: str  # the written one
    sender: tuple[Hashable, ...]  # the name and the ID, as the student gave them
    is_in_doubt: bool = True  # whether a row may join a hand-in on a weak clue


Key = Callable[[Clues], tuple[Hashable, ...]]
# From the surest. A key counts only if it names one row and one hand-in.
KEYS: list[Key] = [
    lambda clues: (clues.file, clues.work),
    lambda clues: (participant_in(clues.account), clues.work),
    lambda clues: (id_key(clues.student_id), clues.work),
    lambda clues: (clues.work,),
    lambda clues: (participant_in(clues.account),),
    lambda clues: (id_key(clues.student_id), clues.file),
    lambda clues: (id_key(clues.student_id),),
    lambda clues: clues.sender,
    lambda clues: (clues.file,),
    lambda clues: (clues.sender[0], clues.answer),
    lambda clues: (clues.sender[0], clues.is_in_doubt),
    lambda clues: (clues.answer, clues.is_in_doubt),
]


def match(
    entries: list[Entry], hand_ins: list[HandIn], answers: Sequence[str] | None = None
) -> list[Entry | None]:
    """Return each hand-in's entry. `answers` are known only once the hand-ins are marked."""
    new = [
        Clues(
            *(item.file, item.student_id, item.work, item.account, " ".join(own_words(answer))),
            sender=(name_key(item.name), id_key(item.claim)),
        )
        for item, answer in zip(hand_ins, answers or [""] * len(hand_ins), strict=True)
    ]
    old = {entry: _clues(entry) for entry in entries if entry.file}
    resubmitted = _resubmitted(old, new)
    found: list[Entry | None] = [None] * len(new)
    for key in KEYS:
        rows = grouped((e for e in old if e not in found), lambda e, k=key: _whole(k(old[e])))
        free = (place for place, entry in enumerate(found) if entry is None)
        for value, places in grouped(free, lambda place, k=key: _whole(k(new[place]))).items():
            if len(places) == len(rows.get(value, [])) == 1:
                [place], [entry] = places, rows[value]
                if _may_be_one_student(entry, new[place], entry in resubmitted):
                    found[place] = entry
    _adopt_leftovers([entry for entry in entries if entry not in found], new, found)
    return found


def _clues(entry: Entry) -> Clues:
    record = entry.record or Record()
    answer = " ".join(own_words(entry.text("written_answer")))
    sender = (name_key(entry.text("name")), id_key(record.claimed or record.id))
    doubt = entry.is_version_1 or any(map(entry.has, ID_PROBLEMS))
    return Clues(entry.file, entry.student_id, record.work, record.account, answer, sender, doubt)


def _whole(key: tuple[Hashable, ...]) -> Hashable:
    return key if all(key) else None


def _resubmitted(old: dict[Entry, Clues], new: list[Clues]) -> set[Entry]:
    """The rows whose student has handed in new work. Their old work may now be a copier's."""
    known = {clues.work for clues in old.values()}
    students = {id_key(clues.student_id) for clues in new if clues.work not in known}
    return {entry for entry, clues in old.items() if id_key(clues.student_id) in students}


def _may_be_one_student(entry: Entry, new: Clues, has_resubmitted: bool) -> bool:
    old = _clues(entry)
    if old.account and new.account:
        return participant_in(old.account) == participant_in(new.account)
    if id_key(old.student_id) == id_key(new.student_id) or not old.file:
        return True
    if old.file != new.file:
        return not has_resubmitted
    # Another notebook with another ID, under the same file name, may be a namesake's.
    is_same_answer = bool(old.answer) and old.answer == new.answer
    return old.is_in_doubt or is_same_answer or old.work == new.work or old.sender == new.sender


def _adopt_leftovers(left: list[Entry], new: list[Clues], found: list[Entry | None]) -> None:
    """Give a row whose file is gone, or never came, to its student's unmarked hand-in."""
    for entry in left:
        # An ID that the instructor typed may have lost its zeros.
        key = id_key if entry.file else loose_key
        for place, clues in enumerate(new):
            is_theirs = entry.student_id and key(clues.student_id) == key(entry.student_id)
            present = found[place]
            is_free = present is None or (is_typed_in(entry) and not is_typed_in(present))
            if is_theirs and is_free and _may_be_one_student(entry, clues, False):
                found[place] = entry
                break
