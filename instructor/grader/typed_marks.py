"""Tell which marks in a row were typed by hand, and carry them over to a new result."""

from typing import NamedTuple

from instructor.grader.command_line import UsageError
from instructor.grader.entries import Entry
from instructor.grader.record import Record


class Marks(NamedTuple):
    written: float | None = None
    adjustment: float = 0
    moved: float = 0  # the part of `adjustment` that was typed over a score or the total
    earlier: str = ""  # marks that the instructor should compare with the new ones


class Edits(NamedTuple):
    over_score: float = 0
    over_total: float | None = None
    is_unsure: bool = False


def typed_marks(entry: Entry, score: float | None = None, most: float | None = None) -> Marks:
    """Return the marks of a row whose code now earns `score`, or by default what it did.

    `most` is what its written answer is worth, if it now has one.
    """
    score = entry.last_score if score is None else score
    written = entry.written
    if not entry.file:
        edits = _of_absent_student(entry, score)
    elif entry.record:
        edits = _against_record(entry, entry.record, score)
    else:
        edits = _without_record(entry, score)
    if edits.over_score and edits.over_total:
        raise _disagreement(entry, "total", "score")
    moved = edits.over_score + (edits.over_total or 0)
    is_unsure = edits.is_unsure
    had_answer = entry.text("written_answer")
    if written is None and edits.over_total is not None and (most or had_answer):
        # A total that was typed for an unmarked answer marks it.
        written = min(max(edits.over_total, 0), most or entry.number("written_max") or 0)
        moved -= written
        is_unsure |= not written
    elif most and not had_answer and entry.adjustment > 0:
        is_unsure = True  # it may stand for the answer that has now come
    earlier = entry.record.earlier if entry.record and entry.has("score_changed") else ""
    return Marks(written, entry.adjustment + moved, moved, _shown(entry) if is_unsure else earlier)


def _shown(entry: Entry) -> str:
    columns = ["score", *entry.task_scores, "written", "adjustment", "total"]
    return ", ".join(f"{name} {entry.text(name)}" for name in columns if entry.text(name))


def is_typed_in(entry: Entry) -> bool:
    marks = typed_marks(entry)
    has_mark = (
        marks.written is not None or marks.adjustment or (entry.last_score and not entry.file)
    )
    return bool(has_mark or entry.text("comment"))


def _of_absent_student(entry: Entry, score: float) -> Edits:
    """A mark that was given without a hand-in is the least that a late one earns."""
    is_unsure = bool(entry.last_score) and _differ(entry.last_score, score)
    return Edits(0, max(0, entry.last_score - score) or None, is_unsure)


def _against_record(entry: Entry, record: Record, score: float) -> Edits:
    last, adjustment = entry.last_score, entry.adjustment
    typed = [entry.number("score"), sum(entry.task_scores.values())]
    edited = [each for each in typed if each is not None and _differ(each, last)]
    moved = edited[0] - last if edited and _differ(edited[0], score) else 0
    if moved and _differ(edited[0], edited[-1]):
        raise _disagreement(entry, "score", "কাজের নম্বর")
    if moved and _differ(adjustment, record.adjustment):
        raise _disagreement(entry, "score", "adjustment")
    # `score` shows the grader's own mark again after an appeal, so the appeal may be retyped.
    is_unsure = bool(moved and adjustment) or bool(adjustment + moved and _differ(score, last))
    moved = moved if _differ(moved, adjustment) else 0
    is_total_typed = entry.text("total") and _differ(entry.number("total"), record.total)
    over_total = _beyond(entry, last + moved) if is_total_typed else None
    # The total may have been typed first, and must not cancel a later penalty or appeal unseen.
    is_part_typed = entry.written != record.written or _differ(adjustment, record.adjustment)
    return Edits(moved, over_total, is_unsure or bool(over_total and is_part_typed))


def _without_record(entry: Entry, score: float) -> Edits:
    """Nothing says what the grader wrote, so a doubt goes the student's way, and is flagged."""
    stated = entry.last_score
    summed = sum(entry.task_scores.values()) if entry.task_scores else stated
    was_edited = _differ(stated, summed) and _differ(stated, score)
    moved = (stated if was_edited else max(stated, summed, score)) - score
    is_unsure = _differ(stated, score) or _differ(summed, score)
    extra, total = _beyond(entry, stated), entry.number("total") or 0
    # The total may only be older than the marks beside it.
    most = 0 if entry.written is None else entry.number("written_max") or 0
    if extra and any(0 <= total - each <= most for each in (stated, summed)):
        return Edits(moved, None, True)
    return Edits(moved, extra or None, is_unsure)


def _beyond(entry: Entry, score: float) -> float:
    """How much the row's total is more than the sum of its parts."""
    total, parts = entry.number("total"), score + (entry.written or 0) + entry.adjustment
    return total - parts if total is not None and _differ(total, max(parts, 0)) else 0


def _disagreement(entry: Entry, first: str, second: str) -> UsageError:
    return UsageError(
        f"{entry.label}: {first} আর {second} দুটিই হাতে বদলানো, তাই কোনটি গুনবে, বোঝা গেল না। "
        "একটি আগের মতো করে দিন; নম্বর বাড়ানো বা কমানোর জন্য শুধু adjustment লিখলেই চলে।"
    )


def _differ(first: float | None, second: float | None) -> bool:
    return first is None or second is None or abs(first - second) > 1e-3
