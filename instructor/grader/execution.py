"""Run a submission's cells in a process of their own, within limits of time and memory.

This takes the place of nbgrader's Execute step, which starts a cold kernel for each student,
has no memory limit, and gives up on the whole notebook when the kernel dies.
"""

import contextlib
import multiprocessing
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import psutil

from instructor.grader.worker import Outcome, Step, serve

TIMEOUT, MEMORY, CRASHED, NOT_RUN = "timeout", "memory", "crashed", "not_run"
STOPS = (TIMEOUT, MEMORY, CRASHED)
MAX_STOPS = 8
POLL_SECONDS = 0.05
# The limit is on CPU time, so that a busy machine costs no marks. A cell that
# only waits uses none, and is stopped after this many times the limit.
WAITING_FACTOR = 4

PRELOADED = [
    "IPython.core.interactiveshell",
    "bazar_churn",
    "matplotlib.pyplot",
    "pandas",
    "psutil",
    "sklearn.ensemble",
    "sklearn.neural_network",
]

# Importing scikit-learn takes longer than most assignments. On Linux one server imports it,
# and every student gets a fresh copy of that server. Elsewhere copying is unsafe or impossible.
context: Any = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
context.set_forkserver_preload(PRELOADED)
# multiprocessing polls all its children whenever it starts one, which is not thread-safe.
_process_lock = threading.Lock()

cancelled = threading.Event()


@dataclass(frozen=True)
class Limits:
    cell_seconds: float = 30
    megabytes: float = 1024


def warm_up() -> None:
    """Let the server start its imports while the grader does its own."""
    if sys.platform == "linux":
        from multiprocessing import forkserver

        forkserver.ensure_running()


def execute(steps: list[Step], student_id: str, limits: Limits) -> list[Outcome]:
    """Return an outcome for every step.

    A cell that must be stopped takes its process with it. The notebook then starts again
    without that cell, so that the other tasks can still earn their marks.
    """
    outcomes = [Outcome(NOT_RUN)] * len(steps)
    pending = list(range(len(steps)))
    for _ in range(MAX_STOPS):
        with _worker(student_id, limits) as worker:
            for index in pending:
                outcomes[index] = worker.run(steps[index])
                if outcomes[index].error in STOPS:
                    break
            else:
                return outcomes
        stopped = steps[index]
        pending.remove(index)
        if stopped.kind == "test":
            # The task's later tests would call the same function, and wait as long again.
            same_task = ("test", stopped.task)
            pending = [
                i for i in pending if i < index or (steps[i].kind, steps[i].task) != same_task
            ]
    return outcomes


class _Worker:
    def __init__(self, connection: Any, pid: int, limits: Limits) -> None:
        self.connection = connection
        self.root = psutil.Process(pid)
        # Remembered, because a child can no longer be found once its parent has died.
        self.processes = {self.root}
        self.limits = limits

    def run(self, step: Step) -> Outcome:
        try:
            return self._watch(step)
        except (EOFError, OSError):
            return Outcome(CRASHED)

    def _watch(self, step: Step) -> Outcome:
        cpu_limit = self._usage()[0] + self.limits.cell_seconds
        deadline = time.monotonic() + WAITING_FACTOR * self.limits.cell_seconds
        self.connection.send(step)
        while not cancelled.is_set():
            finished = self.connection.poll(POLL_SECONDS)
            cpu_seconds, megabytes = self._usage()
            if megabytes > self.limits.megabytes:
                return Outcome(MEMORY)
            if finished:
                outcome: Outcome = self.connection.recv()
                return Outcome(MEMORY) if outcome.error == "MemoryError" else outcome
            if cpu_seconds > cpu_limit or time.monotonic() > deadline:
                return Outcome(TIMEOUT)
        raise KeyboardInterrupt

    def _usage(self) -> tuple[float, float]:
        """Return the CPU seconds and megabytes of the worker and all that it started."""
        with contextlib.suppress(psutil.Error):
            self.processes.update(self.root.children(recursive=True))
        cpu_seconds = megabytes = 0.0
        for process in self.processes:
            with contextlib.suppress(psutil.Error):
                cpu_seconds += sum(process.cpu_times()[:2])
                megabytes += process.memory_info().rss / 2**20
        return cpu_seconds, megabytes

    def kill(self) -> None:
        self._usage()
        for process in self.processes:
            with contextlib.suppress(psutil.Error):
                process.kill()


@contextlib.contextmanager
def _worker(student_id: str, limits: Limits) -> Iterator[_Worker]:
    ours, theirs = context.Pipe()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, ours:
        process = context.Process(target=serve, args=(theirs, student_id, folder))
        with _process_lock, theirs:
            process.start()
        worker = _Worker(ours, process.pid, limits)
        try:
            ours.recv()  # starting up is not charged to the student
            yield worker
        finally:
            worker.kill()
            with _process_lock:
                process.join()
