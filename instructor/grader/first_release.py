"""Version 1 of the sheet kept no record, but its feedback pages show what the grader wrote."""

import re
from pathlib import Path

from instructor.grader.hand_ins import id_in
from instructor.grader.record import Record

OUT_OF = r"[\d.]+-এ ([\d.]+)"


def record_in_page(pages: Path, file: str, tasks: list[str]) -> Record | None:
    names = [Path(f"{name}.html").name for name in (file, id_in(file))]
    page = next((pages / name for name in names if (pages / name).is_file()), None)
    text = page.read_text(encoding="utf-8", errors="replace") if page else ""
    headings = dict(re.findall(f"<h2>([^<]*): {OUT_OF}</h2>", text))
    written = headings.pop("লিখিত উত্তর", None)
    total = re.search(f"মোট <b>{OUT_OF}</b>", text)
    # A later run's page says nothing of an old sheet that was restored beside it.
    if not tasks or len(headings) != len(tasks) or 'name="sheet-version"' in text:
        return None
    return Record(
        id=id_in(file),
        tasks=dict(zip(tasks, map(float, headings.values()), strict=True)),
        written=float(written) if written else None,
        total=float(total[1]) if total else None,
    )
