"""When two spellings are one student's ID."""

import importlib.util
import re
import runpy
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from instructor.grader.command_line import UsageError

Item = TypeVar("Item")

_package: Any = importlib.util.find_spec("bazar_churn")
PACKAGE_FOLDER = Path(_package.origin).parent
# Importing the package would load scikit-learn, which takes longer than a whole regrade.
_seed: Callable[[str], int] = runpy.run_path(str(PACKAGE_FOLDER / "exercises.py"))["student_seed"]

# What Excel makes of an ID that it takes for a long number or a date: 1.81E+11, Jan-24, 1/2/2024.
EXCELS_OWN = re.compile(
    r"\d([.,]\d+)?E\+\d+|\d\d?-[A-Z][a-z]{2}(-\d\d)?|[A-Z][a-z]{2}-\d\d|\d\d?[/.]\d\d?[/.]\d{4}"
)
SUMMARY_ROW = re.compile(
    r"(grand |class )?(total|sum|average|avg|mean|median|(max|min)(imum)?|highest|lowest|full"
    r"|সর্বমোট|মোট|গড়|সর্বোচ্চ|সর্বনিম্ন|পূর্ণমান)( marks?| নম্বর)?\W*",
    re.I,
)


def id_key(student_id: str) -> int | None:
    """IDs that give the same data are one ID."""
    return _seed(student_id) if student_id.strip() else None


def loose_key(student_id: str) -> int | None:
    """Excel saves 007 as 7, and a student may leave out the dash of 2024-047."""
    return id_key(re.sub(r"[\s./_–-]", "", student_id).lstrip("0০"))


def before_excel(shown: str, known: str) -> str:
    """Return `known` if `shown` may be what Excel made of it, and otherwise `shown`."""
    is_rewritten = loose_key(shown) == loose_key(known) and len(shown) < len(known)
    return known if known and (is_rewritten or EXCELS_OWN.fullmatch(shown)) else shown


def refuse_if_rounded(student_id: str, where: object) -> None:
    if "E+" in student_id and EXCELS_OWN.fullmatch(student_id):
        raise UsageError(
            f"{where}: Excel একটি ID-কে {student_id} বানিয়ে ফেলেছে, তাই তার অঙ্কগুলো হারিয়েছে। "
            "ID-টি আবার লিখুন, শুরুতে একটি ' চিহ্ন দিয়ে।"
        )


def names_a_student(student_id: str) -> bool:
    """A spreadsheet may end in a row of totals."""
    return bool(student_id) and not SUMMARY_ROW.fullmatch(student_id)


def looks_like_an_id(name: str) -> bool:
    """`CSE-042` does, and `hw3`, `late 12 Jan` and `12-01-2027` do not."""
    digits, letters = sum(map(str.isdecimal, name)), sum(map(str.isalpha, name))
    is_a_date = re.fullmatch(r"\d\d?[-.]\d\d?[-.]\d{4}|\d{4}-\d\d-\d\d", name)
    return digits > 0 and digits >= letters and len(name) <= 20 and not is_a_date


def participant_in(account: str) -> str:
    """Return the number in Moodle's `Name_123`, which outlasts a change of name."""
    return account.rpartition("_")[2]


def grouped(items: Iterable[Item], key: Callable[..., Hashable]) -> dict[Hashable, list[Item]]:
    """Group in order of first appearance. Items with an empty key are left out."""
    groups = defaultdict(list)
    for item in items:
        if name := key(item):
            groups[name].append(item)
    return dict(groups)
