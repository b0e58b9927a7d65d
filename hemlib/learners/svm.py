"""The linear support vector machine."""

from scipy.special import expit
from sklearn.svm import LinearSVC

from hemlib.arrays import Floats, Mask, Sparse
from hemlib.learners.base import TermClassifier, collapse_empty_rows


class LinearSvm(TermClassifier):
    """LIBLINEAR's L2-loss SVM with the cost `C`. A score is the sigmoid of the margin."""

    def __init__(self, *, C: float = 1.0) -> None:
        self.C = C

    def _fit(self, X: Sparse, positive: Mask) -> None:
        machine = LinearSVC(C=self.C, dual=False, random_state=0).fit(*collapse_empty_rows(X, positive))
        self.coef_, self.intercept_ = machine.coef_, machine.intercept_

    def _score(self, X: Sparse) -> Floats:
        return expit(X @ self.coef_[0] + self.intercept_[0])
