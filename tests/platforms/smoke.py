"""What is run on each platform, and what must hold of the run."""

from tools.dressing import plain
from tools.output_check import SCORE_TOLERANCE, differences

CHAPTERS = ["01_baselines.ipynb", "11_your_own_table.ipynb"]
ASSIGNMENT, STUDENT = "01_baselines", "2024-001"


def assert_same_results(stored, fresh, tolerance=SCORE_TOLERANCE):
    found = differences(plain(stored), plain(fresh), tolerance)
    assert not found, "\n\n".join(found)
