"""Grade a class: from a download and the last sheet to the new sheet, feedback and Moodle's files."""

from dataclasses import replace
from pathlib import Path

from instructor.grader.cache import Cache
from instructor.grader.command_line import UsageError
from instructor.grader.entries import feedback_folder
from instructor.grader.execution import Limits, warm_up
from instructor.grader.feedback import remove_stale_pages, write_feedback
from instructor.grader.grades import make_grades
from instructor.grader.hand_ins import HandIn, find_hand_ins
from instructor.grader.identity import identified
from instructor.grader.moodle import moodle_files, write_for_moodle
from instructor.grader.notes import in_bengali
from instructor.grader.results import Result
from instructor.grader.row import Grade
from instructor.grader.sheet import Sheet, read_sheet
from instructor.grader.sheet_writing import write_sheet
from instructor.grader.sifting import Marked, worth_a_row
from instructor.grader.source import Source
from instructor.grader.spreadsheet import WORKBOOKS, backup_of, check_unlocked


def grade_class(
    source: Source,
    download: Path,
    out: Path,
    limits: Limits,
    *,
    roster: Path | None = None,
    jobs: int | None = None,
    rerun: bool = False,
) -> list[Grade]:
    """Write the sheet, the feedback pages and Moodle's files, and return the sheet's rows."""
    # A bad sheet is refused before the long part.
    entries = _sheet_of(source, out, set()).entries
    if source.latest is None:
        source = source._replace(latest=any(e.record and e.record.is_by_latest for e in entries))
    pages = feedback_folder(out)
    cache = Cache(pages, source.fingerprint(), limits, rerun)
    ours = [out, backup_of(out), pages, *moodle_files(out), *filter(None, [roster])]
    hand_ins = find_hand_ins(download, {path.resolve() for path in ours}, source.released_ids)
    class_list = cache.roster(roster)
    _refuse_another_assignment(source, hand_ins)
    hand_ins = identified(hand_ins, entries, class_list)
    pages.mkdir(parents=True, exist_ok=True)

    results = _results(source, hand_ins, cache, limits, jobs)
    marked = worth_a_row(list(map(Marked, hand_ins, results)))
    # Read again: the instructor may have entered marks in the meantime.
    sheet = _sheet_of(source, out, {task for result in results for task in result.task_points})
    grades = make_grades(marked, sheet.entries, class_list)
    write_sheet(out, source, grades, sheet)
    remove_stale_pages(pages, sheet.entries, grades)
    gone = (cache.last_result(grade.work, grade.student_id) for grade in grades[len(marked) :])
    for result, grade in zip([*(item.result for item in marked), *gone], grades, strict=True):
        if result and grade.page:
            write_feedback(pages, source.name, result, grade)
    write_for_moodle(out, pages, grades)
    if source.latest:
        print("--latest চালু আছে, তাই সব খাতা এখনকার source দিয়ে দেখা হলো। বন্ধ করতে --no-latest দিন।")
    if count := sum(result.is_earlier_edition for _, result in marked):
        print(
            f"{in_bengali(count)}টি খাতা অনুশীলনীর আগের কোনো সংস্করণের, তাই সেগুলো সেই সংস্করণের "
            "পরীক্ষা দিয়েই দেখা হলো। সবাইকে এখনকার source দিয়ে দেখতে চাইলে --latest দিন।"
        )
    if count := sum(class_list.cannot_compare(grade.student_id, grade.name) for grade in grades):
        print(
            f"{in_bengali(count)}টি খাতার নাম আর তালিকার নাম আলাদা লিপিতে, তাই কেউ সহপাঠীর ID লিখে "
            "থাকলে তা ধরা যায়নি। ধরতে চাইলে তালিকার নামগুলো জমার ফাইলের মতো করে লিখুন।"
        )
    if count := sum(g.is_named_by_platform and class_list.lacks_name(g.student_id) for g in grades):
        print(
            f"{in_bengali(count)}টি খাতার ID-র পাশে তালিকায় কোনো নাম পাওয়া যায়নি, তাই কেউ সহপাঠীর "
            "ID লিখে থাকলে তা ধরা যায়নি। ধরতে চাইলে নামগুলো Name শিরোনামের কলামে রাখুন।"
        )
    return grades


def _sheet_of(source: Source, out: Path, tasks: set[str]) -> Sheet:
    if out.suffix.lower() in WORKBOOKS:
        raise UsageError(f"sheet লেখা হয় CSV হিসেবে, তাই --out-এ দিন {out.with_suffix('.csv')}।")
    for path in (out, *moodle_files(out)):
        check_unlocked(path)
    sheet = read_sheet(out, tasks)
    if sheet.assignment not in ("", source.name):
        raise UsageError(f"{out}-এ {sheet.assignment}-এর নম্বর আছে। অন্য --out দিন।")
    return sheet


def _refuse_another_assignment(source: Source, hand_ins: list[HandIn]) -> None:
    """One such notebook is a student's slip. A whole class of them is the instructor's."""
    students = {item.owner for item in hand_ins if item.notebook}
    named = {str(item.notebook.assignment or source.name) for item in hand_ins if item.notebook}
    if len(students) > 1 and source.name not in named:
        raise UsageError(
            f"খাতাগুলো {source.name}-এর নয়, {', '.join(sorted(named))}-এর, তাই কিছু লেখা হলো না। "
            "অনুশীলনীর নাম আর ফোল্ডার মিলিয়ে নিন।"
        )


def _results(
    source: Source, hand_ins: list[HandIn], cache: Cache, limits: Limits, jobs: int | None
) -> list[Result]:
    known = {hand_in.file: cache.result_of(hand_in) for hand_in in hand_ins}
    new = [hand_in for hand_in in hand_ins if known[hand_in.file] is None]
    try:
        fresh = iter(_mark(source, new, cache, limits, jobs) if new else [])
    finally:
        cache.save()  # an interrupted run goes on from where it stopped
    return [known[hand_in.file] or next(fresh) for hand_in in hand_ins]


def _mark(
    source: Source, hand_ins: list[HandIn], cache: Cache, limits: Limits, jobs: int | None
) -> list[Result]:
    warm_up()
    # Imported here, because nbgrader takes longer to load than a whole regrade.
    from instructor.grader.assignment import Assignment
    from instructor.grader.pool import mark_all

    assignment = replace(Assignment.load(source.name, source.folder), marks_all=bool(source.latest))
    return mark_all(assignment, hand_ins, limits, jobs, cache.keep)
