"""Whose each handed-in file is, by its name or by the ID typed in it."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from instructor.grader.command_line import UsageError
from instructor.grader.downloads import File, list_files
from instructor.grader.ids import grouped, id_key, looks_like_an_id, participant_in
from instructor.grader.names import name_key
from instructor.grader.notebook import PRACTICE_ID, Notebook, digest, parse_notebook

# What browsers and file managers add to a name: "ID (1).ipynb", "ID.ipynb.ipynb".
NAME_SUFFIX = re.compile(r"(\s*\(\d+\)|\.ipynb)*(\.[a-z][a-z\d]{0,4}|\.7z)?$", re.I)
# A folder, or the start of a file's name if Moodle was told to use no folders.
MOODLE = re.compile(r"(?P<account>(?P<name>.*)_\d+)_assignsubmission_[a-z]+_?(?P<own>.*)")
ANONYMOUS = "Participant"  # everyone's name, if Moodle was told to hide them
CLASSROOM = re.compile(r"(?P<name>.*?\S) [-–] (?P<own>.+)")


@dataclass(frozen=True)
class HandIn:
    file: str  # its path within the download
    student_id: str
    notebook: Notebook | None
    fault: str = ""  # why there is no notebook
    name: str = ""  # as Moodle or Classroom gave it
    account: str = ""  # Moodle's `Name_123`
    own_name: str = ""  # what the student called the file
    has_id: bool = True  # if not, `student_id` is only a label
    typed_id: str = ""
    claimed: str = ""  # `student_id` before the roster or the sheet put it right

    @property
    def claim(self) -> str:
        return self.claimed or self.student_id

    @cached_property
    def work(self) -> str:
        """Names the notebook's content, whatever the file is called."""
        return digest(self.notebook) if self.notebook else ""

    @property
    def owner(self) -> Hashable:
        """Tells apart two students who typed the same ID."""
        return participant_in(self.account) or (name_key(self.name), id_key(self.student_id))


def id_in(file_name: str) -> str:
    return NAME_SUFFIX.sub("", file_name, count=1).strip() or file_name


def find_hand_ins(download: Path, ignore: set[Path], left_as_is: list[str]) -> list[HandIn]:
    """List every file. `left_as_is` holds the IDs that the assignment was released with."""
    files = list_files(download, ignore)
    notebooks = {file: parse_notebook(file.content) for file in files}
    if not any(notebooks[file] or _is_called_notebook(file) for file in files):
        raise UsageError(f"{download}-এ কোনো .ipynb ফাইল নেই।")
    unset = {id_key(typed) for typed in (PRACTICE_ID, *left_as_is)}
    typed = {file: _own_id(notebook, unset) for file, notebook in notebooks.items()}
    found = []
    shared = _shared_folders(typed)
    for file in files:
        start = max(end for end in range(len(file.parts)) if not end or file.parts[:end] in shared)
        found.append(_named(file, notebooks[file], typed[file], file.parts[start:]))
    return _with_ids_of_siblings(found)


def _own_id(notebook: Notebook | None, unset: set[int | None]) -> str:
    typed = notebook.typed_ids if notebook else []
    return next((each for each in typed if id_key(each) not in unset), "")


def _is_called_notebook(file: File) -> bool:
    return file.parts[-1].lower().endswith(".ipynb")


def _shared_folders(typed: dict[File, str]) -> set[tuple[str, ...]]:
    """The folders and ZIPs that hold several students' work, and so name no student."""
    inside = [(file.parts[:end], typed[file]) for file in typed for end in range(len(file.parts))]
    ids = {
        folder: {id_key(typed_id) for _, typed_id in pairs} - {None}
        for folder, pairs in grouped(inside, lambda pair: pair[0]).items()
    }
    return {
        folder
        for folder, _ in inside
        if folder and len(ids[folder] - {id_key(id_in(folder[-1]))}) > 1
    }


def _named(file: File, notebook: Notebook | None, typed: str, parts: tuple[str, ...]) -> HandIn:
    """`parts` is the file's path below any shared folder."""
    fault = file.fault or ("corrupt" if _is_called_notebook(file) else "not_notebook")
    names = list(map(id_in, parts))
    plain = HandIn("/".join(file.parts), names[0], notebook, "" if notebook else fault)
    plain = replace(plain, typed_id=typed, own_name=names[-1])
    if moodle := next(filter(None, map(MOODLE.fullmatch, file.parts)), None):
        own = id_in(moodle["own"]) if moodle.string == parts[-1] else names[-1]
        name = "" if moodle["name"] == ANONYMOUS else moodle["name"]
        plain = replace(plain, account=moodle["account"], name=name, own_name=own)
        return _by_notebook(plain, moodle["account"])
    for name in names:
        if id_key(name) == id_key(typed) or (looks_like_an_id(name) and not CLASSROOM.match(name)):
            return replace(plain, student_id=name)
    if classroom := next(filter(None, map(CLASSROOM.fullmatch, names)), None):
        name, own = classroom["name"], classroom["own"]
        if notebook and notebook.assignment and str(notebook.assignment) in name:
            own, _, name = classroom.string.rpartition(" - ")  # Drive may put the sender last
        return _by_notebook(replace(plain, name=name, own_name=own), classroom.string)
    # A folder such as `late` is more likely the instructor's than a student's.
    return plain if len(parts) == 1 or not notebook else _by_notebook(plain, names[-1])


def _by_notebook(hand_in: HandIn, label: str) -> HandIn:
    return replace(hand_in, student_id=hand_in.typed_id or label, has_id=bool(hand_in.typed_id))


def _with_ids_of_siblings(hand_ins: list[HandIn]) -> list[HandIn]:
    """Give a file with no ID the one that its owner typed in another file."""

    def sender(hand_in: HandIn) -> Hashable:
        return hand_in.account or name_key(hand_in.name)

    with_id = grouped((hand_in for hand_in in hand_ins if hand_in.has_id), sender)
    found = []
    for hand_in in hand_ins:
        siblings = with_id.get(sender(hand_in), [])
        # In Classroom, a notebook of the same name may be a namesake's.
        is_theirs = hand_in.account or not hand_in.notebook
        if not hand_in.has_id and is_theirs and len({id_key(s.student_id) for s in siblings}) == 1:
            hand_in = replace(hand_in, student_id=siblings[0].student_id, has_id=True)
        found.append(hand_in)
    return found
