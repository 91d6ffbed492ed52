import pytest

from instructor.grader.assignment import Assignment
from instructor.grader.source import Source
from tests.instructor.tiny import Course, write_source


@pytest.fixture(scope="session")
def private(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private")
    write_source(folder / "tiny.ipynb")
    return folder


@pytest.fixture(scope="session")
def tiny(private):
    return Assignment.load("tiny", private)


@pytest.fixture
def course(private, tmp_path):
    return Course(Source("tiny", private), tmp_path)
