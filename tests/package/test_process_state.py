"""Calls from several threads leave the process as it was."""

import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

from threadpoolctl import threadpool_info

from bazar_churn import compare, make_churn, model_families, read_table, tune
from bazar_churn.process_state import hearing_warnings


def state():
    threads = [pool["num_threads"] for pool in threadpool_info()]
    return list(warnings.filters), warnings.showwarning, threads


def test_threads_leave_the_filters_and_the_thread_limits_alone(tmp_path):
    X, y = make_churn(120)
    X.to_excel(tmp_path / "t.xlsx", index=False)
    models = {name: model_families(X, y)[name] for name in ("logistic", "kNN")}
    calls = [
        lambda: compare(models, X, y, cv=2, n_jobs=1),
        lambda: tune(models, X, y, candidates=2, cv=2, n_jobs=1),
        lambda: read_table(tmp_path / "t.xlsx"),
    ]
    for call in calls:  # A library may add a filter of its own when it is first imported.
        call()
    before = state()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda call: call(), calls * 10))
    assert state() == before


def test_the_first_thread_in_may_be_the_first_out():
    """In this order, a `catch_warnings` for each thread would restore the other's filters."""
    before, second_is_in, first_is_out = state(), threading.Event(), threading.Event()

    def second():
        with hearing_warnings() as heard:
            second_is_in.set()
            first_is_out.wait(10)
            warnings.warn("second", stacklevel=1)
        return heard

    with ThreadPoolExecutor(1) as pool:
        with hearing_warnings() as heard:
            later = pool.submit(second)
            second_is_in.wait(10)
            warnings.warn("first", stacklevel=1)
        first_is_out.set()
    assert (heard, later.result()) == ([(UserWarning, "first")], [(UserWarning, "second")])
    assert state() == before
