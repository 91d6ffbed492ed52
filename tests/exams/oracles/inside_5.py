"""Inside lesson 5's questions, answered from the printed page."""

from functools import cache

import numpy as np
from scipy.spatial import KDTree
from sklearn.neighbors import KNeighborsRegressor
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.exams.oracles.mending import faulty_line, run, says
from tests.exams.shown import clearly_above


def neighbours_before_and_after_scaling(shown):
    *columns, rents = np.array([row[1:] for row in shown.table.rows])
    X, k = np.transpose(columns), shown.number("k নিয়েছেন #")
    new = np.array([shown.number("ফ্ল্যাটটি # বর্গফুটের"), shown.number("থেকে # কিলোমিটার")])
    guesses = []
    for scale in (1, np.ptp(X, axis=0)):
        distances, nearest = KDTree(X / scale).query(new / scale, k=k + 1, p=1)
        clearly_above(distances[k], distances[k - 1], by=0.01)
        guesses.append(rents[nearest[:k]].mean())
    return guesses


def read_a_small_network(shown):
    inner, shifts, outer = (np.array(shown.table.column(i), dtype=float) for i in (1, 2, 3))
    network = MLPRegressor()
    network.coefs_ = [inner[None], outer[:, None]]
    network.intercepts_ = [shifts, np.array([shown.number("বাঁধা সংখ্যাটি #")])]
    network.n_layers_, network.out_activation_ = 3, "identity"
    heat = [shown.number("তাপমাত্রা # ডিগ্রি হলে"), *shown.numbers("তাপমাত্রা # থেকে # ডিগ্রিতে")]
    guess, before, after = network.predict(np.array(heat, dtype=float)[:, None])
    assert after > before and heat[1] > shown.number("থেকে # ডিগ্রি।")
    return [guess, after - before, None]


@cache
def _solved_table():
    X = np.random.default_rng(0).normal([500, 3], [200, 1], size=(35, 2))
    y, model = X[5:] @ [0.01, 2], make_pipeline(StandardScaler(), KNeighborsRegressor(3, p=1))
    return X[5:], y, X[:5], model.fit(X[5:], y).predict(X[:5])


@cache
def _finds_the_neighbours(code):
    X, y, new, guesses = _solved_table()
    knn = run(code)["knn"]
    return np.allclose([knn(X, y, row, 3) for row in new], guesses)


def fault_in_knn(shown):
    mends = {
        "row ": "= np.subtract(row, centre) / spread",
        "distance ": "= np.linalg.norm(X - row, ord=1, axis=1)",
        "nearest ": "= np.argpartition(distance, k)[:k]",
        "return ": "np.mean(y.take(nearest))",
    }
    return faulty_line(shown, _finds_the_neighbours, mends)


def what_ails_the_neighbours(shown):
    built = {"make_pipeline": make_pipeline, "StandardScaler": StandardScaler}
    model = eval(shown.text.split("`")[1], built | {"KNeighborsRegressor": KNeighborsRegressor})
    is_bare = isinstance(model, KNeighborsRegressor)
    k = (model if is_bare else model[-1]).n_neighbors
    assert k > 1, "an option cannot be carried out"
    seen, unseen = shown.numbers("চেনা সারিতে # আর অদেখা সারিতে #")
    truths = {
        "এক মাপে": is_bare,
        "অকেজো": "মডেলে যায়নি" not in shown.text,
        "বাড়ানো": clearly_above(unseen / seen, 1.4, by=0.25),
        "কমানো": clearly_above(k / shown.number("দোকান #টি"), 0.3, by=0.2),
    }
    return [says(truths), None]
