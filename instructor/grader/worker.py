"""The process in which one student's cells run, in IPython, as they would in a notebook."""

import io
import multiprocessing
import os
import re
import sys
import threading
import traceback
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, Literal

MAX_TEXT = 2000


@dataclass(frozen=True)
class Step:
    """A code cell to run. The instructor wrote the given ones and the tests."""

    code: str
    kind: Literal["student", "given", "test"]
    task: str = ""


@dataclass(frozen=True)
class Outcome:
    """How a cell ended: `error` is an exception's name, a reason for stopping it, or empty."""

    error: str = ""
    message: str = ""
    is_hint: bool = False  # the message is that of an assert in the cell itself
    output: str = ""


class _CappedText(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: MAX_TEXT - self.tell()])
        return len(text)

    def close(self) -> None:
        """Stay open: the text is read after the cell has run."""


def serve(connection: Connection, student_id: str, folder: str) -> None:
    """Run each step that arrives and send back its outcome, until killed."""
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    shell = _quiet_shell(folder)
    given: dict[str, Any] = {}
    connection.send(Outcome())
    while True:
        step = connection.recv()
        shell.user_ns["STUDENT_ID"] = student_id
        if step.kind == "test":
            # A test uses the instructor's functions, even if the student reused their names.
            shell.user_ns.update(given)
        before = dict(shell.user_ns)
        sys.stdout = output = _CappedText()
        result = shell.run_cell(step.code)
        if step.kind == "given":
            given |= {
                name: value
                for name, value in shell.user_ns.items()
                if callable(value) and before.get(name) is not value
            }
        error = result.error_before_exec or result.error_in_exec
        connection.send(_outcome(error, output.getvalue()))


def _outcome(error: BaseException | None, output: str) -> Outcome:
    if error is None:
        return Outcome(output=output)
    # The first frame is IPython's and the second the cell's; any more are calls that it made.
    in_cell = len(traceback.extract_tb(error.__traceback__)) == 2
    is_hint = in_cell and isinstance(error, AssertionError)
    return Outcome(type(error).__name__, str(error)[:MAX_TEXT], is_hint, output)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _quiet_shell(folder: str) -> Any:
    """Start IPython in `folder`, on one core, with no terminal, windows or shell commands."""
    os.chdir(folder)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    os.environ.update(LOKY_MAX_CPU_COUNT="1", OMP_NUM_THREADS="1", IPYTHONDIR=folder)

    # Imported here, so that the grader's own process does not pay for them.
    import matplotlib
    import sklearn  # noqa: F401 (loads the thread pools that are limited below)
    from IPython.core.interactiveshell import InteractiveShell
    from threadpoolctl import threadpool_limits
    from tqdm import tqdm
    from traitlets.config import Config

    def do_nothing(*args: object, **kwargs: object) -> None:
        return None

    matplotlib.use("agg")
    threadpool_limits(1)
    tqdm.set_lock(threading.RLock())  # its own lock would be reported as leaked when we are killed
    shell: Any = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    # A stray `!pip install` or `%pip install` must not change the instructor's Python.
    shell.system = shell.enable_gui = shell.showtraceback = shell.showsyntaxerror = do_nothing
    shell.ask_exit = sys.exit
    shell.input_transformers_post.append(_without_colab)
    return shell


def _without_colab(lines: list[str]) -> list[str]:
    """An indented import is left to fail, since the student's own `try` or `if` expects that."""
    return [re.sub(r"^from google\.colab ", "from instructor.grader.idle_colab ", x) for x in lines]
