"""A mistyped command is answered in Bengali."""

import re

import pytest

from tests.instructor.tiny import command


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("exam.py --out paper", "এগুলোও দিতে হবে: --seed"),
        ("exam.py --out paper --seed", "--seed: এর পরে অন্তত একটি মান"),
        ("exam.py --out paper --seed s --m 40", "--m পুরোটা লিখুন: --marks, --minutes"),
        ("grade.py 01_baselines My Downloads", "চেনা গেল না: Downloads"),
        ("grade.py 01_baselines here --rerun=yes", "--rerun: এটি কোনো মান নেয় না"),
        ("term.py sheets --out", "--out: এর পরে একটি মান"),
        ("term.py sheets --best ten", "--best: শূন্যের বড় পূর্ণসংখ্যা চাই"),
    ],
)
def test_a_mistyped_command_names_the_mistake(tmp_path, typed, said):
    run = command(tmp_path, *typed.split())
    assert run.returncode == 2 and said in run.stderr
    assert not re.search("usage|error|argument", run.stderr)
    assert not list(tmp_path.iterdir())
