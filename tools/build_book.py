"""Build the book's site: `python -m tools.build_book`. Any warning fails the build."""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_book.sphinx import build_sphinx

from instructor.grader.command_line import run
from instructor.grader.repository import find_repository
from tools import ROOT
from tools.build_lite import build_lite

SITE = ROOT / "_build" / "html"


def build_book(site: Path = SITE, *, source: Path = ROOT, lite: bool = True, pdf: str = "") -> None:
    """Build from nothing and then replace `site`, so that no file of an earlier build survives.

    The menu links to `pdf`, if given: the name of a file that the caller adds to the site.
    """
    present = {entry.name for entry in site.glob("*")}
    is_earlier_build = ".buildinfo" in present and ".git" not in present
    if present and not is_earlier_build:
        raise SystemExit(f"{site} ফোল্ডারে অন্য ফাইল আছে, যা মুছে যেত। একটি খালি ফোল্ডার দিন।")
    find_repository(source)  # refuses a wrong address before the long work
    with TemporaryDirectory() as scratch:
        fresh = Path(scratch, "html").resolve()
        failure = build_sphinx(
            source,
            fresh,
            noconfig=True,
            path_config=source / "_config.yml",
            confoverrides={
                "external_toc_path": (source / "_toc.yml").as_posix(),
                "latex_individualpages": False,
                "html_context": {"pdf": pdf},
                "book_lite": lite,
            },
            quiet=True,
            warningiserror=True,
            keep_going=True,
        )
        if failure:
            raise SystemExit("বই তৈরি হয়নি। কারণ ওপরে লেখা আছে।")
        if lite:
            build_lite(fresh)
        if site.exists():
            shutil.rmtree(site)
        shutil.copytree(fresh, site)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=SITE, help="the site's folder")
    parser.add_argument("--no-lite", action="store_true", help="leave out the browser edition")
    options = parser.parse_args()
    site = options.out.resolve()
    build_book(site, lite=not options.no_lite)
    print((site / "index.html").as_uri())


if __name__ == "__main__":
    run(main)
