"""The class's list of IDs and names."""

import re
from pathlib import Path

from instructor.grader.class_lists import read_class_list
from instructor.grader.command_line import UsageError
from instructor.grader.ids import grouped, id_key, loose_key
from instructor.grader.names import (
    are_in_two_scripts,
    are_unlike_names,
    may_be_one_name,
    name_key,
    telling_words,
)

# "Name of the Students", but not "Father's name". A heading has lost its spaces and punctuation.
NAME_HEADING = re.compile(
    r"(?=.*(name|নাম))(names?|full|of|the|in|english|bangla|bengali|(student|candidate|examinee)s?"
    r"|নাম|পূর্ণ|পুরো|(শিক্ষার্থী|পরীক্ষার্থী|ছাত্রী?)(র|ের|দের)?|/)+"
)
NAME_PARTS = ["firstname", "lastname", "surname"]


class Roster:
    def __init__(self, names: dict[str, str]) -> None:
        self.names = names  # by ID
        self._by_id = grouped(names, id_key)
        self._by_loose_key = grouped(names, loose_key)
        self._by_name = grouped(names, lambda student_id: name_key(names[student_id]))
        self._by_words = grouped(names, lambda student_id: telling_words(names[student_id]))

    def spelling(self, student_id: str) -> str:
        """Return the ID as the roster has it, or nothing. Either may lack zeros or dashes."""
        alike = self._by_id.get(id_key(student_id))
        return _only(alike or self._by_loose_key.get(loose_key(student_id)))

    def id_of(self, name: str) -> str:
        """Return the ID of the one student with this name, give or take `Md.`, or nothing."""
        return _only(self._by_name.get(name_key(name)) or self._by_words.get(telling_words(name)))

    def id_like(self, name: str) -> str:
        """Return the ID of the one student who may be called this, or nothing."""
        alike = [each for each, listed in self.names.items() if may_be_one_name(listed, name)]
        return self.id_of(name) or _only(alike)

    def contradicts(self, student_id: str, name: str) -> bool:
        """Whether the name is another student's, or is nothing like this one's."""
        named = self.id_like(name) if self.cannot_compare(student_id, name) else self.id_of(name)
        is_anothers = named not in ("", self.spelling(student_id))
        return is_anothers or are_unlike_names(self.name_of(student_id), name)

    def cannot_compare(self, student_id: str, name: str) -> bool:
        return are_in_two_scripts(self.name_of(student_id), name)

    def lacks_name(self, student_id: str) -> bool:
        return bool(self.spelling(student_id)) and not self.name_of(student_id)

    def lacks(self, student_id: str) -> bool:
        return bool(self.names) and not self.spelling(student_id)

    def name_of(self, student_id: str) -> str:
        return self.names.get(self.spelling(student_id), "")

    def missing_from(self, student_ids: list[str]) -> list[str]:
        present = set(map(self.spelling, student_ids))
        return [student_id for student_id in self.names if student_id not in present]


def read_names(path: Path) -> dict[str, str]:
    names = {}
    for same in grouped(read_class_list(path), lambda row: id_key(row["student_id"])).values():
        student_id = same[0]["student_id"]
        if len({name_key(name_in(student)) for student in same}) > 1:
            raise UsageError(f"{path}-এ {student_id} ID-টি একাধিক শিক্ষার্থীর নামে আছে।")
        names[student_id] = name_in(same[0])
    return names


def name_in(student: dict[str, str]) -> str:
    whole = next(filter(None, map(student.get, filter(NAME_HEADING.fullmatch, student))), "")
    return whole or " ".join(filter(None, map(student.get, NAME_PARTS)))


def _only(found: list[str] | None) -> str:
    return found[0] if found and len(found) == 1 else ""
