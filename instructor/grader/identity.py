"""Settle each hand-in's ID by the roster and the sheet. It comes first, since it seeds their data."""

import re
from dataclasses import replace

from instructor.grader.entries import Entry
from instructor.grader.hand_ins import HandIn
from instructor.grader.ids import before_excel, id_key
from instructor.grader.matching import match
from instructor.grader.names import are_near_names, may_be_one_name
from instructor.grader.roster import Roster


def identified(hand_ins: list[HandIn], entries: list[Entry], roster: Roster) -> list[HandIn]:
    hand_ins = [_right_way_round(hand_in, roster) for hand_in in hand_ins]
    hand_ins = [_given(hand_in, _by_roster(hand_in, roster)) for hand_in in hand_ins]
    by_sheet = {
        hand_in.account or hand_in.file: before_excel(
            entry.student_id, roster.spelling(entry.student_id)
        )
        for hand_in, entry in zip(hand_ins, match(entries, hand_ins), strict=True)
        if entry and _knows_better(entry, hand_in, roster)
    }
    return [_given(item, by_sheet.get(item.account or item.file, "")) for item in hand_ins]


def _right_way_round(hand_in: HandIn, roster: Roster) -> HandIn:
    """Only the roster shows which half of `homework - Sadia Islam` is the name."""
    name, title = hand_in.name, hand_in.own_name
    is_settled = hand_in.account or are_near_names(roster.name_of(hand_in.student_id), name)
    if name and not is_settled and roster.id_like(title) and not roster.id_like(name):
        return replace(hand_in, name=title, own_name=name)
    return hand_in


def _given(hand_in: HandIn, student_id: str) -> HandIn:
    if not student_id:
        return hand_in
    return replace(hand_in, student_id=student_id, has_id=True, claimed=hand_in.claim)


def _by_roster(hand_in: HandIn, roster: Roster) -> str:
    """Return an ID to take the place of the hand-in's own, or nothing."""
    is_listed = hand_in.has_id and roster.spelling(hand_in.student_id)
    if is_listed and may_be_one_name(roster.name_of(hand_in.student_id), hand_in.name):
        return ""
    # One word, such as "Rahim", may be anyone's.
    by_name = roster.id_like(hand_in.name) if " " in hand_in.name else roster.id_of(hand_in.name)
    if by_name and (not is_listed or roster.contradicts(hand_in.student_id, hand_in.name)):
        return by_name
    if is_listed:
        return ""
    if hand_in.typed_id and roster.spelling(hand_in.typed_id):
        return hand_in.typed_id
    names = [hand_in.student_id]
    if not hand_in.typed_id:  # since "hw 3" could otherwise be taken for roll 3
        words = re.split(r"[\s_]+", f"{hand_in.own_name} {hand_in.name}")
        names += [hand_in.own_name, *(word for word in words if len(word) > 2)]
    found = set(map(roster.spelling, names)) - {""}
    return found.pop() if len(found) == 1 else ""


def _knows_better(entry: Entry, hand_in: HandIn, roster: Roster) -> bool:
    if entry.text("correct_id"):
        return True
    record = entry.record
    if not entry.file or record is None or record.is_corrected or entry.has("id_missing"):
        return False
    # An ID that the roster put right stays so in a run without the roster.
    is_same_claim = id_key(record.claimed) == id_key(hand_in.claim)
    return not hand_in.has_id or (is_same_claim and not roster.names)
