"""Find the table in a CSV, TSV or xlsx file."""

import codecs
import csv
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Collection
from contextlib import closing
from functools import partial
from itertools import count, islice, pairwise, zip_longest
from pathlib import Path
from statistics import median_high
from typing import Any

import numpy as np
import pandas as pd

from bazar_churn.columns import tidy_columns
from bazar_churn.columns.values import BLANKS, clean_text, parse_numbers, spelling_keys

MAX_BYTES = 250_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 50_000_000

_HEAD = 60  # The header is looked for in this many rows.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_SAVE_AS = "Excel বা Google Sheets-এ খুলে xlsx অথবা CSV UTF-8 হিসেবে save করুন।"
_WRONG_KIND = f"ফাইলটি CSV, TSV বা xlsx নয়, অথবা নষ্ট, অথবা password দেওয়া। {_SAVE_AS}"
_OPEN_QUOTE = 'একটি " খোলা হয়েছে, ঠিকমতো বন্ধ হয়নি। সেটি মুছুন বা বন্ধ করুন।'
_NO_DATA = "ফাইলে ডেটার কোনো সারি নেই। কলামের নামের নিচে অন্তত একটি সারি চাই।"
_CLEAR_POINT = re.compile(r"(?m)^-?(0\.\d+|\d{4,}\.\d+|\d+\.(\d\d?|\d{4,}))$")
_TOTAL = re.compile(r"((grand)?totals?|sum|(সর্ব)?মোট|যোগফল)([:ঃ=]|\(.*\))?")
_NOTE = re.compile(r"(source|notes?|(তথ্য)?সূত্র|উৎস|দ্রষ্টব্য)[:ঃ]|বি[.:ঃ]?দ্র|```|\*")


def read_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    header_row: int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    text: Collection[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file, as people save them, into a table with the right types.

    Most files need no option. When one is needed, the error message names it.

    Parameters
    ----------
    path : str or Path
        The file.
    sheet : str, optional
        The sheet's name, when several sheets of a workbook hold a table.
    header_row : int, optional
        The row with the column names, counted from 1 as in a spreadsheet; 0 if there is none.
    separator, encoding : str, optional
        For a text file, in place of the detected ones.
    decimal : {".", ","}, optional
        How to read 1.234 or 1,234 in a column where no other value settles it.
    dayfirst : bool, optional
        How to read 01/02/2024 in a column where no other value settles it.
    text : list of str, optional
        Columns to keep as text, without merging spellings.

    Returns
    -------
    DataFrame
        ``attrs["skipped_rows"]`` lists the title, total and note rows that were left out.

    Raises
    ------
    ValueError
        In Bengali, with the row, the value and the fix, if the file cannot be read safely.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = pathlib.Path(folder, "shop.csv")
    ...     _ = file.write_text("Sales\\n\\ncity;sale\\nDhaka;৳১,২০,০০০\\nDHAKA;500", "utf-8")
    ...     read_table(file).to_dict("list")
    {'city': ['Dhaka', 'Dhaka'], 'sale': [120000, 500]}
    """
    path = Path(path).expanduser()
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal হতে হবে "." অথবা ","; পেয়েছি {decimal!r}।')
    if separator is not None and len(separator.encode()) != 1:
        raise ValueError(f'separator হতে হবে একটিমাত্র চিহ্ন, যেমন ";"; পেয়েছি {separator!r}।')
    if path.is_dir():
        raise ValueError(f"'{path}' একটি folder। এর ভেতরের ফাইলটির নাম দিন।")
    if not path.is_file():
        raise FileNotFoundError(f"'{path}' নামে কোনো ফাইল নেই। নাম আর folder মিলিয়ে দেখুন।")
    _check_size(n_bytes=path.stat().st_size)
    text = [name for name in clean_text([text] if isinstance(text, str) else text) if name]

    if zipfile.is_zipfile(path):
        head = _read_sheet(path, sheet)
        start, names = _find_header(head[: _HEAD + (header_row or 0)], header_row)
        body = pd.DataFrame(head[start:], dtype=object).reindex(
            columns=range(max(map(len, head[start - 1 :] if start else head)))
        )
        usual_decimal = None
    else:
        try:
            file = _TextFile(_read_utf8(path, encoding), separator, _HEAD + (header_row or 0))
            head = file.head
            start, names = _find_header(head, header_row)
            body = file.read_body(start, names, text, decimal)
        except UnicodeError as error:
            raise ValueError(f"ফাইলের লেখা পড়া গেল না; encoding মিলছে না। {_SAVE_AS}") from error
        except csv.Error as error:
            raise ValueError(f"একটি ঘর খুব লম্বা। হয়তো {_OPEN_QUOTE}") from error
        usual_decimal = "." if file.separator == "," or file.has_point else None
        del file  # Frees the bytes before the columns are built.

    body.index += start + 1  # From here on, a row's label is its number in the spreadsheet.
    body, footer = _drop_footer(_drop_empty_rows(_name_columns(body, names)))
    if unknown := [name for name in text if name not in body]:
        raise ValueError(f"text-এ দেওয়া {unknown} নামে কলাম নেই। কলামগুলো হলো {list(body)}।")
    tidy = partial(
        tidy_columns, decimal=decimal, dayfirst=dayfirst, text=text, usual_decimal=usual_decimal
    )
    table = tidy(body)
    if len(rows := _drop_empty_rows(table).index) < len(table):  # Rows of dashes and the like.
        table = tidy(body.loc[rows])
    table = table.reset_index(drop=True)
    titles = [number for number, row in enumerate(head[: max(start - 1, 0)], 1) if any(row)]
    table.attrs["skipped_rows"] = titles + footer
    return table


def _check_size(n_bytes: int = 0, rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    if n_bytes > MAX_BYTES or rows > MAX_ROWS or columns > MAX_COLUMNS or cells > MAX_CELLS:
        raise ValueError(
            f"ফাইলটি খুব বড়। সীমা: {MAX_BYTES // 10**6} MB (xlsx হলে খোলার পরের আকার), "
            f"{MAX_ROWS:,} সারি, {MAX_COLUMNS:,} কলাম, {MAX_CELLS:,} ঘর। একটি অংশ আলাদা ফাইলে নিন।"
        )


def _read_utf8(path: Path, encoding: str | None) -> bytes:
    from charset_normalizer import from_bytes  # Here, so that importing the package stays quick.

    data = path.read_bytes()
    encoding = encoding or getattr(from_bytes(data, cp_isolation=_ENCODINGS).best(), "encoding", "")
    if not encoding:
        raise ValueError(f'{_WRONG_KIND} এটি সত্যিই CSV হলে দিন encoding="utf-8"।')
    try:
        data = data if encoding in ("ascii", "utf-8") else data.decode(encoding).encode()
    except LookupError:
        raise ValueError(f'encoding={encoding!r} চেনা গেল না। একটি চেনা নাম: "utf-8"।') from None
    data = data.removeprefix(codecs.BOM_UTF8)
    if re.match(rb'\s*(<[!?]|<html|<table|\[\s*[{[]|\{\s*"|%PDF)', data, re.IGNORECASE):
        raise ValueError(_WRONG_KIND)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.replace(b"\0", b"") if b"\0" in data else data


class _TextFile:
    """A delimited file. pandas parses its plain numbers; all else is handed on as text."""

    def __init__(self, data: bytes, separator: str | None, n_head: int) -> None:
        if stated := re.match(rb'"?sep=([ -~\t]).*\n', data, re.IGNORECASE):
            # Excel does not show this line as a row.
            data, separator = data[stated.end() :], separator or stated[1].decode()
        self.data = data
        self.separator = separator or _sniff_separator(data[: 2**18].decode(errors="ignore"))
        self.has_point: set[int] = set()  # The columns that show a decimal point.
        self.head, self.offsets = [], [0]
        stream = io.BytesIO(data)
        for row in islice(self.rows(stream), n_head):
            self.head.append([cell.strip() for cell in row])
            self.offsets.append(stream.tell())
        lost = {cell for row in self.head for cell in row if "???" in cell and not cell.strip("? ")}
        if len(lost) > 1:
            raise ValueError(f"save করার সময় বাংলা লেখা '???' হয়ে গেছে। মূল ফাইলটি {_SAVE_AS}")

    def rows(self, stream: io.BytesIO, strict: bool = False) -> Any:
        lines = map(bytes.decode, stream)
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=strict)

    def read_body(
        self, start: int, names: list[str], text: Collection[str], decimal: str | None
    ) -> pd.DataFrame:
        # One column to spare catches the rows that are too long.
        width = max(map(len, self.head[max(start - 1, 0) :])) + 1
        _check_size(columns=width - 1)
        self.prepare(start, width)
        blanks: dict[int, list[str]] = {position: [""] for position in range(width)}
        types: dict[int, str] = {}
        for position, cells in enumerate(zip_longest(*self.head[start:], fillvalue="")):
            lines = "\n".join(cells)
            if _CLEAR_POINT.search(lines):
                self.has_point.add(position)
            # pandas would take 1.200 for 1.2, even where the writer meant 1,200.
            unclear = position not in self.has_point and re.search(r"\d\.\d{3}", lines)
            if unclear or (position < len(names) and names[position] in text):
                types[position] = "object"
            elif re.search(r"(?m)^-?\d[\d.]*$", lines):
                blanks[position] = ["", "NA", "N/A", "NaN", "?", "-"]
            elif any(cells) and len(set(cells)) < len(cells) / 2:
                types[position], blanks[position] = "category", []  # Several times quicker.
        body = self.parse(start, width, na_values=blanks, dtype=types)

        point_is_usual = self.separator == "," and decimal != ","
        doubtful = []
        for position, column in body.items():
            kind = column.dtype.kind
            if types.get(position) == "category" and "" in column.cat.categories:
                body[position] = column.cat.remove_categories("")
            elif column.dtype == object and position not in types:
                doubtful.append(position)  # Numbers in one stretch of the file, words in another.
            elif kind in "iuf":
                largest = np.fmax.reduce(np.abs(column.to_numpy()), initial=0)
                unclear_point = (
                    kind == "f" and not point_is_usual and position not in self.has_point
                )
                if largest >= 1e12 or (largest and unclear_point):
                    doubtful.append(position)
        if doubtful:
            body[doubtful] = self.parse(
                start, width, usecols=doubtful, na_values=[""], dtype=object
            )

        named = max((i + 1 for i, name in enumerate(names) if name), default=width - 1)
        for position in range(named, width):
            filled = body[position].dropna()
            if len(filled) and (position >= len(names) or len(filled) < len(body) / 2):
                raise self.too_long(filled.index[0] + start + 1, filled.iloc[0])
        return body

    def prepare(self, start: int, width: int) -> None:
        """Put a header of full width on the data rows, so that pandas pads the short ones."""
        header = self.separator.join(map(str, range(width))) + "\n"
        self.data = b"".join([header.encode(), memoryview(self.data)[self.offsets[start] :]])
        # An invisible mark keeps 007 and +880... as text wherever they occur; clean_text removes it.
        # Each pattern starts with a literal, which lets the search skip ahead quickly.
        edge = re.escape(self.separator) + '\n"'
        zero = rf"0(?<=[{edge} ]0)(?=\d+ *(?![^{edge}]))"
        self.data = re.sub(zero.encode(), b"\x010", self.data)
        if b"+" in self.data:
            self.data = re.sub(rb"\+(?=\d{10})", b"\x01+", self.data)

    def parse(self, start: int, width: int, **options: Any) -> pd.DataFrame:
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                body = pd.read_csv(
                    io.BytesIO(self.data),
                    sep=self.separator,
                    header=0,
                    names=range(width),
                    nrows=min(MAX_ROWS, MAX_CELLS // (width - 1)) + 1,
                    skipinitialspace=True,
                    skip_blank_lines=False,
                    keep_default_na=False,
                    **options,
                )
        except pd.errors.ParserError as error:
            self.check_rows(start, width - 1)
            raise ValueError(f"ফাইলের সারিগুলো আলাদা করা গেল না। {_SAVE_AS}") from error
        _check_size(rows=len(body), cells=len(body) * (width - 1))
        # Fewer rows than lines: a cell spans lines, or a stray quote has swallowed some rows.
        if b'"' in self.data and self.data.count(b"\n", 0, -1) > len(body):
            self.check_rows(start, width - 1)
        return body

    def check_rows(self, start: int, width: int) -> None:
        """Walk the rows slowly, to name the one that is broken."""
        rows = self.rows(io.BytesIO(self.data), strict=True)
        next(rows)
        for number in count(start + 1):
            line = rows.line_num
            try:
                if extra := [cell for cell in next(rows)[width:] if cell]:
                    raise self.too_long(number, extra[0])
            except StopIteration:
                return
            except csv.Error as error:
                if rows.line_num > line + 1 or "end of data" in str(error):
                    raise ValueError(f"সারি {number}: {_OPEN_QUOTE}") from None

    def too_long(self, row: int, value: object) -> ValueError:
        return ValueError(
            f"সারি {row}: কলামের নামের চেয়ে ঘর বেশি (বাড়তি মান '{clean_text([value])[0][:60]}')। "
            f'কোনো মানের ভেতরে {self.separator!r} থাকলে মানটি "..."-এর মধ্যে লিখুন। '
            'ঘর আলাদা করার চিহ্ন অন্য কিছু হলে বলে দিন, যেমন separator=";"।'
        )


def _sniff_separator(sample: str) -> str:
    """Show the sniffer the header and the fullest row: titles and short rows defeat it."""
    lines = re.sub(r'"[^"]*"', "x", sample).split("\n")[:_HEAD]
    # In a title, punctuation is followed by a space.
    first = next((i for i, line in enumerate(lines) if re.search(r"\t|[,;|](?! )", line)), -1)
    fullest = max(lines[first + 1 :], key=lambda line: len(re.findall("[\t;|]", line)), default="")
    shown = [lines[first], fullest or lines[first]] if first >= 0 else [fullest]
    sniffer = csv.Sniffer()
    sniffer.preferred = list("\t;|,")
    # Only which marks occur matters. The comma is always there, for a file of one column.
    marks = ["".join(set(line + ",").intersection(sniffer.preferred)) for line in shown]
    return sniffer.sniff("\n".join(marks), "\t;|,").delimiter


def _read_sheet(path: Path, name: str | None) -> list[list[Any]]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive, path.open("rb") as file, warnings.catch_warnings():
            _check_size(n_bytes=sum(member.file_size for member in archive.infolist()))
            warnings.simplefilter("ignore")  # About styles and drawings, which are not read.
            with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
                sheet = _pick_sheet(book.worksheets, name)
                return _cells(sheet, archive.read(sheet._worksheet_path))
    except (KeyError, OSError, RuntimeError, SyntaxError, zipfile.BadZipFile, zlib.error) as error:
        raise ValueError(_WRONG_KIND) from error


def _pick_sheet(sheets: list[Any], name: str | None) -> Any:
    def rank(sheet: Any) -> tuple[bool, bool]:
        sheet.reset_dimensions()  # Some programs declare a wrong size.
        rows = islice(sheet.iter_rows(values_only=True), _HEAD)
        filled = [sum(value is not None for value in row) for row in rows]
        shown = sheet.sheet_state == "visible"
        return shown and sum(n > 1 for n in filled) > 1, shown and any(filled)

    ranks = {sheet: rank(sheet) for sheet in sheets}
    if name is None:
        found = [sheet for sheet in sheets if ranks[sheet] == max(ranks.values())]
        if len(found) == 1 or (found and not any(ranks[found[0]])):
            return found[0]
        problem = "একাধিক sheet-এ টেবিল আছে"
    elif found := [s for s in sheets if len(set(spelling_keys([s.title, name]))) == 1]:
        return found[0]
    else:
        problem = f"{name!r} নামে কোনো sheet নেই"
    choices = ", ".join(f"sheet={sheet.title!r}" for sheet in found or sheets)
    raise ValueError(f"{problem}। একটি বেছে দিন: {choices}।")


def _cells(sheet: Any, xml: bytes) -> list[list[Any]]:
    """Read a sheet's values. openpyxl's streaming reader omits two things, taken from the XML."""
    from openpyxl.utils import range_boundaries

    unsaved = rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
    if formula := re.search(unsaved, xml):
        raise ValueError(f"ঘর {formula[1].decode()}: formula-র ফল ফাইলে রাখা নেই। {_SAVE_AS}")
    grid: list[list[Any]] = []
    width = 0
    for row in sheet.iter_rows():
        values = [_value(cell) for cell in row]
        while values and values[-1] is None:
            values.pop()
        grid.append(values)
        width = max(width, len(values))
        _check_size(rows=len(grid), columns=width, cells=width * len(grid) * bool(values))
    while grid and not grid[-1]:
        grid.pop()
    # A cell merged downwards belongs to each row that it spans.
    for merged in re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml):
        column, top, _, bottom = range_boundaries(merged.decode())
        for above, below in pairwise(grid[top - 1 : bottom]):
            if len(above) >= column:
                below.extend([None] * (column - len(below)))
                below[column - 1] = above[column - 1]
    return grid


def _value(cell: Any) -> str | float | None:
    value = cell.value
    if value is None or cell.data_type == "e":
        return None
    if type(value) not in (int, float):
        return str(value).strip() or None
    if value % 1:
        return value
    # Format 00000 shows 123 as 00123: a code, with the zeros that the user sees.
    zeros = cell.number_format
    return f"{int(value)}".zfill(len(zeros) if set(zeros) == {"0"} else 0)


def _find_header(head: list[list[Any]], header_row: int | None) -> tuple[int, list[str]]:
    """Give the header's row number and its names."""
    rows = {n: clean_text(c or "" for c in row) for n, row in enumerate(head, 1) if any(row)}
    rows = {n: row for n, row in rows.items() if any(row)}
    if header_row == 0 and rows:
        return 0, [""] * max(map(len, rows.values()))
    if len(rows) < 2:
        raise ValueError(_NO_DATA)
    if header_row is not None:
        if header_row not in rows:
            raise ValueError(f"header_row={header_row!r}: এই সারিতে কিছু লেখা নেই।")
        return header_row, rows[header_row]

    filled = {n: sum(map(bool, row)) for n, row in rows.items()}
    usual = median_high(filled.values())
    # The second case is two columns with a blank first name, as pandas writes over its index.
    wide = [
        n for n, row in rows.items() if filled[n] > usual / 2 or (len(row) == usual == 2 and row[1])
    ]
    numeric = {n: {i for i, x in enumerate(parse_numbers(rows[n][:100])) if x} for n in wide[:12]}
    start = wide[0]
    # Export details and group names can be as wide as a header. The real one comes after them.
    for n, below in pairwise(numeric):
        words = {i for i, cell in enumerate(rows[n]) if cell.casefold() not in BLANKS}
        after_gap, above_numbers = n - 1 not in rows, bool(numeric[below] & words)
        gain = len({rows[n][i] for i in words}) - max(
            (len(set(rows[m]) - {""}) for m in wide if m < n), default=0
        )
        is_better = (gain > 0) + after_gap + above_numbers >= 2 and gain >= 0
        if n > start and not numeric[n] and is_better:
            start = n
    if (below := min((n for n in numeric if n > start), default=0)) and numeric[start]:
        cells = [rows[start][i] for i in sorted(numeric[start])]
        values = [int(cell) if cell.isdecimal() else np.nan for cell in cells]
        # Years, or 0, 1, 2, are names.
        counts_up = len(values) > 1 and all(b - a == 1 for a, b in pairwise(values))
        are_names = counts_up or all(1900 <= value <= 2100 for value in values)
        if numeric[start] >= numeric[below] > set() and not are_names:
            raise ValueError(
                f"সারি {start}: কলামের নামের জায়গায় সংখ্যা ('{cells[0]}')। নাম যে সারিতে আছে সেটি "
                f"বলে দিন, যেমন header_row={start}; নামের সারি না থাকলে header_row=0। "
                'কমাসহ সংখ্যার একটিই কলাম হলে দিন separator=";"।'
            )
    return start, rows[start]


def _name_columns(body: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Drop the unnamed empty columns and give each of the others a name of its own."""
    kept: dict[str, int] = {}
    for position, name in enumerate(names + [""] * (body.shape[1] - len(names))):
        if position < body.shape[1] and (name or body[position].first_valid_index() is not None):
            unique, copy = name or f"column_{position + 1}", 1
            while unique in kept or (unique != name and unique in names):
                copy += 1
                unique = f"{name or 'column'}_{copy}"
            kept[unique] = position
    return pd.DataFrame({name: body[position] for name, position in kept.items()}, copy=False)


def _drop_empty_rows(table: pd.DataFrame) -> pd.DataFrame:
    if all(column.hasnans for _, column in table.items()):
        table = table.dropna(how="all")
    if table.empty:
        raise ValueError(_NO_DATA)
    return table


def _drop_footer(body: pd.DataFrame) -> tuple[pd.DataFrame, list[int]]:
    """Drop the totals and notes under the table."""
    end = len(body)
    for position in reversed(range(max(1, end - 10), end)):
        cells, above = body.iloc[position].dropna(), body.iloc[:position]
        label = spelling_keys(cells.iloc[:1])[0]
        lone = len(cells) == 1 < body.shape[1]
        after_gap = cells.name - above.index[-1] > 1
        if _TOTAL.fullmatch(label):
            # A label that other rows carry too is a category.
            is_footer = not above[cells.index[0]].eq(cells.iloc[0]).any()
        elif lone:
            is_note = _NOTE.match(label) or (after_gap and " " in str(cells.iloc[0]))
            is_footer = bool(is_note) or _is_sum(cells, above)
        else:
            is_footer = _is_sum(cells, above)
        if is_footer:
            end = position
        elif not lone:
            break
    return body.iloc[:end], body.index[end:].tolist()


def _is_sum(cells: pd.Series, above: pd.DataFrame) -> bool:
    """Recognise a total row without a label: it has gaps, and each cell sums its column."""
    if len(above) < 3 or len(cells) == above.shape[1] or above.iloc[-1].count() <= len(cells):
        return False
    for name in cells.index:
        if np.isnan(total := _amounts(cells[[name]])[0]):
            return False
        column = _amounts(above[name].dropna())
        if not (np.isclose(total, np.nansum(column)) and total > np.fmax.reduce(column, initial=0)):
            return False
    return True


def _amounts(cells: pd.Series) -> np.ndarray:
    if cells.dtype.kind in "iuf":
        return cells.to_numpy(float)
    return np.array(
        [next(iter(n.readings.values())) if n else np.nan for n in parse_numbers(cells)]
    )
