"""One column's written cells: which kind they are, and their values as that kind."""

import re
from decimal import Decimal
from functools import cached_property
from itertools import takewhile
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bazar_churn.columns import values
from bazar_churn.columns.names import respellings

Kind = Literal["number", "boolean", "date", "text"]
# For each distinct value, what it is under each convention that fits it.
Readings = dict[int, dict[Any, Any]]

_TRUTHS = {"true": 1.0, "false": 0.0}
_ADVICE = {
    "number": 'দশমিকের চিহ্ন read_table-এ বলে দিন: decimal="." অথবা decimal=","।',
    "date": "read_table-এ বলে দিন: দিন আগে হলে dayfirst=True, মাস আগে হলে dayfirst=False।",
}


def _as_typed(value: Any) -> Any:
    """Give 13 for 13.0, which is how pandas stores it beside a blank."""
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 1e15
    return int(value) if is_whole else value


class Cells:
    """A column's distinct values, so that each is read once however often it occurs.

    `unit` is the word that may follow a number, if earlier rows have settled it.
    """

    def __init__(self, series: pd.Series, unit: str | None = None) -> None:
        self.series, self._unit = series, unit
        is_coded = isinstance(series.dtype, pd.CategoricalDtype)
        try:
            self.codes, found = pd.factorize(
                series.array if is_coded else np.asarray(series, object)
            )
        except TypeError:
            raise ValueError(f"'{series.name}' কলামের ঘরে list বা dict আছে; কলামটি বাদ দিন।") from None
        distinct = np.asarray(found, dtype=object)
        self.values = distinct.tolist()
        self.counts = np.bincount(self.codes + 1)[1:]
        are_strings = pd.api.types.infer_dtype(distinct) == "string"
        self.texts = values.clean_text(self.values if are_strings else map(_as_typed, self.values))
        self.folded = values.fold(self.texts)
        self.blank = np.fromiter(map(values.BLANKS.__contains__, self.folded), bool)

    @cached_property
    def present(self) -> NDArray[np.intp]:
        """The values that a number or a date must account for. There, None is blank too."""
        is_none = "none" in self.folded and np.asarray(self.folded, object) == "none"
        return np.flatnonzero(~(self.blank | is_none))

    @cached_property
    def unit(self) -> str:
        """The word after the numbers, such as kg."""
        if self._unit is not None:
            return self._unit
        return values.shared_unit(self.folded[i] for i in self.present)

    def _where(self, position: int) -> str:
        row = self.series.index[np.argmax(self.codes == position)]
        return f"সারি {row}, কলাম '{self.series.name}': '{self.texts[position][:60]}'"

    def _refusal(self, position: int, problem: str) -> ValueError:
        return ValueError(
            f"{self._where(position)} {problem}। ঘরটি ঠিক করুন বা ফাঁকা রাখুন; কলামটি লেখা হিসেবেই "
            f'চাইলে read_table-এ দিন text=[{self.series.name!r}], আর DataFrame-এ .astype("category")।'
        )

    def kind(self) -> Kind:
        """Say what most of the cells are. Reading them then names any that is not."""
        if not len(self.present):
            return "number" if self.blank.all() else "text"
        # A spread of rows shows what is worth trying, so free text is never parsed in full.
        rows = self.counts[self.present].cumsum()
        picks = np.searchsorted(rows, np.linspace(0, rows[-1], 100, endpoint=False), side="right")
        picks, times = np.unique(picks, return_counts=True)
        sample = [self.folded[self.present[pick]] for pick in picks]
        dates = [bool(values.parse_date(t) or values.DAY_MONTH.fullmatch(t)) for t in sample]
        if times @ dates > 50:
            return "date"
        # A few values that recur, such as 2 door and 4 door, are categories.
        is_measure = self.unit and len(self.present) > min(12, rows[-1] / 2)
        if is_measure or times @ [bool(values.parse_number(text)) for text in sample] > 33:
            return "number" if self._are_quantities() else "text"
        return "boolean" if set(self.folded) <= set(_TRUTHS) and self.codes.min() >= 0 else "text"

    def _are_quantities(self) -> bool:
        """Tell numbers with a few slips from codes, lists and scales such as 0, 1, 2, 3+."""
        if any(values.CODE.fullmatch(self.folded[i]) for i in self.present) or self._are_lists():
            return False
        if not (words := [i for i in self.present.tolist() if i not in self.numbers]):
            return True
        n_words, n_numbers = self.counts[words].sum(), self.counts[list(self.numbers)].sum()
        is_scale = len(self.numbers) <= 12 and (
            all(re.fullmatch(r"\d+ ?\+|[<>]=? ?\d+", self.folded[i]) for i in words)
            or (self.counts[words].min() > 1 and n_numbers >= 2 * len(self.numbers))
        )
        return n_numbers > n_words and not is_scale and (len(words) <= 3 or n_words < n_numbers / 9)

    @cached_property
    def choices(self) -> list[list[int]]:
        """The values as ticked options, such as 1,2,4, if they can all be read so."""
        lists = list(takewhile(bool, (values.parse_choices(self.folded[i]) for i in self.present)))
        return lists if len(lists) == len(self.present) else []

    def _are_lists(self) -> bool:
        """Tell ticked options (1,2 and 2,3) from decimals: an option comes in several places."""
        later = {option for ticked in self.choices for option in ticked[1:]}
        return len(later) > 1 and any(
            len(ticked) > 2 or ticked[0] in later for ticked in self.choices
        )

    @cached_property
    def numbers(self) -> dict[int, values.Number]:
        """The values that are numbers. One stored as a number says nothing of how text was typed."""
        found = {}
        for i in self.present.tolist():
            if isinstance(self.values[i], float | Decimal | bool | np.bool_):
                found[i] = values.Number(dict.fromkeys(".,", float(self.values[i])), None)
            elif number := values.parse_number(self.folded[i].removesuffix(self.unit)):
                found[i] = number
        return found

    @cached_property
    def _are_iso_dates(self) -> bool:
        lines = "\n".join([*np.array(self.texts, object)[self.present], ""])
        return bool(values.ISO_LINES.fullmatch(lines))

    @cached_property
    def _dates(self) -> Readings:
        dates = {
            i: {
                order: d
                for order in (True, False)
                if (d := values.parse_date(self.folded[i], order))
            }
            for i in ([] if self._are_iso_dates else self.present.tolist())
        }
        return {i: options for i, options in dates.items() if options}

    def _readings(self, kind: Kind) -> Readings:
        return self._dates if kind == "date" else {i: n.readings for i, n in self.numbers.items()}

    def proof(self, kind: Kind) -> Any:
        """Give the one convention that fits all the values; None if both do."""
        readings = self._readings(kind)
        proofs = {next(iter(r)): i for i, r in reversed(readings.items()) if len(r) == 1}
        if len(proofs) > 1:
            first, second = sorted(proofs.values())
            raise self._refusal(second, f"অন্য নিয়মে লেখা (মিলিয়ে দেখুন {self._where(first)})")
        return next(iter(proofs), None)

    def are_bengali(self) -> bool:
        """Say whether the numbers are taka or in Bengali digits, which take a decimal point."""
        is_taka = any(number.unit == "৳" for number in self.numbers.values())
        return is_taka or bool(re.search("[০-৯]", "".join(self.texts)))

    def _settle(self, kind: Kind, convention: Any) -> dict[int, Any]:
        """Read every value one way: as the column proves, or else by `convention`."""
        readings, proof = self._readings(kind), self.proof(kind)
        if (choice := convention if proof is None else proof) is not None:
            return {i: options[choice] for i, options in readings.items()}
        for i, options in readings.items():
            if len(set(options.values())) > 1:
                raise ValueError(f"{self._where(i)} দুইভাবে পড়া যায়। {_ADVICE[kind]}")
        return {i: next(iter(options.values())) for i, options in readings.items()}

    def as_numbers(self, decimal: str | None, truths: bool = False) -> NDArray[np.float64]:
        """Give each row's number; with `truths`, TRUE is 1 and FALSE is 0."""
        read = {
            i: _TRUTHS[text] for i, text in enumerate(self.folded) if truths and text in _TRUTHS
        }
        if words := [i for i in self.present.tolist() if i not in self.numbers and i not in read]:
            expected = "TRUE বা FALSE" if truths else "সংখ্যা"
            raise self._refusal(words[0], f"{expected} নয়, অথচ কলামটিতে {expected} থাকার কথা")
        units = {
            number.unit: i
            for i, number in reversed(self.numbers.items())
            if number.unit is not None and any(number.readings.values())
        }
        if len(units.keys() - {""}) > 1 or {"%", ""} <= units.keys():
            first, *_, last = sorted(units.values())
            raise self._refusal(last, f"অন্য এককে লেখা (মিলিয়ে দেখুন {self._where(first)})")
        read |= self._settle("number", decimal)
        return np.array([read.get(i, np.nan) for i in range(len(self.texts) + 1)])[self.codes]

    def as_dates(self, dayfirst: bool | None) -> NDArray[np.datetime64]:
        """Give each row's date, in UTC if it has an offset."""
        written = np.full(len(self.texts), None)
        if self._are_iso_dates:
            written[self.present] = np.asarray(self.texts, dtype=object)[self.present]
        for i, text in self._settle("date", dayfirst).items():
            written[i] = text.upper()
        self._check_half_converted()
        form = "ISO8601" if self._are_iso_dates else "mixed"
        dates = pd.to_datetime(written, format=form, errors="coerce", utc=True, cache=False)
        if (failed := dates.isna()[self.present]).any():
            problem = "তারিখ নয়, অথচ কলামটিতে তারিখ থাকার কথা"
            raise self._refusal(int(self.present[failed.argmax()]), problem)
        return (
            dates.tz_localize(None).as_unit("us").array.take(self.codes, allow_fill=True).to_numpy()
        )

    def _check_half_converted(self) -> None:
        """Catch an Excel set to month-first: it turns 03/02 into 2 March and leaves 15/02 as text."""
        typed = [i for i in self._dates if values.DAY_MONTH.fullmatch(self.folded[i])]
        iso = {i: re.match(r"\d{4}-\d\d-(\d\d)", self.folded[i]) for i in self._dates}
        days = {i: match[1] for i, match in iso.items() if match}
        past_twelve = typed and all(len(self._dates[i]) == 1 for i in typed)
        if past_twelve and days and max(days.values()) <= "12":
            other = self._where(typed[0])
            raise self._refusal(
                min(days), f"হয়তো দিন-মাস উল্টে গেছে, কারণ অন্য তারিখ অন্য নিয়মে লেখা ({other})"
            )

    def spellings(self, verbatim: bool) -> tuple[str, ...]:
        """Give each category once, in its commonest spelling; if `verbatim`, each distinct text."""
        if verbatim:
            return tuple(dict.fromkeys(filter(None, self.texts)))
        texts = np.array(self.texts, dtype=object)
        real = ~self.blank
        if real.any() and all(len(t) == 2 and t.isascii() and t.isupper() for t in texts[real]):
            real |= texts == "NA"  # Beside EU and AS it is a place.
        if "+" in self.texts:
            real |= texts == "-"
        texts, counts = texts[real].tolist(), self.counts[real]
        # In a long column of identifiers, aB3 and Ab3 are two customers.
        if len(texts) >= max(100, 0.9 * counts.sum()):
            return tuple(texts)
        keys = values.spelling_keys(texts)
        if len(set(keys)) == len(keys):
            return tuple(texts)
        uses = pd.Series(counts).groupby(np.array(texts, object)).transform("sum").to_numpy()
        order = np.lexsort(([text.istitle() for text in texts], uses))
        return tuple({keys[i]: texts[i] for i in order}.values())

    def labels(self, spellings: tuple[str, ...]) -> NDArray[np.object_]:
        """Give each distinct value in its known spelling, if it has one, and None for a blank."""
        labels = np.array(self.texts, dtype=object)
        if tuple(self.texts) == spellings:
            return labels
        known = set(spellings)
        if others := [i for i, text in enumerate(self.texts) if text not in known]:
            fixes = respellings(labels[others], spellings)
            labels[others] = [
                None if self.blank[i] else fixes.get(labels[i], labels[i]) for i in others
            ]
        return labels

    def as_text(self, spellings: tuple[str, ...]) -> pd.Categorical:
        """Give each row's category."""
        codes, names = pd.factorize(self.labels(spellings))
        dtype = pd.CategoricalDtype(pd.Index(names, dtype="str"))
        return pd.Categorical.from_codes(
            np.append(codes, -1)[self.codes], dtype=dtype, validate=False
        )
