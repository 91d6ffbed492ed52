"""Chapter 7's questions, answered from the printed page."""

import re
from functools import cache
from itertools import permutations
from types import SimpleNamespace

import numpy as np
from scipy.spatial.distance import pdist
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import ParameterGrid, ShuffleSplit
from sklearn.neighbors import KNeighborsClassifier

from tests.exams.oracles.listings import line_with, the_faulty_line
from tests.exams.oracles.mending import says
from tests.exams.shown import clear_best, numbers_in


def worst_gap(shown):
    names = shown.table.header[1:]
    scores = np.array([row[1:] for row in shown.table.rows])
    behind = scores - scores.max(axis=1, keepdims=True)
    safest = clear_best(dict(zip(names, behind.min(axis=0), strict=True)), by=0.3)
    three = [names.index(name) for name in names if name in shown.prompts[1]]
    return [lambda option: option.text == safest, -behind[:, three].max(axis=1).min()]


@cache
def _measured_habits():
    """The scene's experiment, really run: each family's three scores."""
    rng = np.random.default_rng(0)
    ab = rng.uniform(-1, 1, (2000, 2))
    y = 4 * (np.floor(4 * ab[:, 0]) % 2) + 2 * (ab[:, 1] > 0) - 3 > rng.logistic(size=2000)
    tables = [ab, np.hstack([ab, rng.uniform(-1, 1, (2000, 40))]), ab @ [[1, 1], [-1, 1]] / 2**0.5]
    families = {
        "logistic": LogisticRegression(),
        "kNN": KNeighborsClassifier(15),
        "forest": RandomForestClassifier(20, min_samples_leaf=10, random_state=0),
        "hist GBM": HistGradientBoostingClassifier(max_iter=30, max_leaf_nodes=8, max_bins=63),
    }

    def auc(model, X):
        chance = model.fit(X[:1000], y[:1000]).predict_proba(X[1000:])[:, 1]
        return 100 * roc_auc_score(y[1000:], chance)

    return {name: [auc(model, X) for X in tables] for name, model in families.items()}


def unmask_a_family(shown):
    measured, printed = _measured_habits(), np.array([row[1:] for row in shown.table.rows])
    likeness = {
        order: -np.abs(printed - [measured[name] for name in order]).sum()
        for order in permutations(measured)
    }
    families = dict(zip(shown.table.column(0), clear_best(likeness, by=10), strict=True))
    asked = families[re.search("মডেল ([P-S])", shown.prompts[0])[1]]
    return [lambda option: option.text == asked, None]


def turn_the_table(shown):
    a, b, u, v, broken = (np.array(row[1:]) for row in shown.table.rows)
    assert ((a > shown.number("`a > #`")) == broken).all()
    distances = pdist(np.c_[u, v], "sqeuclidean")
    assert (distances == pdist(np.c_[a, b], "sqeuclidean")).all()

    def mistakes(side):
        return sum(np.bincount(broken[part], minlength=2).min() for part in (side, ~side))

    return [min(mistakes(x <= cut) for x in (u, v) for cut in x), distances[0], None]


REGULARISERS = {"C", "min_samples_leaf", "max_leaf_nodes", "alpha"}


def fault_in_a_contest(shown):
    total, training = shown.numbers("# সারির প্রথম # সারি")
    rows, used = range(total), {}
    search = SimpleNamespace(
        fit=lambda X, y: used.update(fit=X), score=lambda X, y: used.update(score=X)
    )
    names = {
        "X": rows,
        "y": rows,
        "models": dict.fromkeys(["logistic", "forest", "hist GBM", "MLP"]),
        "ShuffleSplit": ShuffleSplit,
        "GridSearchCV": lambda *args, **kwargs: search,
        "print": lambda *args: None,
    }
    exec(shown.code, names)
    is_sound = {
        f'knobs["{name}"]': len(ParameterGrid(knob)) == 4 and set(knob) <= REGULARISERS
        for name, knob in names["knobs"].items()
    }
    is_sound |= {
        ".fit(": used["fit"] == rows[:training],
        ".score(": used["score"] == rows[training:],
    }
    return the_faulty_line(line_with(shown.code, part) for part in is_sound if not is_sound[part])


def fourth_candidate(shown):
    size, columns, shape, pretrained = shown.table.column(1)
    (rows,) = numbers_in(size)
    all_useful = "সবগুলোই" in columns
    suits = {
        "MLP": all_useful and "মসৃণ" in shape,
        "kNN": all_useful and numbers_in(columns)[0] < 10,
        "pretrained": rows <= 1000 * numbers_in(pretrained)[0] and "অবাণিজ্যিক" not in pretrained,
    }
    # The lesson also says that pretrained models fall behind on many columns.
    assert not suits["pretrained"] or numbers_in(columns)[0] < 20
    suits["কোনোটিই"] = not any(suits.values())
    return [says(suits), None]
