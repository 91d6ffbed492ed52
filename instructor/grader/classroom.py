"""Grade a whole folder, many students at a time."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import joblib
import psutil
from tqdm import tqdm

from instructor.grader import execution
from instructor.grader.assignment import Assignment
from instructor.grader.feedback import in_bengali, write_feedback
from instructor.grader.hand_ins import HandIn, find_hand_ins
from instructor.grader.marking import Result, mark
from instructor.grader.sheet import Row, backup_of, make_rows, read_entries, write_sheet


def feedback_folder(out: Path) -> Path:
    return out.with_name(f"{out.stem}_feedback")


def grade_class(
    assignment: Assignment,
    folder: Path,
    out: Path,
    limits: execution.Limits,
    jobs: int | None = None,
) -> list[Row]:
    """Write the sheet and the feedback pages, and return the sheet's rows."""
    pages = feedback_folder(out)
    hand_ins = find_hand_ins(folder, ignore={p.resolve() for p in (out, backup_of(out), pages)})
    read_entries(out, assignment)  # refuse a bad sheet before the long part
    pages.mkdir(parents=True, exist_ok=True)

    results = mark_all(assignment, hand_ins, limits, jobs)
    # Read again: the instructor may have entered marks in the meantime.
    rows = make_rows(assignment, results, read_entries(out, assignment))
    write_sheet(out, assignment, rows)
    for result, row in zip(results, rows, strict=False):
        write_feedback(pages, result, row)
    if count := sum(result.edition.source is not assignment.source for result in results):
        tqdm.write(
            f"{in_bengali(count)}টি খাতা অনুশীলনীর আগের কোনো সংস্করণের, তাই সেগুলো সেই সংস্করণের "
            "পরীক্ষা দিয়েই দেখা হলো। সবাইকে এখনকার source দিয়ে দেখতে চাইলে --latest দিন।"
        )
    return rows


def mark_all(
    assignment: Assignment, hand_ins: list[HandIn], limits: execution.Limits, jobs: int | None
) -> list[Result]:
    fit_in_memory = int(psutil.virtual_memory().available / 2**20 / limits.megabytes)
    # Threads are enough: each only watches the process that runs a student's code.
    with ThreadPoolExecutor(jobs or max(1, min(joblib.cpu_count(), fit_in_memory))) as pool:
        futures = [pool.submit(_mark_or_flag, assignment, item, limits) for item in hand_ins]
        try:
            for _ in tqdm(as_completed(futures), "খাতা দেখা হচ্ছে", len(futures), unit=" খাতা"):
                pass
        except KeyboardInterrupt:
            execution.cancelled.set()
            pool.shutdown(cancel_futures=True)
            raise
    return [future.result() for future in futures]


def _mark_or_flag(assignment: Assignment, hand_in: HandIn, limits: execution.Limits) -> Result:
    try:
        return mark(assignment, hand_in, limits)
    except Exception as error:  # whatever went wrong, the rest of the class is still graded
        tqdm.write(f"{hand_in.file}: {error!r}")
        return Result(hand_in, assignment, ["grader_error"])
