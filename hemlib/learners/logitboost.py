"""LogitBoost, as R's caTools computes it."""

import numpy as np
from scipy.special import expit

from hemlib.arrays import Floats, Mask, Sparse
from hemlib.learners.base import TermClassifier
from hemlib.learners.columns import floor_of, sorted_columns

_TIE = 1e-9  # Sums that differ by less are equal but for rounding, and the first stump wins.


class LogitBoost(TermClassifier):
    """Each round adds the stump, of value ±1, that best fits the residuals. It may not reuse the last feature.

    A score is the sigmoid of the stumps' sum, so there are at most `rounds` + 1 distinct ones.
    """

    def __init__(self, *, rounds: int = 10) -> None:
        self.rounds = rounds

    def _fit(self, X: Sparse, positive: Mask) -> None:
        self.floor_ = floor_of(X)
        starts, rows, keys, table = sorted_columns(X, self.floor_)
        owner = np.repeat(np.arange(X.shape[1]), np.diff(starts))
        is_last = np.arange(1, len(keys) + 1) == starts[owner + 1]
        lower = np.where(is_last, 0, np.append(keys[1:], 0))
        # A stump cuts after an entry, if a lower value follows: by feature, then by rising threshold.
        cuts = np.flatnonzero((lower < keys) & ~(is_last & (np.diff(starts)[owner] == len(positive))))
        cuts = cuts[np.argsort(starts[owner[cuts]] + starts[owner[cuts] + 1] - cuts)]
        feature, threshold = owner[cuts], lower[cuts]
        margin, allowed = np.zeros(len(positive)), np.ones(len(cuts), dtype=bool)
        self.stumps_: list[tuple[int, int, int]] = []
        while len(self.stumps_) < self.rounds and allowed.any():
            residual = positive - expit(margin)
            running = np.append(0, np.cumsum(residual[rows]))
            fit = 2 * (running[cuts + 1] - running[starts][feature]) - residual.sum()
            merit = np.where(allowed, np.abs(fit), -1)
            best = np.argmax(merit >= merit.max() - _TIE)
            sign = 1 if fit[best] > 0 else -1
            self.stumps_.append((int(feature[best]), int(threshold[best]), sign))
            margin += np.where(table[feature[best]] > threshold[best], sign, -sign)
            allowed = feature != feature[best]

    def _score(self, X: Sparse) -> Floats:
        table = sorted_columns(X, self.floor_).table
        votes = (np.where(table[feature] > threshold, sign, -sign) for feature, threshold, sign in self.stumps_)
        return expit(sum(votes, np.zeros(X.shape[0])))
