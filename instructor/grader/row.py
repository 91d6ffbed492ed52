"""One row of the grade sheet as it will be written, and which of a student's rows counts."""

from dataclasses import dataclass, field

from instructor.grader.entries import Entry
from instructor.grader.ids import grouped, id_key, participant_in
from instructor.grader.names import name_key
from instructor.grader.notes import SHEET_NOTES, in_bengali
from instructor.grader.typed_marks import Marks


@dataclass
class Grade:
    student_id: str
    entry: Entry | None = None  # the row as it was
    file: str = ""
    name: str = ""
    account: str = ""
    claimed: str = ""
    former: str = ""
    work: str = ""
    page: str = ""
    tasks: dict[str, float] = field(default_factory=dict)
    score: float = 0
    max_score: float | None = None
    written_max: float | None = None
    answer: str = ""
    answer_digest: str = ""
    marks: Marks = field(default_factory=Marks)
    problems: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # notes that set no status

    @property
    def awaits_mark(self) -> bool:
        return bool(self.answer) and self.marks.written is None

    @property
    def total(self) -> float | None:
        """None while it is not final."""
        was_never_marked = "grader_error" in self.problems and not (self.work or self.score)
        if self.awaits_mark or was_never_marked:
            return None
        return max(0, self.score + (self.marks.written or 0) + self.marks.adjustment)

    @property
    def full_marks(self) -> float:
        return (self.max_score or 0) + (self.written_max or 0)

    @property
    def comment(self) -> str:
        return self.entry.text("comment") if self.entry else ""

    @property
    def is_given_marks(self) -> bool:
        return bool(self.file or self.score or self.marks.written or self.marks.adjustment)

    @property
    def status(self) -> str:
        return " ".join(self.problems) or "ok"

    @property
    def warning(self) -> str:
        parts = [SHEET_NOTES[problem] for problem in self.problems]
        if self.marks.earlier:
            parts.append(f"আগে ছিল: {self.marks.earlier}।")
        if moved := self.marks.moved:
            parts.append(f"হাতে বদলানো নম্বরের তফাত ({in_bengali(moved)}) adjustment-এ রাখা হলো।")
        if self.entry and (typed := self.entry.typed_over_id):
            parts.append(f"student_id-তে {typed} লেখা ছিল; ID শোধরাতে হলে তা correct_id-তে লিখুন।")
        return " ".join(parts)

    @property
    def note(self) -> str:
        former = [f"এই সারির নম্বর আগে ছিল {self.former}-এর নামে।"] if self.former else []
        return " ".join([self.warning, *former, *self.remarks]).strip()

    @property
    def is_named_by_platform(self) -> bool:
        """Otherwise the name is the roster's, and says nothing of who handed in."""
        return bool(self.name) and self.name in self.file

    @property
    def participant(self) -> str:
        return participant_in(self.account)


def best_of(grades: list[Grade]) -> Grade:
    """Choose the one that counts among a student's rows. One that is not final holds up the rest."""
    marked = {grade.work for grade in grades if grade.total is not None} - {""}
    distinct = [grade for grade in grades if grade.total is not None or grade.work not in marked]
    return max(distinct, key=lambda g: (g.total is None, g.total or 0, bool(g.file)))


def flag_repeated_ids(grades: list[Grade]) -> None:
    for same in grouped(
        (g for g in grades if g.is_given_marks), lambda g: id_key(g.student_id)
    ).values():
        accounts = {grade.participant for grade in same} - {""}
        names = {name_key(grade.name) for grade in same if grade.is_named_by_platform} - {()}
        is_doubted = any("name_mismatch" in grade.problems for grade in same)
        is_shared = len(accounts) > 1 or len(names) > 1 or is_doubted
        problem = "id_shared" if is_shared else "duplicate"
        for grade in same if len(same) > 1 else []:
            grade.problems.insert(0, problem)
