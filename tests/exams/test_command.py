"""The command, as a lecturer runs it."""

import os
import subprocess
import sys

import pytest

from instructor.exams.syllabus import lessons, patterns_of
from tools import ROOT

NAMES = ["key_A.html", "key_B.html", "moodle.xml", "paper_A.html", "paper_B.html"]
SEED = "কাঁঠাল নৌকা Zebra"


@pytest.fixture
def exam(tmp_path):
    def run(*options, python=(), **settings):
        command = [sys.executable, *python, ROOT / "instructor/exam.py", "--seed", SEED]
        return subprocess.run(
            [*command, "--out", "পরীক্ষা", *options],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": ""} | settings,
            capture_output=True,
            encoding="utf-8",
        )

    return run


@pytest.fixture
def out(tmp_path):
    return tmp_path / "পরীক্ষা"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_five_files_are_written_and_none_holds_the_seed(exam, out):
    done = exam("--lessons", "১-৩", "--marks", "২০", "--minutes", "75", "--title", "কুইজ ১")
    assert (done.returncode, done.stderr) == (0, "")
    assert sorted(contents(out)) == NAMES
    assert "পূর্ণমান ২০" in done.stdout and "seed ছোট" not in done.stdout
    paper = (out / "paper_A.html").read_text(encoding="utf-8")
    assert all(text in paper for text in ["কুইজ ১", "পূর্ণমান: ২০", "১ ঘণ্টা ১৫ মিনিট"])
    assert not any(SEED.encode() in content for content in contents(out).values())


def test_the_files_do_not_depend_on_the_run_or_the_locale(exam, out, tmp_path):
    every = str(sum(pattern.marks for pattern in patterns_of(lessons())))
    assert exam("--marks", every, PYTHONHASHSEED="1").returncode == 0
    again = exam("--marks", every, "--out", "again", PYTHONHASHSEED="2", PYTHONIOENCODING="cp1252")
    assert again.returncode == 0
    assert contents(out) == contents(tmp_path / "again")


def test_no_numerical_library_is_imported(exam):
    done = exam(python=["-X", "importtime"])
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "jinja2" in imported
    assert not imported & {"numpy", "pandas", "sklearn", "bazar_churn", "nbformat"}


def test_running_again_restores_a_lost_key_even_with_the_seed_unquoted(exam, out):
    exam("--lessons", "3")
    before = contents(out)
    (out / "key_B.html").unlink()
    assert exam("--lessons", "3", "--seed", *SEED.split()).returncode == 0
    assert contents(out) == before


def test_another_exam_is_never_overwritten_or_mixed_in(exam, out):
    exam("--lessons", "3")
    (out / "paper_A.html").unlink()
    before = contents(out)
    done = exam("--lessons", "3", "--seed", "another")
    assert done.returncode == 1 and "key_A.html" in done.stderr
    assert contents(out) == before


def test_a_guessable_seed_and_a_lesson_left_out_are_mentioned(exam):
    said = exam("--seed", "2027", "--marks", "10").stdout
    assert "seed ছোট" in said and "প্রশ্ন পড়েনি" in said


def test_a_question_that_helps_with_another_is_mentioned(exam):
    assert "10.fault_in_a_scorer প্রশ্নটি পড়লে" in exam("--lessons", "10").stdout


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (["--marks", "1000"], "পূর্ণমান হতে পারে"),
        (["--marks", "0"], "«0»"),
        (["--marks", "12.5"], "«12.5»"),
        (["--lessons", "14"], "«14»"),
        (["--lessons", ""], "--lessons"),
        (["--seed", ""], "--seed"),
        (["--skip", "nothing"], "«nothing»"),
        (["--title", "a\x07"], "--title"),
        (["--out", ROOT / "README.md"], "একটি ফাইল"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(exam, tmp_path, options, named):
    done = exam(*options)
    assert done.returncode and named in done.stderr and "Traceback" not in done.stderr
    assert list(tmp_path.iterdir()) == []
