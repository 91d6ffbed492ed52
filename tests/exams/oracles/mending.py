"""Find a listing's faulty line by mending one line at a time and running it."""

from functools import cache

import numpy as np

from tests.exams.shown import numbers_in


def run(code, **names):
    """The names that the listing leaves behind."""
    names["np"] = np
    with np.errstate(all="ignore"):
        exec(code, names)
    return names


@cache
def _lines_that_cure(code, works, mends):
    assert not works(code), "the listing has no fault"
    lines, cures = code.splitlines(), set()
    for index, line in enumerate(lines):
        indent = line[: len(line) - len(line.lstrip())]
        for start, rest in mends:
            mended = [*lines[:index], indent + start + rest, *lines[index + 1 :]]
            if line.lstrip().startswith(start) and works("\n".join(mended)):
                cures.add(index + 1)
    return cures


def faulty_line(shown, works, mends):
    """The answers to a find-the-fault question. `mends` maps a line's start to a sound ending."""
    cures = _lines_that_cure(shown.code, works, tuple(mends.items()))
    return [lambda option: numbers_in(option.text)[0] in cures, None]


def says(truths):
    """Judge an option by the one phrase of `truths` that it holds."""

    def is_true(option):
        (truth,) = (truth for phrase, truth in truths.items() if phrase in option.text)
        return truth

    return is_true
