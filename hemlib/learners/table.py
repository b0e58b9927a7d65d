"""The table of learners. The config's schema and the workflow follow it."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from hemlib.errors import choose
from hemlib.schema import check

if TYPE_CHECKING:
    from sklearn.base import BaseEstimator

_COUNT = {"type": "integer", "minimum": 1}
_LIMIT = {"type": ["integer", "null"], "minimum": 1}
_POSITIVE = {"type": "number", "exclusiveMinimum": 0}


@dataclass(frozen=True)
class Entry:
    """`settings` holds a JSON schema for each of the class's parameters."""

    module: str
    class_name: str
    settings: dict[str, dict[str, Any]]
    out_of_bag: bool = False  # Whether it can score its training rows fairly, which spares the inner split.

    @property
    def schema(self) -> dict[str, Any]:
        return {"type": "object", "properties": self.settings, "additionalProperties": False}


LEARNERS = {
    "rf": Entry(
        "hemlib.learners.forest",
        "RandomForest",
        {"trees": _COUNT, "mtry": _COUNT, "depth": _LIMIT, "min_node": _COUNT},
        out_of_bag=True,
    ),
    "svm": Entry("hemlib.learners.svm", "LinearSvm", {"C": _POSITIVE}),
}


def find_learner(name: str) -> Entry:
    return LEARNERS[choose(name, LEARNERS, "learner")]


def learner(name: str, *, random_state: int | None = 0, **settings: Any) -> "BaseEstimator":
    """A scikit-learn classifier for one term, with `predict_proba`, for sparse or dense X.

    >>> learner("rf", trees=100)
    RandomForest(trees=100)
    """
    entry = find_learner(name)
    plain = {key: value.item() if hasattr(value, "item") else value for key, value in settings.items()}
    check(plain, entry.schema, f"The settings of {name}")
    classifier = getattr(import_module(entry.module), entry.class_name)(**settings)
    return classifier.set_params(random_state=random_state) if hasattr(classifier, "random_state") else classifier
