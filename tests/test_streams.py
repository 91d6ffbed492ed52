"""Importing the package makes Bengali printable where the system's encoding lacks it."""

import io
import os
import subprocess
import sys

import pytest

from bazar_churn.streams import allow_bengali_output


@pytest.mark.parametrize(
    ("encoding", "chosen", "written"),
    [
        ("cp1252", "", "গাছ ±".encode()),
        ("cp1252", "cp1252", rb"\u0997\u09be\u099b " + b"\xb1"),
        ("utf-16-le", "", "গাছ ±".encode("utf-16-le")),
    ],
)
def test_what_a_pipe_receives(monkeypatch, encoding, chosen, written):
    pipe = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    monkeypatch.setattr("sys.stdout", pipe)
    monkeypatch.setattr("sys.stderr", None)  # as under pythonw.exe
    monkeypatch.setenv("PYTHONIOENCODING", chosen)
    allow_bengali_output()
    print("গাছ ±", end="", flush=True)
    assert pipe.buffer.getvalue() == written


def test_importing_the_package_is_enough():
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    command = [sys.executable, "-c", "import bazar_churn; print('\\u0997')"]
    settings = os.environ | ascii_only | {"PYTHONIOENCODING": ""}
    assert subprocess.check_output(command, env=settings).strip() == "গ".encode()
