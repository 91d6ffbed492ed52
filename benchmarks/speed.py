"""Print the speed table: `make bench`, or `make bench ONLY=tune` for one part."""

import os
import sys
from collections.abc import Iterable, Iterator

os.environ["TQDM_DISABLE"] = "1"

from benchmarks import comparing, reading, searching
from benchmarks.timing import Row


def _reading_rows() -> Iterator[Row]:
    for unit, (theirs, ours) in reading.measure().items():
        figures = f"{theirs:.2f}", f"{ours:.2f}", f"{ours / theirs:.2f}× theirs"
        yield Row(f"`read_table`, 500,000 rows, {unit}", "`pandas.read_csv`", *figures)


def _print(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main(wanted: list[str]) -> None:
    parts = {"compare": comparing.rows, "tune": searching.rows, "read": _reading_rows}
    if unknown := set(wanted) - set(parts):
        sys.exit(f"Expected any of {list(parts)}, got {sorted(unknown)}.")
    _print(Row._fields)
    _print("---" for _ in Row._fields)
    for name in wanted or parts:
        for row in parts[name]():
            _print(row)


if __name__ == "__main__":
    main(sys.argv[1:])
