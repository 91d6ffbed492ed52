"""Run a notebook from a fresh kernel."""

import warnings

from nbformat import NotebookNode

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "Field .* type could not be converted")
    from pytest_notebook.execution import execute_notebook
    from pytest_notebook.post_processors import coalesce_streams

SECONDS_FOR_A_CELL = 1800
LANGUAGE = {"name": "python", "pygments_lexer": "ipython3"}


def execute(notebook: NotebookNode) -> NotebookNode:
    """Give a copy with fresh outputs, run in an empty folder and without progress bars."""
    run = execute_notebook(notebook, timeout=SECONDS_FOR_A_CELL, exec_env={"TQDM_DISABLE": "1"})
    if run.exec_error:
        raise run.exec_error
    fresh, _ = coalesce_streams(run.notebook, {})
    fresh.metadata.language_info = LANGUAGE
    return fresh
