"""The course's ZIP on Windows Python, in a folder named in Bengali with a space."""

import json
import re
import shutil
import time
from contextlib import suppress
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import nbformat
import pytest

from tests.hand_ins import filled_in
from tests.instructor.tiny import command, read_csv, type_in, zipped
from tests.platforms.smoke import ASSIGNMENT, CHAPTERS, STUDENT, assert_same_results
from tests.platforms.wine import Windows
from tools import ROOT
from tools.course_zip import COURSE_ZIP, write_course_zip
from tools.output_check import warnings_in

# On Windows, kNN's scores on chapter 11's survey differ in the third place.
TOLERANCE = 0.01
PRINTING = """
import locale, sys
from bazar_churn import choose_model, make_churn
X, y = make_churn(300)
print(sys.platform, locale.getencoding())
print(choose_model(X.assign(churn=y), "churn", candidates=1))
"""


class Laptop:
    def __init__(self, windows):
        self.windows = windows
        with ZipFile(write_course_zip(ROOT, windows.work)) as packed:
            packed.extractall(windows.drive / "আমার কোর্স")
        self.course = windows.drive / "আমার কোর্স/bazar-churn"
        self.executable = self.course / ".venv/Scripts/python.exe"
        windows.run(windows.python, "-m", "venv", ".venv", folder=self.course)
        pins = [ROOT / folder / "requirements.txt" for folder in (".", "book", "instructor")]
        windows.unpack_wheels(self.course / ".venv", *pins)
        offline = ["--no-index", "--no-build-isolation"]
        self.python("-m", "pip", "install", *offline, "-r", "requirements.txt", "-e", ".")

    def python(self, *arguments, folder=None):
        return self.windows.run(self.executable, *arguments, folder=folder or self.course)

    def run_notebook(self, name):
        run = ["--to=notebook", "--execute", "--coalesce-streams", "--output=ran.ipynb"]
        self.python("-m", "nbconvert", *run, name)
        return nbformat.read((self.course / name).with_name("ran.ipynb"), as_version=4)


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    windows = Windows(tmp_path_factory.mktemp("windows"))
    try:
        yield Laptop(windows)
    finally:
        windows.stop()


def test_a_decision_prints_to_a_pipe(laptop):
    platform, _, decision = laptop.python("-c", PRINTING).partition("\r\n")
    assert platform == "win32 cp1252"
    assert re.search("[অ-হ]", decision) and "\ufffd" not in decision


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_shows_its_stored_results(laptop, name):
    stored = nbformat.read(laptop.course / "notebooks" / name, as_version=4)
    assert_same_results(stored, laptop.run_notebook(f"notebooks/{name}"), TOLERANCE)


def test_an_assignment_runs_and_grades(laptop):
    teacher = laptop.course.with_name("শিক্ষক")
    shutil.copytree(ROOT / "instructor", teacher / "instructor")
    (teacher / "class").mkdir()
    exercise = laptop.course / f"notebooks/exercises/{ASSIGNMENT}.ipynb"
    nbformat.write(filled_in(exercise, STUDENT), laptop.course / "mine.ipynb")
    ran = laptop.run_notebook("mine.ipynb")
    assert warnings_in(ran) == []
    nbformat.write(ran, teacher / f"class/{STUDENT}.ipynb")
    laptop.python("instructor/grade.py", ASSIGNMENT, "class", "--out=grades.csv", folder=teacher)
    [row] = read_csv(teacher / "grades.csv")
    assert (row["score"], row["status"]) == (row["max_score"], "ok")

    moodle = {f"রহিম_7_assignsubmission_file/{ASSIGNMENT}.ipynb": nbformat.writes(ran)}
    (teacher / "moodle.zip").write_bytes(zipped(moodle))
    type_in(teacher / "grades.csv", written="3")
    laptop.python("instructor/grade.py", ASSIGNMENT, "moodle.zip", folder=teacher)
    laptop.python("instructor/term.py", ".", folder=teacher)
    assert [row["Grade"] for row in read_csv(teacher / "grades_moodle.csv")] == ["19"]
    assert [row["total"] for row in read_csv(teacher / "term.csv")] == ["19"]


def test_the_slides_build_and_a_seed_draws_the_same_exam_as_here(laptop):
    teacher = laptop.course.with_name("পরীক্ষক")
    shutil.copytree(laptop.course, teacher, ignore=shutil.ignore_patterns(".venv", "_build"))
    shutil.copytree(ROOT / "instructor", teacher / "instructor", dirs_exist_ok=True)
    laptop.python("-m", "tools.slides", "03", folder=teacher)
    assert "নাসরিন" in (teacher / "_build/slides/03_honest_comparison.html").read_text("utf-8")
    laptop.python("instructor/exam.py", "--seed=১২৩", "--out=exam", folder=teacher)
    assert command(teacher, "exam.py", "--seed=123", "--out=here").returncode == 0
    there, here = ((teacher / name / "key_A.html").read_bytes() for name in ("exam", "here"))
    assert there == here


def wait_until_it_answers(opener, address):
    """The server prints its address before it listens."""
    for _ in range(120):
        with suppress(URLError):
            return opener.open(address, timeout=120).close()
        time.sleep(1)


def test_jupyterlab_serves_the_notebooks(laptop):
    arguments = ["-m", "jupyterlab", "notebooks", "--no-browser", "--ip=127.0.0.1"]
    server = laptop.windows.start(laptop.executable, *arguments, folder=laptop.course)
    try:
        lines = (
            re.search(rb"(http://127.0.0.1:\d+)/lab(\?token=\w+)", line) for line in server.stdout
        )
        host, token = map(bytes.decode, next(filter(None, lines)).groups())
        local = build_opener(ProxyHandler({}))
        wait_until_it_answers(local, f"{host}/api")
        with local.open(f"{host}/api/contents{token}", timeout=120) as listing:
            assert set(CHAPTERS) <= {entry["name"] for entry in json.load(listing)["content"]}
        local.open(f"{host}/api/shutdown{token}", data=b"", timeout=120).close()
    finally:
        server.kill()


def test_the_book_builds(laptop):
    laptop.python("-m", "tools.build_book")
    site = laptop.course / "_build/html"
    assert "নাসরিন" in (site / "notebooks/01_baselines.html").read_text(encoding="utf-8")
    assert (site / "lite/files" / CHAPTERS[0]).is_file() and (site / COURSE_ZIP).is_file()
    assert not (site / "instructor/source").exists()
