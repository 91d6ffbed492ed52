"""The two files that a Moodle assignment imports: a grading worksheet and a ZIP of feedback."""

import html
import io
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from instructor.grader.files import replace_file
from instructor.grader.ids import grouped, id_key
from instructor.grader.names import may_be_one_name
from instructor.grader.row import Grade, best_of
from instructor.grader.spreadsheet import Cells, Dialect, as_csv, as_text

# Moodle finds the columns by their names in the teacher's language; these are the English ones.
COLUMNS = ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"]
COMMENTS = "Feedback comments"


def moodle_files(out: Path) -> tuple[Path, Path]:
    return out.with_name(f"{out.stem}_moodle.csv"), out.with_name(f"{out.stem}_moodle.zip")


def rows_by_participant(grades: list[Grade]) -> Iterator[list[Grade]]:
    """A file that came by email joins its student's rows only if a name shows it to be theirs."""
    elsewhere = grouped((g for g in grades if not g.account), lambda g: id_key(g.student_id))
    for rows in grouped(grades, lambda grade: grade.participant).values():
        others = elsewhere.get(id_key(rows[0].student_id), [])
        yield rows + [grade for grade in others if may_be_one_name(grade.name, rows[0].name)]


def _counted(rows: list[Grade]) -> Grade:
    best, own = best_of(rows), rows[0]
    if not best.file:  # a row that was added by hand
        best = replace(best, max_score=own.max_score, written_max=own.written_max)
    return replace(best, account=own.account, name=own.name)


def write_for_moodle(out: Path, pages: Path, grades: list[Grade]) -> None:
    counted = list(map(_counted, rows_by_participant(grades)))
    if not counted:
        return
    sheet, feedback = moodle_files(out)
    # An empty column would erase the comments that were typed in Moodle.
    has_comments = any(grade.comment for grade in counted)
    rows = [{**_row(grade), **(_comment(grade) if has_comments else {})} for grade in counted]
    replace_file(sheet, as_csv([*COLUMNS, *([COMMENTS] if has_comments else [])], rows, Dialect()))

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for grade in counted:
            if (page := pages / Path(grade.page).name).is_file():
                # Moodle takes what follows the first underscore for the number.
                name = grade.account.rpartition("_")[0].replace("_", " ")
                folder = f"{name}_{grade.participant}_assignsubmission_file_"
                archive.writestr(f"{folder}/feedback.html", page.read_bytes())
    replace_file(feedback, packed.getvalue())


def _row(grade: Grade) -> Cells:
    # Moodle skips a blank grade, which is right, and one above the maximum, which is not.
    is_in_doubt = grade.marks.earlier
    total = None if grade.total is None or is_in_doubt else min(grade.total, grade.full_marks)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    cells = (f"Participant {grade.participant}", as_text(grade.name), total, grade.full_marks, now)
    return dict(zip(COLUMNS, cells, strict=True))


def _comment(grade: Grade) -> Cells:
    """Moodle shows the comment as HTML."""
    lines = map(html.escape, grade.comment.splitlines())
    return {COMMENTS: f"<p>{'<br>'.join(lines)}</p>" if grade.comment else ""}
