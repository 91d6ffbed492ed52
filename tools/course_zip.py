"""Pack what a learner needs to run the notebooks and to build the book, and no solution."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tools.lessons import listed_pages

COURSE_ZIP = "bazar-churn.zip"
# Only what is named goes in, so neither a solution nor a class's hand-ins can slip in.
PATTERNS = [
    "CHANGELOG.md",
    "LICENSE*",
    "Makefile",
    "README.md",
    "_config.yml",
    "_toc.yml",
    "pyproject.toml",
    "requirements.txt",
    "bazar_churn/**/*",
    "book/**/*",
    "docs/*.md",
    "notebooks/pages/*.ipynb",
    "tools/**/*.*",
    "instructor/guide.md",
    # The book's build imports these.
    "instructor/grader/command_line.py",
    "instructor/grader/files.py",
    "instructor/grader/notes.py",
    "instructor/grader/repository.py",
    "instructor/grader/setup_cell.py",
    "instructor/grader/solutions.py",
]
LEFT_OUT = {".pyc", ".mo", ".csv", ".xlsx"}


def course_files(root: Path) -> list[Path]:
    notebooks = [f"{page}.ipynb" for page in listed_pages(root) if page.startswith("notebooks/")]
    found = {path for pattern in PATTERNS + notebooks for path in root.glob(pattern)}
    return sorted(
        path
        for path in found
        if path.is_file()
        and path.suffix not in LEFT_OUT
        and not any(part.startswith(".") for part in path.relative_to(root).parts)
    )


def write_course_zip(root: Path, folder: Path) -> Path:
    target = folder / COURSE_ZIP
    with ZipFile(target, "w") as packed:
        for path in course_files(root):
            # With ZipInfo's fixed date, make never finds a file that is from the future.
            entry = ZipInfo(f"{target.stem}/{path.relative_to(root).as_posix()}")
            entry.external_attr = 0o100644 << 16
            packed.writestr(entry, path.read_bytes(), ZIP_DEFLATED)
    return target
