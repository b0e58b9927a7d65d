"""Ensembles of trees."""

import numpy as np
from scipy import sparse
from sklearn.utils import check_random_state

from hemlib.arrays import Floats, Indices, Mask, Sparse
from hemlib.errors import InputError
from hemlib.learners import tree_kernels
from hemlib.learners.base import TermClassifier, as_rows
from hemlib.learners.tree_kernels import HIGH, LOW, POSITIVE, WEIGHT, Columns, Limits

MAX_CELLS = 2**31  # Rows × features, of which the trees keep a dense table.


class RandomForest(TermClassifier):
    """A forest of probability trees, as R's ranger grows them: a score is the mean share of positives in a leaf.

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
        return self._mean_leaf(as_rows(X), self.seeds_)

    def _fit(self, X: Sparse, positive: Mask) -> None:
        self.floor_ = np.minimum(0, X.min(axis=0).toarray().ravel()) if (X.data < 0).any() else None
        self.seeds_ = check_random_state(self.random_state).randint(2**63, size=self.trees, dtype=np.uint64)
        limits = Limits(int(min(self.mtry, X.shape[1])), int(self.depth or X.shape[0]), int(self.min_node))
        self.nodes_, self.starts_ = tree_kernels.grow_trees(self._columns(X), positive, self.seeds_, limits)
        low, high = (self.nodes_[:, column].view(np.float32) for column in (LOW, HIGH))
        middle = low / 2 + high / 2
        self.cuts_ = np.where(middle < high, np.maximum(middle, low), low).view(np.int32)
        self.values_ = self.nodes_[:, POSITIVE] / self.nodes_[:, WEIGHT]

    def _score(self, X: Sparse) -> Floats:
        return self._mean_leaf(X, self.seeds_[:0])

    def _mean_leaf(self, X: Sparse, seeds: Indices) -> Floats:
        trees = self.nodes_, self.starts_, self.cuts_, self.values_
        total, voters = tree_kernels.apply_trees(self._columns(X), *trees, seeds)
        return np.where(voters > 0, total / np.maximum(voters, 1), self.prevalence_)

    def _columns(self, X: Sparse) -> Columns:
        if X.shape[0] * X.shape[1] > MAX_CELLS:
            raise InputError(f"The trees take up to {MAX_CELLS:,} rows × features, not {X.shape}. Select features.")
        entries = sparse.coo_array(X if self.floor_ is None else X.toarray() - self.floor_)
        keys = np.minimum(entries.data, np.finfo(np.float32).max).astype(np.float32).view(np.int32)
        rows, features, keys = (array[keys > 0] for array in (*entries.coords, keys))
        order = np.argsort((features.astype(np.int64) << 32) - keys)
        table = np.zeros(X.shape[::-1], dtype=np.int32)
        table[features, rows] = keys
        starts = np.append(0, np.cumsum(np.bincount(features, minlength=X.shape[1])))
        return Columns(starts, rows[order].astype(np.uint32), keys[order], table)
