"""What earlier runs worked out, so that a regrade runs only what changed.

No typed mark is kept here: deleting the file costs only time.
"""

import dataclasses
import hashlib
import json
from pathlib import Path
from typing import Any

from instructor.grader.execution import STOPS, Limits
from instructor.grader.files import replace_file
from instructor.grader.hand_ins import HandIn
from instructor.grader.ids import id_key
from instructor.grader.results import Result
from instructor.grader.roster import Roster, read_names

CACHE_FILE = ".results.json"


class Cache:
    def __init__(self, folder: Path, fingerprint: str, limits: Limits, rerun: bool) -> None:
        self.path, self.fingerprint = folder / CACHE_FILE, fingerprint
        self.limits = list(dataclasses.astuple(limits))
        self.known: dict[str, Any] = {} if rerun else self._read()

    def _read(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.path.read_bytes())[self.fingerprint])
        except (OSError, ValueError, LookupError, TypeError):
            return {}

    def result_of(self, hand_in: HandIn) -> Result | None:
        if _key(hand_in) not in self.known:
            return None
        limits, stored = self.known[_key(hand_in)]
        result = Result.from_json(stored)
        was_stopped = any(problem in STOPS for problem in result.problems)
        is_no_stricter = all(now >= then for now, then in zip(self.limits, limits, strict=True))
        return result if limits == self.limits or (is_no_stricter and not was_stopped) else None

    def last_result(self, work: str, student_id: str) -> Result | None:
        """For the page of a row whose file has gone."""
        kept = self.known.get(_key_of_work(work, student_id))
        return Result.from_json(kept[1]) if kept else None

    def keep(self, hand_in: HandIn, result: Result) -> None:
        if "grader_error" not in result.problems:
            self.known[_key(hand_in)] = [self.limits, dataclasses.asdict(result)]

    def roster(self, path: Path | None) -> Roster:
        """Reading a spreadsheet takes longer than the rest of a regrade."""
        if path is None:
            return Roster({})
        key = f"roster {hashlib.sha256(path.read_bytes()).hexdigest()}"
        if key not in self.known:
            self.known[key] = read_names(path)
        return Roster(self.known[key])

    def save(self) -> None:
        replace_file(self.path, json.dumps({self.fingerprint: self.known}).encode())


def _key(hand_in: HandIn) -> str:
    return _key_of_work(hand_in.work, hand_in.student_id) if hand_in.work else hand_in.fault


def _key_of_work(work: str, student_id: str) -> str:
    return f"{work} {id_key(student_id)}"
