"""Write an exam's files without ever replacing another exam's."""

from collections.abc import Mapping
from pathlib import Path

from instructor.grader.command_line import UsageError
from instructor.grader.files import replace_file


def save(files: Mapping[str, str], folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} একটি ফাইল; --out-এ ফোল্ডারের নাম দিন।")
    contents = {folder / name: text.encode() for name, text in files.items()}
    others = [p.name for p, content in contents.items() if p.exists() and p.read_bytes() != content]
    if others:
        raise UsageError(
            f"{folder} ফোল্ডারে আগে থেকেই অন্য রকম {', '.join(others)} আছে, তাই কিছু লেখা হয়নি। "
            "--out-এ নতুন ফোল্ডার দিন, অথবা পুরোনো ফাইলগুলো আর না লাগলে নিজে মুছুন।"
        )
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in contents.items():
        if not path.exists():
            # A file cut short by a full disk would pass for another exam's on the next run.
            replace_file(path, content)
