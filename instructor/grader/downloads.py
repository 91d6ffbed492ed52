"""List the files in a folder or a ZIP, and in the ZIPs within it. Nothing is unpacked or written."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, Any, NamedTuple

from instructor.grader.command_line import UsageError

SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__"}
MAX_MEGABYTES = 100  # of a notebook, or of a ZIP within a ZIP
MAX_ZIP_DEPTH = 3
UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)
ENDING = re.compile(r"(\.\w+)?$")
UTF8_NAME = 0x800  # a ZIP entry's flag


class File(NamedTuple):
    parts: tuple[str, ...]  # a ZIP counts as a folder
    content: bytes = b""  # read only if it may be a notebook
    fault: str = ""


def list_files(download: Path, ignore: set[Path]) -> list[File]:
    """No two of the files have one path, so a path can stand for its hand-in."""
    if download.is_dir():
        return _told_apart(list(_in_folder(download, (), ignore)))
    if not download.exists():
        raise UsageError(f"{download} নামে কোনো ফোল্ডার বা ZIP নেই।")
    try:
        return _told_apart(list(_in_zip(download, (), 1)))
    except UNREADABLE as error:
        raise UsageError(
            f"{download} ZIP হিসেবে খোলা গেল না; নামানো অসম্পূর্ণ থাকলে আবার নামান। "
            "আর এটি একজনের খাতা হলে ফাইলটি যে ফোল্ডারে আছে, তার নাম দিন।"
        ) from error


def _told_apart(files: list[File]) -> list[File]:
    """A ZIP may hold a name twice. Number the repeats, as a file manager would."""
    taken, seen, found = {file.parts for file in files}, set(), []
    for file in files:
        parts = file.parts
        if parts in seen:
            names = (ENDING.sub(rf" ({n})\g<0>", file.parts[-1], count=1) for n in count(2))
            paths = ((*file.parts[:-1], name) for name in names)
            parts = next(path for path in paths if path not in taken)
        seen.add(parts)
        taken.add(parts)
        found.append(file._replace(parts=parts))
    return found


def _in_folder(folder: Path, above: tuple[str, ...], ignore: set[Path]) -> Iterator[File]:
    for path in sorted(folder.iterdir()):
        parts = (*above, _text(path.name))
        if _is_hidden(path.name) or path.resolve() in ignore:
            continue
        if path.is_dir():
            yield from list(_in_folder(path, parts, ignore | {folder.resolve()})) or [File(parts)]
        else:
            size = path.stat().st_size if path.exists() else 0
            yield from _opened(parts, size, partial(path.open, "rb"), 0)


def _in_zip(file: Path | IO[bytes], above: tuple[str, ...], depth: int) -> Iterator[File]:
    with zipfile.ZipFile(file) as archive:
        for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
            parts = [_text(part) for part in _name_of(entry).replace("\\", "/").split("/")]
            parts = [part for part in parts if part not in ("", ".", "..")]
            if parts and not entry.is_dir() and not any(map(_is_hidden, parts)):
                opener = partial(archive.open, entry)
                yield from _opened((*above, *parts), entry.file_size, opener, depth)


def _opened(
    parts: tuple[str, ...], size: int, opener: Callable[[], IO[Any]], depth: int
) -> Iterator[File]:
    name = parts[-1].lower()
    try:
        with opener() as file:
            is_zip = name.endswith(".zip") and depth < MAX_ZIP_DEPTH
            # Browsers and Drive add .txt or .json to a notebook's name, or drop its ending.
            if not (is_zip or name.endswith(".ipynb") or file.read(1) == b"{"):
                yield File(parts)
            elif size > MAX_MEGABYTES * 2**20 and not (is_zip and depth == 0):
                yield File(parts, fault="too_large")
            elif is_zip:
                packed = io.BytesIO(file.read()) if depth else file
                yield from list(_in_zip(packed, parts, depth + 1)) or [File(parts)]
            else:
                file.seek(0)
                yield File(parts, file.read())
    except UNREADABLE:
        yield File(parts, fault="corrupt")


def _name_of(entry: zipfile.ZipInfo) -> str:
    # macOS writes UTF-8 without saying so.
    if entry.flag_bits & UTF8_NAME:
        return entry.filename
    return entry.filename.encode("cp437", "replace").decode("utf-8", "backslashreplace")


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in SYSTEM_FILES


def _text(name: str) -> str:
    # A name may not be valid text, and macOS decomposes some Bengali vowel signs.
    return unicodedata.normalize("NFC", name.encode("utf-8", "backslashreplace").decode("utf-8"))
