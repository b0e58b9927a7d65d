"""A user's own scikit-learn classifier as a learner."""

from typing import Any

from scipy.special import expit
from sklearn.base import clone
from sklearn.utils import get_tags

from hemlib.arrays import Floats, Mask, Sparse
from hemlib.learners.base import TermClassifier


class Foreign(TermClassifier):
    """Seeds `classifier`, gives it dense rows if it needs them, and takes the sigmoid of a mere margin."""

    def __init__(self, classifier: Any, *, random_state: int | None = 0) -> None:
        self.classifier = classifier
        self.random_state = random_state

    def _fit(self, X: Sparse, positive: Mask) -> None:
        model = clone(self.classifier)
        unseeded = [
            name for name, value in model.get_params().items() if name.endswith("random_state") and value is None
        ]
        self.model_ = model.set_params(**dict.fromkeys(unseeded, self.random_state))
        self.model_.fit(self._rows(X), positive.astype(int))

    def _score(self, X: Sparse) -> Floats:
        if hasattr(self.model_, "predict_proba"):
            return self.model_.predict_proba(self._rows(X))[:, 1]
        return expit(self.model_.decision_function(self._rows(X)))

    def _rows(self, X: Sparse) -> Any:
        takes_sparse = hasattr(self.model_, "__sklearn_tags__") and get_tags(self.model_).input_tags.sparse
        return X if takes_sparse else X.toarray()
