"""What the instructor's commands share."""

import argparse
import io
import sys
from collections.abc import Callable
from pathlib import Path

SOURCE_FOLDER = Path(__file__).resolve().parents[1] / "source"


class UsageError(Exception):
    """Something that the instructor can put right; shown without a traceback."""


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"শূন্যের বড় পূর্ণসংখ্যা চাই, পেয়েছি «{text}»")
    return int(text)


def run(main: Callable[[], None]) -> None:
    # On Windows, output sent to a file or a pipe is not UTF-8 by default.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        main()
    except UsageError as error:
        sys.exit(str(error))
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} নামে কোনো ফাইল পাওয়া গেল না।" if error.filename else str(error))
    except OSError as error:
        sys.exit(f"ফাইল পড়া বা লেখা গেল না: {error}")
    except KeyboardInterrupt:
        sys.exit("মাঝপথে থামানো হলো।")
