"""Make the sheet's rows from this run's results and the marks typed before it."""

import re
from dataclasses import replace
from typing import NamedTuple

from instructor.grader.entries import Entry, Marks, Record
from instructor.grader.hand_ins import HandIn
from instructor.grader.ids import grouped, id_key
from instructor.grader.likeness import likeness_remarks
from instructor.grader.matching import match
from instructor.grader.notebook import digest
from instructor.grader.results import Result
from instructor.grader.roster import Roster
from instructor.grader.sheet import AFTER_TASKS, BEFORE_TASKS, MAX_ANSWER, Grade, flag_repeated_ids

PRACTICE_REMARK = "STUDENT_ID বদলানো হয়নি, তাই লিখিত উত্তরের সংখ্যাগুলো অন্য ডেটার।"
NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^[.\s]|^(?=(con|prn|aux|nul)$)', re.I)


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
    flagged = replace(result, problems=[*result.problems, "other_files"])
    return item._replace(result=flagged)


def make_grades(marked: list[Marked], entries: list[Entry], roster: Roster) -> list[Grade]:
    """Return a row for each hand-in, in order, then the rows without one."""
    hand_ins, results = [item.hand_in for item in marked], [item.result for item in marked]
    found = match(entries, hand_ins, [result.written_answer for result in results])
    grades = [_fresh(item, entry) for item, entry in zip(marked, found, strict=True)]
    for grade, remarks in zip(grades, likeness_remarks(hand_ins, results), strict=True):
        grade.remarks += remarks
    present = {id_key(grade.student_id) for grade in grades}
    left = [entry for entry in entries if entry not in found]
    for entry in left:
        is_replaced = id_key(entry.student_id) in present
        if _has_own_cells(entry) or not (is_replaced or (entry.file and not entry.last_score)):
            grades.append(kept(entry, "file_gone" if entry.file else "no_file"))
    grades += [
        Grade(student_id, problems=["no_file"])
        for student_id in roster.missing_from([grade.student_id for grade in grades])
    ]
    flag_repeated_ids(grades)
    _name_pages(grades, grades[: len(marked)])
    for grade in grades:
        _check(grade, roster)
    return grades


def kept(entry: Entry, *problems: str) -> Grade:
    """Return a row as it stands, with no hand-in to mark."""
    record = entry.record or Record()
    marks = entry.marks(entry.last_score)
    is_unread = _is_still_unread(entry, marks)
    tasks = record.tasks or (entry.task_scores if entry.file else {})
    if not record.tasks and tasks:
        marks = entry.marks(sum(tasks.values()))
    return Grade(
        entry.student_id,
        entry,
        entry.file,
        entry.text("name"),
        record.account,
        record.work,
        record.page,
        tasks,
        sum(tasks.values()) if tasks else entry.last_score,
        entry.number("max_score"),
        entry.number("written_max"),
        entry.text("written_answer") if entry.file else "",
        record.answer,
        marks,
        [*problems, *(["answer_changed"] if is_unread else [])],
    )


def _fresh(item: Marked, entry: Entry | None) -> Grade:
    hand_in, result = item
    if entry and entry.file and "grader_error" in result.problems:
        return kept(entry, "grader_error")
    grade = Grade(
        hand_in.student_id,
        entry,
        hand_in.file,
        hand_in.name,
        hand_in.account or (entry.record.account if entry and entry.record else ""),
        hand_in.work if result.is_attempted else "",
        tasks={task: result.score(task) for task in result.task_points},
        score=result.score(),
        max_score=sum(result.task_points.values()),
        written_max=result.written_points,
        answer=result.written_answer,
        answer_digest=_digest_of(result.written_answer),
        marks=entry.marks(result.score()) if entry else Marks(),
        problems=[*result.problems, *([] if hand_in.has_id else ["id_missing"])],
        remarks=[PRACTICE_REMARK] if result.keeps_practice_id and result.is_attempted else [],
    )
    if entry and grade.marks.written is not None:
        before = entry.record.answer if entry.record else ""
        before = before or _digest_of(entry.text("written_answer"))
        if before != grade.answer_digest or _is_still_unread(entry, grade.marks):
            grade.problems.append("answer_changed")
    return grade


def _digest_of(answer: str) -> str:
    return digest(answer[:MAX_ANSWER].split())[:8]


def _is_still_unread(entry: Entry, marks: Marks) -> bool:
    """A changed answer counts as read once its mark is changed, or the status is deleted."""
    is_marked_again = entry.record is not None and entry.record.written != marks.written
    return entry.has("answer_changed") and not is_marked_again


def _has_own_cells(entry: Entry) -> bool:
    ours = {*BEFORE_TASKS, *AFTER_TASKS, *entry.task_scores, *entry.task_columns}
    is_added = not entry.file and (not entry.record or entry.last_score)
    own = any(cell.strip() for column, cell in entry.row.items() if column not in ours)
    return bool(is_added or own or entry.is_typed_in)


def _check(grade: Grade, roster: Roster) -> None:
    grade.name = grade.name or roster.name_of(grade.student_id)
    if grade.student_id and roster.lacks(grade.student_id) and "id_missing" not in grade.problems:
        grade.problems.append("not_on_roster")
    if grade.marks.earlier:
        grade.problems.append("score_changed")
    if grade.file and (grade.total or 0) > grade.full_marks:
        grade.problems.append("over_max")


def _name_pages(grades: list[Grade], fresh: list[Grade]) -> None:
    """A page is named after the ID, or after the file where the ID could be another row's too."""
    taken = {grade.page.casefold() for grade in grades[len(fresh) :]}
    for grade in fresh:
        is_plain = not {"duplicate", "id_shared", "not_notebook"} & set(grade.problems)
        stem = NOT_IN_FILE_NAMES.sub("_", grade.student_id if is_plain else grade.file)[-60:]
        names = (f"{stem}{f' ({n})' if n > 1 else ''}.html" for n in range(1, len(grades) + 2))
        grade.page = next(name for name in names if name.casefold() not in taken)
        taken.add(grade.page.casefold())
