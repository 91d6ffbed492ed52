"""Mark many hand-ins at a time."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed

import joblib
import psutil
from tqdm import tqdm

from instructor.grader import execution
from instructor.grader.assignment import Assignment
from instructor.grader.execution import Limits
from instructor.grader.hand_ins import HandIn
from instructor.grader.marking import mark, unmarked
from instructor.grader.results import Result


def mark_all(
    assignment: Assignment,
    hand_ins: list[HandIn],
    limits: Limits,
    jobs: int | None,
    on_result: Callable[[HandIn, Result], None] = lambda hand_in, result: None,
) -> list[Result]:
    fit_in_memory = int(psutil.virtual_memory().available / 2**20 / limits.megabytes)
    # Threads are enough: each only watches the process that runs a student's code.
    with ThreadPoolExecutor(jobs or max(1, min(joblib.cpu_count(), fit_in_memory))) as pool:
        futures = {pool.submit(_mark_or_flag, assignment, item, limits): item for item in hand_ins}
        try:
            for done in tqdm(as_completed(futures), "খাতা দেখা হচ্ছে", len(futures), unit=" খাতা"):
                on_result(futures[done], done.result())
        except KeyboardInterrupt:
            execution.cancelled.set()
            pool.shutdown(cancel_futures=True)
            raise
    return [future.result() for future in futures]


def _mark_or_flag(assignment: Assignment, hand_in: HandIn, limits: Limits) -> Result:
    try:
        return mark(assignment, hand_in, limits)
    except Exception as error:  # whatever went wrong, the rest of the class is still graded
        tqdm.write(f"{hand_in.file}: {error!r}")
        return unmarked(assignment, "grader_error")
