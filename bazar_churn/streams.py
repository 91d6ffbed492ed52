"""Let Bengali be printed to a file or a pipe, for which Windows picks a code page without it."""

import io
import os
import sys


def allow_bengali_output() -> None:
    """Change only a stream that cannot hold Bengali: to UTF-8, as Python 3.15 does by itself."""
    for stream in (sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper) or stream.closed:
            continue
        if "অ".encode(stream.encoding, "ignore"):
            continue
        if os.environ.get("PYTHONIOENCODING"):  # the user's own choice, which stands
            stream.reconfigure(errors="backslashreplace")
        else:
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
