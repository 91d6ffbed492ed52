"""Where each lesson's text source and notebook are."""

from pathlib import Path, PurePosixPath
from typing import NamedTuple

import yaml

CHAPTER_TEXTS, ASSIGNMENT_TEXTS = "book/chapters", "instructor/source/text"
INSIDE = "notebooks/inside"
INSIDE_ASSIGNMENT = "00_inside"  # one for all the lessons in that folder
# A folder of notebooks, and the folder of their texts.
FOLDERS = {
    "notebooks": CHAPTER_TEXTS,
    INSIDE: f"{CHAPTER_TEXTS}/inside",
    "book": CHAPTER_TEXTS,
    "instructor/source": ASSIGNMENT_TEXTS,
}


class Lesson(NamedTuple):
    root: Path
    folder: str
    name: str

    @property
    def notebook(self) -> Path:
        return self.root / self.folder / f"{self.name}.ipynb"

    @property
    def text(self) -> Path:
        return self.root / FOLDERS[self.folder] / f"{self.name}.md"

    @property
    def is_chapter(self) -> bool:
        """A numbered chapter, or a lesson on how a model works."""
        return self.folder in ("notebooks", INSIDE)

    @property
    def key(self) -> str:
        """What names its claims and its checks: "04", or "inside_4"."""
        number = self.name.partition("_")[0]
        return f"inside_{number}" if self.folder == INSIDE else number

    @property
    def assignment_name(self) -> str:
        return INSIDE_ASSIGNMENT if self.folder == INSIDE else self.name

    @property
    def is_assignment(self) -> bool:
        return self.folder == "instructor/source"


def listed_pages(root: Path) -> list[str]:
    """The pages of `_toc.yml` in reading order, without their endings."""
    toc = yaml.safe_load((root / "_toc.yml").read_text(encoding="utf-8"))
    return [toc["root"], *(page["file"] for part in toc["parts"] for page in part["chapters"])]


def find_lessons(root: Path) -> list[Lesson]:
    """Every lesson that has a text, or a notebook that `_toc.yml` lists.

    Any other notebook is someone's own work, and is left alone.
    """
    listed = listed_pages(root)
    found = {
        Lesson(root, folder, path.stem)
        for folder in FOLDERS
        for path in (root / folder).glob("*.ipynb")
        if f"{folder}/{path.stem}" in listed
    }
    for path in (root / CHAPTER_TEXTS).glob("*.md"):
        found.add(Lesson(root, "notebooks" if path.stem[0].isdigit() else "book", path.stem))
    for folder in (INSIDE, "instructor/source"):
        found.update(
            Lesson(root, folder, text.stem) for text in (root / FOLDERS[folder]).glob("*.md")
        )
    return sorted(found)


def taught_lessons(root: Path) -> list[Lesson]:
    """In the order of teaching: how the models work, then the chapters."""
    lessons = [lesson for lesson in find_lessons(root) if lesson.is_chapter]
    return sorted(lessons, key=lambda lesson: lesson.folder == "notebooks")


def find_pages(root: Path) -> list[Path]:
    """The book's pages that are plain Markdown."""
    return sorted([*root.glob("book/*.md"), *root.glob("instructor/*.md")])


def editable_source(path: str) -> str:
    """The file to edit in order to change the page that is built from `path`."""
    page = PurePosixPath(path)
    folder = "instructor/source" if page.parent.name == "exercises" else str(page.parent)
    if page.suffix == ".ipynb" and folder in FOLDERS:
        return f"{FOLDERS[folder]}/{page.stem}.md"
    return path
