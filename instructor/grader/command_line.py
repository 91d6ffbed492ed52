"""What the instructor's commands share."""

import argparse
import io
import sys
from collections.abc import Callable
from pathlib import Path

SOURCE_FOLDER = Path(__file__).resolve().parents[1] / "source"
# argparse's own words, as it hands them to gettext.
ARGPARSE_IN_BENGALI = {
    "usage: ": "নিয়ম: ",
    "positional arguments": "যা পরপর লিখবেন",
    "options": "যা নামসহ লিখবেন",
    "show this help message and exit": "এই লেখাটি দেখায়",
    "%(prog)s: error: %(message)s\n": "%(message)s\n",
    "argument %(argument_name)s: %(message)s": "%(argument_name)s: %(message)s।",
    "the following arguments are required: %s": "এগুলোও দিতে হবে: %s",
    "unrecognized arguments: %s": "এই অংশটি চেনা গেল না: %s\n"
    'বানান মিলিয়ে নিন; কোনো নামের মাঝে ফাঁক থাকলে নামটি লিখুন "এভাবে উদ্ধৃতিচিহ্নে"।',
    "expected one argument": "এর পরে একটি মান দিতে হবে",
    "expected at least one argument": "এর পরে অন্তত একটি মান দিতে হবে",
    "ignored explicit argument %r": "এটি কোনো মান নেয় না, অথচ পেয়েছি %r",
    "ambiguous option: %(option)s could match %(matches)s": "%(option)s পুরোটা লিখুন: %(matches)s",
}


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
    vars(argparse)["_"] = lambda words: ARGPARSE_IN_BENGALI.get(words, words)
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
