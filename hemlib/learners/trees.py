"""The learners that are made of trees: a random forest, bagged trees and a C5.0-like tree."""

from abc import abstractmethod

import numpy as np
from scipy.special import betaincinv
from sklearn.utils import check_random_state

from hemlib.arrays import Floats, Indices, Mask, Sparse
from hemlib.learners import tree_kernels
from hemlib.learners.base import TermClassifier, as_rows
from hemlib.learners.columns import floor_of, sorted_columns
from hemlib.learners.tree_kernels import FEATURE, HIGH, LEFT, LOW, POSITIVE, WEIGHT, Growth

_NO_SEEDS = np.empty(0, dtype=np.uint64)


class _Trees(TermClassifier):
    """A score is the mean of the trees' leaf values."""

    @abstractmethod
    def _growth(self, rows: int, features: int) -> Growth: ...

    @abstractmethod
    def _seeds(self) -> Indices: ...

    @abstractmethod
    def _values(self, positive: Indices, weight: Indices) -> Floats:
        """Each node's value as a leaf."""

    def _fit(self, X: Sparse, positive: Mask) -> None:
        self.floor_, self.seeds_ = floor_of(X), self._seeds()
        columns, growth = sorted_columns(X, self.floor_), self._growth(*X.shape)
        self.nodes_, self.starts_ = tree_kernels.grow_trees(columns, positive, self.seeds_, growth)
        low, high = (self.nodes_[:, column].view(np.float32) for column in (LOW, HIGH))
        middle = low / 2 + high / 2
        self.cuts_ = np.where(middle < high, np.maximum(middle, low), low).view(np.int32)
        self.values_ = self._values(self.nodes_[:, POSITIVE], self.nodes_[:, WEIGHT])

    def _score(self, X: Sparse, seeds: Indices = _NO_SEEDS) -> Floats:
        trees = self.nodes_, self.starts_, self.cuts_, self.values_
        total, voters = tree_kernels.apply_trees(sorted_columns(X, self.floor_), *trees, seeds)
        return np.where(voters > 0, total / np.maximum(voters, 1), self.prevalence_)


class RandomForest(_Trees):
    """A forest of probability trees, as R's ranger grows them: a leaf's value is its share of positives.

    Each node tries `mtry` features. It stays a leaf if none of them varies, at `depth`, or with at most
    `min_node` rows.
    """

    def __init__(
        self,
        *,
        trees: int = 500,
        mtry: int = 10,
        depth: int | None = None,
        min_node: int = 1,
        random_state: int | None = 0,
    ) -> None:
        self.trees = trees
        self.mtry = mtry
        self.depth = depth
        self.min_node = min_node
        self.random_state = random_state

    def out_of_bag(self, X: Sparse) -> Floats:
        """The training rows' scores, each from the trees that did not draw it."""
        return self._score(as_rows(X), self.seeds_) if 0 < self.prevalence_ < 1 else self.score_rows(X)

    def _growth(self, rows: int, features: int) -> Growth:
        return Growth(int(min(self.mtry, features)), int(self.depth or rows), int(self.min_node), False)

    def _seeds(self) -> Indices:
        return _draw_seeds(self.random_state, self.trees)

    def _values(self, positive: Indices, weight: Indices) -> Floats:
        return positive / weight


class BaggedTrees(_Trees):
    """Bagging as R's ipred does it: each node tries every feature, and a score is the share of the trees' votes."""

    def __init__(self, *, trees: int = 25, depth: int | None = 30, random_state: int | None = 0) -> None:
        self.trees = trees
        self.depth = depth
        self.random_state = random_state

    def _growth(self, rows: int, features: int) -> Growth:
        return Growth(features, int(self.depth or rows), 1, False, in_order=True)

    def _seeds(self) -> Indices:
        return _draw_seeds(self.random_state, self.trees)

    def _values(self, positive: Indices, weight: Indices) -> Floats:
        return (2 * positive > weight).astype(np.float64)


class GainRatioTree(_Trees):
    """One tree after Quinlan's C4.5 and C5.0: split by gain ratio, with at least `min_cases` rows a side.

    A `confidence` (C5.0 has 0.25) turns on their guards against overfitting: pruning by pessimistic error, a
    cost for each threshold, and larger branches near the root. For a rare term these leave just the root.
    A node's value is its share of positives, after adding `smoothing` rows that have its parent's value.
    """

    def __init__(self, *, min_cases: int = 2, confidence: float | None = None, smoothing: float = 10) -> None:
        self.min_cases = min_cases
        self.confidence = confidence
        self.smoothing = smoothing

    def _fit(self, X: Sparse, positive: Mask) -> None:
        super()._fit(X, positive)
        if self.confidence is not None:
            _prune(self.nodes_, self.confidence)

    def _growth(self, rows: int, features: int) -> Growth:
        return Growth(features, rows, int(self.min_cases), True, wary=self.confidence is not None)

    def _seeds(self) -> Indices:
        return np.zeros(1, dtype=np.uint64)

    def _values(self, positive: Indices, weight: Indices) -> Floats:
        values = positive / weight
        for node in np.flatnonzero(self.nodes_[:, FEATURE] >= 0):  # Parents come before their children.
            for child in (self.nodes_[node, LEFT], self.nodes_[node, LEFT] + 1):
                values[child] = (positive[child] + self.smoothing * values[node]) / (weight[child] + self.smoothing)
        return values


def _draw_seeds(random_state: int | None, count: int) -> Indices:
    return check_random_state(random_state).randint(2**63, size=count, dtype=np.uint64)


def _prune(nodes: Indices, confidence: float) -> None:
    """Make a leaf of each subtree whose estimated errors are not clearly fewer than the leaf's."""
    weight = nodes[:, WEIGHT]
    wrong = np.minimum(nodes[:, POSITIVE], weight - nodes[:, POSITIVE])
    estimate = weight * betaincinv(wrong + 1, weight - wrong, 1 - confidence)  # The binomial's upper limit.
    for node in np.flatnonzero(nodes[:, FEATURE] >= 0)[::-1]:  # Children come after their parents.
        below = estimate[nodes[node, LEFT]] + estimate[nodes[node, LEFT] + 1]
        if estimate[node] <= below + 0.1:
            nodes[node, FEATURE] = -1
        else:
            estimate[node] = below
