"""What `tune` searches over when it is given no space (chapter 5)."""

from typing import Any

from scipy.stats import loguniform, randint, uniform
from sklearn import dummy, ensemble, linear_model, neighbors, neural_network
from sklearn.compose import TransformedTargetRegressor
from sklearn.pipeline import Pipeline

Space = dict[str, Any]
FORESTS = (ensemble.RandomForestClassifier, ensemble.RandomForestRegressor)
BOOSTERS = (ensemble.HistGradientBoostingClassifier, ensemble.HistGradientBoostingRegressor)


def _within(step: str, space: Space | None) -> Space | None:
    return space and {f"{step}__{name}": values for name, values in space.items()}


def default_space(model: Any, n_train: int) -> Space | None:
    """Give the space for a model of one of the six families, or None for any other."""
    if isinstance(model, Pipeline):
        step, last = model.steps[-1]
        return _within(step, default_space(last, n_train))
    if isinstance(model, TransformedTargetRegressor):
        return _within("regressor", default_space(model.regressor, n_train))
    if isinstance(model, dummy.DummyClassifier | dummy.DummyRegressor):
        return {}
    if isinstance(model, linear_model.LogisticRegression):
        # scikit-learn 1.10 replaces C with its inverse, alpha.
        if "alpha" in model.get_params():
            return {"alpha": loguniform(0.01, 1000)}
        return {"C": loguniform(0.001, 100)}
    if isinstance(model, linear_model.Ridge):
        return {"alpha": loguniform(0.01, 1000)}
    if isinstance(model, neighbors.KNeighborsClassifier | neighbors.KNeighborsRegressor):
        most = min(100, max(1, n_train // 2))
        return {"n_neighbors": randint(min(3, most), most + 1), "weights": ["uniform", "distance"]}
    if isinstance(model, FORESTS):
        return {"min_samples_leaf": [1, 2, 3, 5, 8, 13, 20, 30], "max_features": uniform(0.2, 0.6)}
    if isinstance(model, BOOSTERS):
        return {
            "learning_rate": loguniform(0.03, 0.5),
            "max_leaf_nodes": randint(3, 32),
            "min_samples_leaf": randint(5, min(100, max(6, n_train // 5))),
            "l2_regularization": loguniform(0.001, 10),
        }
    if isinstance(model, neural_network.MLPClassifier | neural_network.MLPRegressor):
        return {
            "hidden_layer_sizes": [(16,), (32,), (64,)],
            "alpha": loguniform(0.1, 10),
            "learning_rate_init": loguniform(0.003, 0.05),
        }
    return None
