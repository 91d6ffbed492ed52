"""What the assignments share: a seed of each student's own, and a watch for forbidden calls."""

import contextlib
import hashlib
import importlib.util
import inspect
import pkgutil
import sys
import traceback
import unicodedata
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any


def student_seed(student_id: str | int) -> int:
    """Turn a student's ID into the seed of their data.

    The ID is typed once in the notebook and once as the file's name, so letter
    case, spaces and the script of the digits make no difference. Leading zeros do.

    Parameters
    ----------
    student_id : str or int
        The ID, as typed.

    Returns
    -------
    int
        A seed below 2**31, the same on every machine.

    Examples
    --------
    >>> student_seed("CSE-042") == student_seed(" cse-০৪২ ")
    True
    >>> student_seed("CSE-042") == student_seed("CSE-043")
    False
    """
    letters = "".join(unicodedata.normalize("NFC", str(student_id)).casefold().split())
    if not letters:
        raise ValueError("STUDENT_ID ফাঁকা। উদ্ধৃতিচিহ্নের ভেতরে আপনার ID লিখুন।")
    plain = "".join(str(unicodedata.decimal(letter, letter)) for letter in letters)
    return int.from_bytes(hashlib.sha256(plain.encode("utf-8")).digest()) % 2**31


@contextlib.contextmanager
def calls_to(*names: str) -> Iterator[list[str]]:
    """List the named functions that run inside the block, so that a check can forbid them.

    It watches what runs and changes nothing, so an alias or a call through another function
    is seen, while a comment or an import is not. It sees only the thread that it was started in.

    Parameters
    ----------
    *names : str
        The full name of a function, a class (the methods that it defines) or a package (all
        that is defined in it); or ``".fit"`` for every function or method named ``fit``.
        A function must be Python, not compiled. A compiled class cannot be watched, so it
        counts when a function that runs names it. A library that is not installed is passed over.

    Yields
    ------
    list of str
        The names of the functions that ran, each once, in the order of their first calls.

    Examples
    --------
    >>> from statistics import median as middle
    >>> with calls_to("statistics.median", "statistics.mode") as called:
    ...     middle([1, 2, 9])
    2
    >>> called
    ['median']
    """
    named_in = _matcher(names)
    called: list[str] = []
    outer = sys.getprofile()

    def watch(frame: FrameType, event: Any, argument: object) -> None:
        if callable(outer):
            outer(frame, event, argument)
        name = named_in(frame) if event == "call" else ""
        if name and name not in called and not _is_importing(frame, start):
            called.append(name)

    start = {frame for frame, _ in traceback.walk_stack(sys._getframe())}
    sys.setprofile(watch)
    try:
        yield called
    finally:
        # Python 3.11 reports a running cProfile as an object that cannot be put back.
        sys.setprofile(outer if callable(outer) else None)


def _matcher(names: tuple[str, ...]) -> Callable[[FrameType], str]:
    if not names or not all(isinstance(name, str) and name for name in names):
        raise ValueError('calls_to-কে অন্তত একটি নাম দিন, উদ্ধৃতিচিহ্নের ভেতরে, যেমন "numpy.quantile"।')
    bare_names = {name[1:] for name in names if name.startswith(".")}
    packages: tuple[str, ...] = ()
    codes: dict[int, CodeType] = {}  # by identity, since two functions' code may be equal
    compiled: list[type] = []
    for name in names:
        if name.startswith(".") or not importlib.util.find_spec(name.partition(".")[0]):
            continue
        try:
            target = pkgutil.resolve_name(name)
        except AttributeError as error:
            raise ValueError(f"{name} নামে কিছু পাওয়া গেল না। বানানটি দেখুন।") from error
        if inspect.ismodule(target):
            packages += (f"{target.__name__}.",)
        elif found := _python_code(target):
            codes |= {id(code): code for code in found}
        elif inspect.isclass(target):
            compiled.append(target)
        else:
            raise ValueError(f"{name} Python-এ লেখা function নয়, তাই তাকে ডাকা হলো কি না দেখা যায় না।")

    def named_in(frame: FrameType) -> str:
        code, module = frame.f_code, frame.f_globals.get("__name__")
        is_in_package = module != __name__ and f"{module}.".startswith(packages)
        if is_in_package or id(code) in codes or code.co_name in bare_names:
            return code.co_qualname
        return _class_named_in(frame, compiled) if compiled else ""

    return named_in


def _class_named_in(frame: FrameType, classes: list[type]) -> str:
    """Find a class that the code names: as a global, under any alias, or as a module's member."""
    for name in frame.f_code.co_names:
        for kind in classes:
            if frame.f_globals.get(name, kind if name == kind.__name__ else None) is kind:
                return kind.__name__
    return ""


def _python_code(target: Any) -> list[CodeType]:
    members = vars(target).values() if inspect.isclass(target) else [target]
    # A decorator's wrapper is shared by all that it decorates, so look beneath it.
    functions = [inspect.unwrap(member) for member in members]
    # Cython's functions have a __code__ too, which never runs.
    plain = [getattr(function, "__func__", function) for function in functions]
    return [function.__code__ for function in plain if inspect.isfunction(function)]


def _is_importing(frame: FrameType, start: set[FrameType]) -> bool:
    """Tell whether an import that began after the frames of `start` made this call."""
    callers = (caller for caller, _ in traceback.walk_stack(frame) if caller not in start)
    return any(caller.f_code.co_name == "_find_and_load" for caller in callers)
