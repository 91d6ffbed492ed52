import numpy as np
import pytest

from bazar_churn.choice import candidates, protocol


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def linear_only(monkeypatch):
    """Leave out the slow families, where the test is not about them."""

    def first_two(*args):
        return dict(list(candidates.short_lists(*args).items())[:2])

    monkeypatch.setattr(protocol, "short_lists", first_two)
