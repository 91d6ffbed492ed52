"""Run many small fits on all cores, one thread each, with a progress bar."""

import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from contextvars import ContextVar
from functools import cache
from math import inf
from time import perf_counter, sleep
from typing import Any, Self

from joblib import effective_n_jobs, parallel_config
from joblib.parallel import LokyBackend, get_active_backend
from sklearn.utils.parallel import Parallel, delayed
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from bazar_churn.process_state import Heard, Shared, hearing_warnings

# Starting workers costs a second or two of imports. Work shorter than this, on a table
# smaller than this, ends sooner in the calling process.
SECONDS_WORTH_WORKERS = 4.0
ROWS_WORTH_WORKERS = 3000

Job = Callable[[], Any]


class ProgressBar(tqdm):
    """Appears after two seconds, and leaves nothing behind."""

    monitor_interval = 0  # a browser cannot start tqdm's thread

    def __init__(self, label: str, total: float) -> None:
        layout = "{desc} {percentage:3.0f}% |{bar:20}| {elapsed}"
        # A notebook paints stderr red, as if something had gone wrong.
        stream = sys.stdout if "IPython" in sys.modules else sys.stderr
        hidden: dict[str, Any] = {"disable": True} if _inside_a_job.get() else {}
        super().__init__(
            desc=label, total=total, bar_format=layout, file=stream, delay=2, leave=False, **hidden
        )

    def advance(self, amount: float) -> None:
        if not self.disable:
            self.update(min(amount, self.total - self.n))


# A job's own calls of `compare` or `tune` show no bar.
_inside_a_job: ContextVar[bool] = ContextVar("inside_a_job", default=False)


@cache
def _thread_pools(api: str) -> ThreadpoolController:
    return ThreadpoolController().select(user_api=api)


def _let_any_thread_set_blas() -> None:
    """From version 3.8, threadpoolctl obeys only the thread that set OpenBLAS's limit."""
    for library in _thread_pools("blas").lib_controllers:
        if hasattr(library, "clear_controlling_thread"):
            library.clear_controlling_thread(force=True)


@contextmanager
def _blas_limited() -> Iterator[None]:
    limit = _thread_pools("blas").limit(limits=1)
    try:
        yield
    finally:  # perhaps in another thread than the one that entered
        _let_any_thread_set_blas()
        limit.restore_original_limits()
        _let_any_thread_set_blas()


# OpenMP's limit belongs to a thread, and BLAS's to the whole process.
_one_blas_thread = Shared(_blas_limited)


@contextmanager
def one_thread() -> Iterator[None]:
    """Keep the numerical libraries to one thread. A browser has no more than one."""
    with ExitStack() as limits:
        if sys.platform != "emscripten":
            limits.enter_context(_one_blas_thread)
            limits.enter_context(_thread_pools("openmp").limit(limits=1))
        yield


def _run_alone(job: Job) -> tuple[Any, Heard]:
    """Use one thread, so that times compare, and carry a worker's warnings home."""
    token = _inside_a_job.set(True)
    try:
        with one_thread(), parallel_config(backend="sequential"), hearing_warnings() as heard:
            return job(), heard
    finally:
        _inside_a_job.reset(token)


class Workers:
    """Runs lists of jobs through joblib, and brings their warnings home."""

    _seconds_without_workers = 0.0  # of the whole process, since workers outlive a call

    def __init__(self, n_jobs: int | None, rows: int, label: str, total: float) -> None:
        if n_jobs == 0:
            raise ValueError("n_jobs শূন্য হতে পারে না; সব core-এর জন্য -1, একটির জন্য 1 দিন।")
        self.count = 1 if sys.platform == "emscripten" else effective_n_jobs(n_jobs)
        self._start_at_once = rows >= ROWS_WORTH_WORKERS or not isinstance(
            get_active_backend()[0], LokyBackend
        )
        self.progress = ProgressBar(label, total)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.progress.close()

    def warm_up(self) -> None:
        """Start the workers now, so that no budget in seconds pays for it."""
        if self.count > 1 and Workers._seconds_without_workers < inf:
            self._start_at_once = True
            self.run([lambda: sleep(0.2)] * self.count, progress=0)

    def run(self, jobs: Sequence[Job], progress: float) -> list[Any]:
        """Give the jobs' results in order, and move the bar by `progress` in all."""
        results: list[Any] = []

        def collect(result: Any, heard: Heard) -> None:
            results.append(result)
            for category, message in heard:
                warnings.warn(message, category, stacklevel=2)
            self.progress.advance(progress / len(jobs))

        started = perf_counter()
        for done, job in enumerate(jobs):
            seconds_left = (perf_counter() - started) / max(done, 1) * (len(jobs) - done)
            worth_workers = Workers._seconds_without_workers + seconds_left > SECONDS_WORTH_WORKERS
            if self.count > 1 and (self._start_at_once or worth_workers):
                break
            collect(*_run_alone(job))
        else:
            Workers._seconds_without_workers += perf_counter() - started
            return results

        Workers._seconds_without_workers = inf
        parallel = Parallel(self.count, return_as="generator", batch_size=1)
        with closing(parallel(delayed(_run_alone)(job) for job in jobs[done:])) as outcomes:
            for outcome in outcomes:
                collect(*outcome)
        return results
