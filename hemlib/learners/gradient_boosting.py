"""Gradient-boosted trees, by XGBoost."""

import numpy as np
import xgboost
from scipy import sparse

from hemlib.arrays import Floats, Mask, Sparse
from hemlib.learners.base import TermClassifier, collapse_empty_rows


class GradientBoosting(TermClassifier):
    """`rounds` trees on the logistic loss, with the learning `rate` and the penalties `l1` and `l2` on the leaves."""

    def __init__(self, *, rounds: int = 15, rate: float = 0.3, depth: int = 6, l1: float = 0, l2: float = 0) -> None:
        self.rounds = rounds
        self.rate = rate
        self.depth = depth
        self.l1 = l1
        self.l2 = l2

    def _fit(self, X: Sparse, positive: Mask) -> None:
        rows, labels, weights = collapse_empty_rows(X, positive)
        settings: dict[str, float | str] = {
            "eta": self.rate,
            "max_depth": self.depth,
            "alpha": self.l1,
            "lambda": self.l2,
        }
        # XGBoost started from 0.5 when the paper used it.
        settings |= {"objective": "binary:logistic", "base_score": 0.5, "nthread": 1}
        self.booster_ = xgboost.train(
            settings, xgboost.DMatrix(sparse.csr_matrix(rows), labels, weight=weights, nthread=1), self.rounds
        )

    def _score(self, X: Sparse) -> Floats:
        return self.booster_.inplace_predict(sparse.csr_matrix(X)).astype(np.float64)
