"""Split delimited text into cells. pandas parses the plain numbers; all else stays text."""

import csv
import io
import re
from collections.abc import Collection
from itertools import count, islice, zip_longest
from typing import Any

import numpy as np
import pandas as pd

from bazar_churn.process_state import hearing_warnings
from bazar_churn.tables import limits
from bazar_churn.tables.limits import HEAD, SAVE_AS, check_size, second_table
from bazar_churn.tables.shapes import WORD, is_numeric, shape, texts

OPEN_QUOTE = 'একটি " খোলা হয়েছে, ঠিকমতো বন্ধ হয়নি। সেটি মুছুন বা বন্ধ করুন।'
_CLEAR_POINT = re.compile(r"(?m)^-?(0\.\d+|\d{4,}\.\d+|\d+\.(\d\d?|\d{4,}))$")
_MARKS = ["NA", "N/A", "NaN", "?", "-"]  # The blanks that pandas may take out of numbers.


class TextFile:
    """A delimited file, whose first rows are in `head`."""

    def __init__(self, data: bytes, separator: str | None, n_head: int) -> None:
        if stated := re.match(rb'"?sep=([ -~\t]).*\n', data, re.IGNORECASE):
            # Excel does not show this line as a row.
            data, separator = data[stated.end() :], separator or stated[1].decode()
        self.data, self.start, self.width = data, 0, 0
        self.separator = separator or _sniff_separator(data[: 2**18].decode(errors="ignore"))
        self.has_point: set[int] = set()  # The columns that show a decimal point.
        self.head, self.offsets = [], [0]
        stream = io.BytesIO(data)
        for row in islice(self.rows(stream), n_head):
            self.head.append([cell.strip() for cell in row])
            self.offsets.append(stream.tell())
        lost = {cell for row in self.head for cell in row if "???" in cell and not cell.strip("? ")}
        if len(lost) > 1 or "à¦".encode() in data[: stream.tell()]:
            raise ValueError(
                f"save করার সময় বাংলা লেখা নষ্ট হয়ে '???' বা 'à¦' হয়ে গেছে। মূল ফাইলটি {SAVE_AS}"
            )

    def rows(self, stream: io.BytesIO, strict: bool = False) -> Any:
        lines = map(bytes.decode, stream)
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=strict)

    def read_body(
        self, start: int, names: list[str], text: Collection[str], decimal: str | None
    ) -> pd.DataFrame:
        """Read the rows after row `start`. A last, spare column catches those that are too long."""
        self.start, self.width = start, max(map(len, self.head[max(start - 1, 0) :]))
        check_size(columns=self.width)
        self.prepare()
        blanks, types = self.plan([i for i, name in enumerate(names) if name in text])
        body = self.parse(na_values=blanks, dtype=types)

        marks = f'[{re.escape(self.separator)}" ]*+'
        only_marks = f"\n(?:{marks}(?:{'|'.join(map(re.escape, _MARKS))}))++{marks}(?![^\n])"
        hides_rows = body[0].hasnans and re.search(only_marks.encode(), self.data)
        point_is_usual = self.separator == "," and decimal != ","
        doubtful = []  # Columns that are parsed again, as text.
        for position, column in body.items():
            if types.get(position) == "category" and "" in column.cat.categories:
                body[position] = column.cat.remove_categories("")
            elif position in types:
                continue
            elif not is_numeric(column):
                # pandas has made booleans, or numbers in one stretch and words in another.
                if column.dtype != "str" or len(blanks[position]) > 1:
                    doubtful.append(position)
            elif hides_rows or _may_be_misread(column, position in self.has_point, point_is_usual):
                doubtful.append(position)
        if doubtful:
            body[doubtful] = self.parse(usecols=doubtful, na_values=[""], dtype=object)
        return body

    def plan(self, as_text: list[int]) -> tuple[dict[int, list[str]], dict[int, str]]:
        """Choose each column's blanks and storage from its first cells."""
        blanks = {position: [""] for position in range(self.width + 1)}
        types = dict.fromkeys(as_text, "object")
        for position, cells in enumerate(zip_longest(*self.head[self.start :], fillvalue="")):
            lines = "\n".join(cells)
            if _CLEAR_POINT.search(lines):
                self.has_point.add(position)
            # pandas would take 1.200 for 1.2, even where the writer meant 1,200.
            unclear = position not in self.has_point and re.search(r"\d\.\d{3}", lines)
            if unclear or position in as_text or re.search(r"(?m)^0\d", lines):
                types[position] = "object"
            elif re.search(r"(?m)^-?\d[\d.]*$", lines):
                blanks[position] += _MARKS
            elif any(cells) and len(set(cells)) < len(cells) / 2:
                types[position], blanks[position] = "category", []  # Several times quicker.
        return blanks, types

    def prepare(self) -> None:
        """Put a header of full width on the data rows, so that pandas pads the short ones."""
        header = self.separator.join(map(str, range(self.width + 1))) + "\n"
        self.data = b"".join([header.encode(), memoryview(self.data)[self.offsets[self.start] :]])
        # An invisible mark keeps 007 and +880... as text wherever they occur; clean_text removes it.
        # Each pattern starts with a literal, which lets the search skip ahead quickly.
        edge = re.escape(self.separator) + '\n"'
        zero = rf"0(?<=[{edge} ]0)(?=\d+ *(?![^{edge}]))"
        self.data = re.sub(zero.encode(), b"\x010", self.data)
        if b"+" in self.data:
            self.data = re.sub(rb"\+(?=\d{10})", b"\x01+", self.data)

    def parse(self, **options: Any) -> pd.DataFrame:
        try:
            with hearing_warnings():  # Of mixed types in a column, which `read_body` sees to.
                body = pd.read_csv(
                    io.BytesIO(self.data),
                    sep=self.separator,
                    header=0,
                    names=range(self.width + 1),
                    nrows=min(limits.MAX_ROWS, limits.MAX_CELLS // self.width) + 1,
                    skipinitialspace=True,
                    skip_blank_lines=False,
                    keep_default_na=False,
                    **options,
                )
        except pd.errors.ParserError as error:
            self.check_rows()
            raise ValueError(f"ফাইলের সারিগুলো আলাদা করা গেল না। {SAVE_AS}") from error
        check_size(rows=len(body), cells=len(body) * self.width)
        # Fewer rows than lines: a cell spans lines, or a stray quote has swallowed some rows.
        if b'"' in self.data and self.data.count(b"\n", 0, -1) > len(body):
            self.check_rows()
        body.index += self.start + 1
        return body

    def check_rows(self) -> None:
        """Walk the rows slowly, to name the one that is broken."""
        rows = self.rows(io.BytesIO(self.data), strict=True)
        next(rows)
        for number in count(self.start + 1):
            line = rows.line_num
            try:
                if any((row := next(rows))[self.width :]):
                    raise self.too_long(number, row, self.width)
            except StopIteration:
                return
            except csv.Error as error:
                if rows.line_num > line + 1 or "end of data" in str(error):
                    raise ValueError(f"সারি {number}: {OPEN_QUOTE}") from None

    def check_long_rows(self, body: pd.DataFrame, names: list[str]) -> None:
        """Raise at a cell past the last name, unless it is in a well filled, unnamed column."""
        named = max((i + 1 for i, name in enumerate(names) if name), default=self.width)
        for position in range(named, self.width + 1):
            filled = body[position].dropna()
            if len(filled) and (position >= len(names) or len(filled) < len(body) / 2):
                row = filled.index[0]
                raise self.too_long(row, body.loc[row].tolist(), position)

    def too_long(self, number: int, row: list[Any], width: int) -> ValueError:
        cells = texts(row)
        if self.starts_table(number, cells):
            return second_table(number)
        extra = next(filter(None, cells[width:]), "")
        return ValueError(
            f"সারি {number}: কলামের নামের চেয়ে ঘর বেশি (বাড়তি মান '{extra[:60]}')। "
            f'কোনো মানের ভেতরে {self.separator!r} থাকলে মানটি "..."-এর মধ্যে লিখুন। '
            'ঘর আলাদা করার চিহ্ন অন্য কিছু হলে বলে দিন, যেমন separator=";"।'
        )

    def starts_table(self, number: int, cells: list[str]) -> bool:
        """Tell whether a long row is all words, and the rows after it are as long."""
        at = number - self.start
        after = list(islice(self.rows(io.BytesIO(self.data)), at, at + 4))
        is_run = len(after) > 1 and len({len(row) for row in after if row}) == 1
        return at > 1 and is_run and max(map(shape, cells)) == WORD

    def missing_cells(self, body: pd.DataFrame, n_names: int) -> pd.Series:
        """Count, for each short row, the cells that it lacks."""
        is_even = not body[n_names - 1].hasnans or (
            b'"' not in self.data
            and body[n_names].isna().all()
            and self.data.count(self.separator.encode()) - self.width == (n_names - 1) * len(body)
            and f"{self.separator * 2}\n".encode() not in self.data
        )
        if is_even:
            return pd.Series([], dtype=int)
        lengths = np.fromiter(map(len, self.rows(io.BytesIO(self.data))), int)[1:]
        missing = pd.Series(n_names - lengths, np.arange(len(lengths)) + self.start + 1)
        return missing[missing > 0]


def _may_be_misread(column: pd.Series, has_point: bool, point_is_usual: bool) -> bool:
    """Tell whether pandas' numbers may have been long codes, or thousands written as 1.200."""
    numbers = column.to_numpy()
    largest = np.fmax.reduce(np.abs(numbers), initial=0)
    if largest >= 1e12 or has_point or column.dtype != float:
        return largest >= 1e12
    return bool((numbers % 1 > 0).any() if point_is_usual else largest)


def _sniff_separator(sample: str) -> str:
    """Show the sniffer the header and the fullest row: titles and short rows defeat it."""
    lines = re.sub(r'"[^"]*"', "x", sample).split("\n")[:HEAD]
    # In a title, punctuation is followed by a space.
    first = next((i for i, line in enumerate(lines) if re.search(r"\t|[,;|](?! )", line)), -1)
    fullest = max(lines[first + 1 :], key=lambda line: len(re.findall("[\t;|]", line)), default="")
    shown = [lines[first], fullest or lines[first]] if first >= 0 else [fullest]
    sniffer = csv.Sniffer()
    sniffer.preferred = list("\t;|,")
    # Only which marks occur matters. The comma is always there, for a file of one column.
    marks = ["".join(set(line + ",").intersection(sniffer.preferred)) for line in shown]
    return sniffer.sniff("\n".join(marks), "\t;|,").delimiter
