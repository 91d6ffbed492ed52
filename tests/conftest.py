import os

import pytest
from hypothesis import settings

os.environ["TQDM_DISABLE"] = "1"
if "PYTEST_XDIST_WORKER" in os.environ:
    # Threads that wait for each other crawl when another test has the other core.
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

# These leave a core idle and assert no timing, so `make test` runs them two at a time.
ONE_CORE = ("book/", "editing/", "lab/", "lite/", "test_course_zip", "test_install")
ONE_CORE += ("instructor/", "choice/", "columns/", "tables/", "exams/", "slides/")
# These stop students' code by the clock.
ALONE = ("instructor/test_grader", "instructor/test_mock_class")

pytest_plugins = ["tests.site_fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        name = item.nodeid.removeprefix("tests/")
        if name.startswith(ONE_CORE) and not name.startswith(ALONE):
            item.add_marker("one_core")
