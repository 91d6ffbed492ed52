"""Every notebook runs again, and shows what it has stored."""

import pytest

from tools.output_check import differences
from tools.refresh_outputs import LESSONS, read
from tools.running import execute


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name)
def test_a_fresh_run_shows_the_stored_outputs(path):
    stored = read(path)
    if found := differences(stored, execute(stored)):
        pytest.fail("\n\n".join(found), pytrace=False)
