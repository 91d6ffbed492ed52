"""Change what the whole process shares, from any number of threads, and leave it as it was."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar
from functools import wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar

from pandas.errors import DtypeWarning
from sklearn.exceptions import ConvergenceWarning, UndefinedMetricWarning

Heard = list[tuple[type[Warning], str]]
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Shared:
    """A context that the first thread to need it enters, and the last one leaves.

    Were each thread to enter it for itself, one would restore what another had changed.
    """

    def __init__(self, context: Callable[[], AbstractContextManager[Any]]) -> None:
        self._context, self._stack, self._lock, self._users = context, ExitStack(), Lock(), 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._stack.enter_context(self._context())
            self._users += 1

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._stack.close()


_listener: ContextVar[Heard | None] = ContextVar("listener", default=None)


@contextmanager
def _routed_to_listeners() -> Iterator[None]:
    show = warnings.showwarning

    def route(message: Any, category: type[Warning], *place: Any) -> None:
        if (heard := _listener.get()) is None:
            show(message, category, *place)
        else:
            heard.append((category, str(message)))

    # scikit-learn changes the filters in passing too, so this also undoes what its calls leave.
    with warnings.catch_warnings():
        # The package deals with these itself, so the caller's filters must let them through.
        for category in (UndefinedMetricWarning, ConvergenceWarning, DtypeWarning):
            warnings.simplefilter("always", category)
        warnings.filterwarnings("always", module="openpyxl")
        warnings.showwarning = route  # type: ignore[assignment]
        yield


_routing = Shared(_routed_to_listeners)


@contextmanager
def hearing_warnings() -> Iterator[Heard]:
    """Collect this thread's warnings in place of showing them."""
    heard: Heard = []
    token = _listener.set(heard)
    try:
        with _routing:
            yield heard
    finally:
        _listener.reset(token)


@contextmanager
def ignoring(unwanted: type[Warning]) -> Iterator[None]:
    """Drop this thread's warnings of one category."""
    with hearing_warnings() as heard:
        yield
    for category, message in heard:
        if not issubclass(category, unwanted):
            warnings.warn(message, category, stacklevel=3)


def warning_once(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Give each distinct warning of a call once, when it ends, at the caller's own line."""

    @wraps(function)
    def call(*args: _Arguments.args, **options: _Arguments.kwargs) -> _Result:
        with hearing_warnings() as heard:
            result = function(*args, **options)
        for category, message in dict.fromkeys(heard):
            warnings.warn(message, category, stacklevel=2)
        return result

    return call
