import pytest

from instructor.exams.paper import draw_papers
from instructor.exams.rendering import Heading, exam_files
from instructor.exams.syllabus import lessons, patterns_of


@pytest.fixture(scope="session")
def papers():
    """Sets A and B, with a question from every pattern."""
    patterns = patterns_of(lessons())
    return draw_papers("every pattern", patterns, sum(pattern.marks for pattern in patterns))


@pytest.fixture(scope="session")
def heading():
    return Heading('মধ্যপর্ব <b>"ক" & খ</b> 1/2 ]]>', 90, "বিভাগ", "CSE 4203", "৭ মার্চ")


@pytest.fixture(scope="session")
def files(papers, heading):
    return exam_files(papers, heading)
