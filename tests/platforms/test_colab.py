"""The course's ZIP in a replica of Colab: its Python, its libraries' versions and its kernel.

Ours are only `google.colab` itself and the page. COLAB_PYTHON names the Python 3.13 to use.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import v4

from instructor.grader.classroom import grade_class
from instructor.grader.execution import Limits
from instructor.grader.setup_cell import SETUP_ID
from instructor.grader.source import Source
from tests.hand_ins import filled_in, saved_from_colab
from tests.platforms.smoke import ASSIGNMENT, CHAPTERS, STUDENT, assert_same_results
from tools import ROOT
from tools.course_zip import write_course_zip
from tools.output_check import warnings_in

# An upload works once, so a second request fails the run.
GOOGLE_COLAB = """import shutil, types
import matplotlib, numpy, pandas  # Colab's kernel loads these before the first cell
files = types.SimpleNamespace(upload=lambda: shutil.move({zip!r}, "."))
"""


class Replica:
    def __init__(self, folder):
        self.content, self.notebooks = folder / "content", folder / "bazar-churn/notebooks"
        self.content.mkdir()
        course = write_course_zip(ROOT, folder)
        with ZipFile(course) as packed:
            packed.extractall(folder)
        python = folder / "env/bin/python"
        uv, wanted = [sys.executable, "-m", "uv"], os.environ.get("COLAB_PYTHON", "3.13")
        subprocess.run([*uv, "venv", "--python", wanted, folder / "env"], check=True)
        versions = Path(__file__).with_name("colab.txt")
        install = ["pip", "install", "--link-mode=copy", "--python", python, "-r", versions]
        subprocess.run([*uv, *install], check=True)
        google = next(folder.glob("env/lib/python3.13/site-*")) / "google"
        google.mkdir()
        (google / "colab.py").write_text(GOOGLE_COLAB.format(zip=str(course)))
        start = ["-m", "ipykernel_launcher", "--IPKernelApp.exec_lines=import google.colab"]
        kernel = {"argv": [str(python), *start, "-f", "{connection_file}"], "display_name": "Colab"}
        (folder / "kernels/colab").mkdir(parents=True)
        (folder / "kernels/colab/kernel.json").write_text(
            json.dumps(kernel | {"language": "python"})
        )

    def run(self, notebook):
        """Run all cells in a new session, as after "Restart session"."""
        place = {"metadata": {"path": self.content}}
        client = NotebookClient(
            notebook, kernel_name="colab", resources=place, coalesce_streams=True
        )
        return client.execute()

    def read(self, name):
        return nbformat.read(self.notebooks / name, as_version=4)


@pytest.fixture(scope="module")
def replica(tmp_path_factory):
    folder = tmp_path_factory.mktemp("colab")
    with pytest.MonkeyPatch.context() as settings:
        settings.setenv("JUPYTER_PATH", str(folder))
        settings.delenv("PYTHONPATH", raising=False)
        yield Replica(folder)


@pytest.fixture(scope="module")
def first_run(replica):
    """What the set-up cell shows a learner who chooses "Run all" for the first time."""
    with pytest.raises(CellExecutionError, match="No module named 'bazar_churn'"):
        replica.run(v4.new_notebook(cells=[v4.new_code_cell("import bazar_churn")]))
    notebook = replica.read(CHAPTERS[0])
    with pytest.raises(CellExecutionError):
        replica.run(notebook)
    return next(cell.outputs for cell in notebook.cells if cell.id == SETUP_ID)


def test_the_first_run_takes_the_zip_and_asks_for_a_restart(first_run):
    *progress, stop = first_run
    assert "bazar-churn.zip" in progress[0].text
    [shown] = stop.traceback
    assert "pandas-এর" in shown and "Restart session" in shown


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_shows_its_stored_results(replica, first_run, name):
    assert_same_results(replica.read(name), replica.run(replica.read(name)))


def test_an_assignment_runs_and_its_saved_copy_grades(replica, first_run, tmp_path):
    ran = replica.run(filled_in(replica.notebooks / f"exercises/{ASSIGNMENT}.ipynb", STUDENT))
    assert warnings_in(ran) == []
    (tmp_path / f"{STUDENT}.ipynb").write_text(saved_from_colab(ran))
    [row] = grade_class(Source(ASSIGNMENT), tmp_path, tmp_path / "grades.csv", Limits())
    assert (row.score, row.status) == (row.max_score, "ok")
