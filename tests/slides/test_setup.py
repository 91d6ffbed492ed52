"""`make slides` installs the book's requirements and no others."""

import re
import subprocess
import sys

from tools import ROOT


def test_the_build_imports_nothing_that_only_graders_or_editors_install():
    pins = "".join(
        (ROOT / folder / "requirements.txt").read_text(encoding="utf-8")
        for folder in ("instructor", "tests")
    )
    # The learner's JupyterLab brings psutil.
    others = set(re.findall(r"(?m)^(\w+)==", pins)) - {"psutil"}
    code = "import sys, tools.slides.__main__; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert {"jupytext", "nbgrader"} <= others and not others & set(loaded)
