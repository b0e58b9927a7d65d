"""What the flat classifiers share: scikit-learn's interface, over sparse rows that are mostly empty."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from hemlib.arrays import Floats, Indices, Mask, Sparse


class TermClassifier(ClassifierMixin, BaseEstimator, ABC):
    """A classifier of two classes. Given only one, it scores every row with the prevalence."""

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64)
        if y.dtype != bool:
            check_classification_targets(y)
        self.classes_ = np.unique(y)
        if len(self.classes_) > 2:
            raise ValueError(f"Only binary classification is supported, but y has {len(self.classes_)} classes.")
        if len(self.classes_) == 1 and self.classes_[0] in (0, 1):
            self.classes_ = np.array([0, 1], dtype=y.dtype)
        return self.fit_rows(as_rows(X), y == self.classes_[-1])

    def predict_proba(self, X: Any) -> Floats:
        check_is_fitted(self)
        scores = self.score_rows(as_rows(validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=False)))
        return np.column_stack([1 - scores, scores])[:, -len(self.classes_) :]

    def fit_rows(self, X: Sparse, positive: Mask) -> Self:
        """`fit` without its checks, which take a third of a small term's time. X comes from `as_rows`."""
        self.prevalence_ = float(positive.mean()) if len(positive) else 0.0
        if 0 < self.prevalence_ < 1:
            self._fit(X, positive)
        return self

    def score_rows(self, X: Sparse) -> Floats:
        return self._score(X) if 0 < self.prevalence_ < 1 else np.full(X.shape[0], self.prevalence_)

    def predict(self, X: Any) -> Any:
        chosen = self.predict_proba(X).argmax(axis=1)
        return self.classes_[chosen]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.classifier_tags.multi_class = False
        return tags

    @abstractmethod
    def _fit(self, X: Sparse, positive: Mask) -> None: ...

    @abstractmethod
    def _score(self, X: Sparse) -> Floats: ...


def as_rows(X: Any) -> Sparse:
    """One form for equal matrices, dense or sparse: sorted 32-bit indices, and no stored zero."""
    rows = sparse.csr_array(X)
    if not (rows.has_canonical_format and rows.data.all()):
        rows = rows.copy()
        rows.sum_duplicates()
        rows.eliminate_zeros()
    return _with_starts(rows, rows.indptr)


def collapse_empty_rows(X: Sparse, positive: Mask) -> tuple[Sparse, Mask, Floats]:
    """X, the labels and row weights, with one weighted row for each class's all-zero rows."""
    filled = np.diff(X.indptr) > 0
    counts = np.bincount(positive[~filled], minlength=2)
    classes = np.flatnonzero(counts)
    starts = np.concatenate([X.indptr[:-1][filled], np.full(len(classes) + 1, X.nnz)])
    weights = np.concatenate([np.ones(filled.sum()), counts[classes]])
    return _with_starts(X, starts), np.concatenate([positive[filled], classes > 0]), weights


def column_moments(X: Sparse) -> tuple[Floats, Floats]:
    """Each column's mean, and its mean square."""
    mean, square = (np.bincount(X.indices, X.data**power, X.shape[1]) / X.shape[0] for power in (1, 2))
    return mean, square


def _with_starts(X: Sparse, starts: Indices) -> Sparse:
    indices = (array.astype(np.int32, copy=False) for array in (X.indices, starts))
    return sparse.csr_array((X.data, *indices), shape=(len(starts) - 1, X.shape[1]))
