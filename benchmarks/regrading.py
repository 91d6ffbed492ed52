"""Time entering written marks beside the first run: python -m benchmarks.regrading"""

import argparse
import sys
import tempfile
import zipfile
from pathlib import Path

import joblib
import nbformat

from benchmarks.grading import GRADE, seconds_for
from instructor.grader.assignment import Assignment
from instructor.grader.spreadsheet import as_csv, read_table
from instructor.mock_class import solved


def write_download(folder: Path, name: str, students: int) -> None:
    """A Moodle ZIP in which everyone has solved everything, and its roster."""
    assignment = Assignment.load(name)
    roster = ["student_id,name"]
    with zipfile.ZipFile(folder / "moodle.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(students):
            notebook = solved(assignment, f"2027-{number:03}", written=f"answer {number}")
            # Real hand-ins carry their plots, which take time to read.
            notebook.metadata["padding"] = nbformat.writes(assignment.source)
            path = f"Student {number}_{number}_assignsubmission_file/{name}.ipynb"
            archive.writestr(path, nbformat.writes(notebook))
            roster.append(f"2027-{number:03},Student {number}")
    (folder / "roster.csv").write_text("\n".join(roster), encoding="utf-8")


def enter_marks(sheet: Path) -> None:
    header, rows, dialect = read_table(sheet, "total")
    sheet.write_bytes(as_csv(header, [{**row, "written": "3"} for row in rows], dialect))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["01_baselines"], metavar="ASSIGNMENT")
    parser.add_argument("--students", type=int, default=120)
    options = parser.parse_args()
    print(f"{options.students} hand-ins, {joblib.cpu_count()} cores")
    for name in options.names:
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            write_download(folder, name, options.students)
            command = (GRADE, name, "moodle.zip", "--roster=roster.csv")
            first = seconds_for(folder, *command)
            enter_marks(folder / "grades.csv")
            again = seconds_for(folder, *command)
            totals = [row["total"] for row in read_table(folder / "grades.csv", "total").rows]
        print(f"{name:<34}first {first:6.1f} s   again {again:5.2f} s   ratio {first / again:.0f}")
        if totals != ["19"] * options.students:
            sys.exit(f"Everyone should have 19 marks, but the totals are {sorted(set(totals))}.")


if __name__ == "__main__":
    main()
