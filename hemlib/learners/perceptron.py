"""The multilayer perceptron, as R's RSNNS trains it. scikit-learn's has another loss, and is far slower here."""

import numpy as np
from scipy.special import expit
from sklearn.utils import check_random_state

from hemlib.arrays import Floats, Indices, Lists, Mask, Sparse, lists
from hemlib.jit import kernel
from hemlib.learners.base import TermClassifier

_START_RANGE = 0.3


class Perceptron(TermClassifier):
    """One layer of `hidden` logistic units and an output for each class, trained on the squared error by plain
    backpropagation, a row at a time in shuffled order."""

    def __init__(self, *, hidden: int = 5, epochs: int = 100, rate: float = 0.2, random_state: int | None = 0) -> None:
        self.hidden = hidden
        self.epochs = epochs
        self.rate = rate
        self.random_state = random_state

    def _fit(self, X: Sparse, positive: Mask) -> None:
        random = np.random.default_rng(check_random_state(self.random_state).randint(2**31))
        # The last row of a layer holds its biases.
        self.first_ = random.uniform(-_START_RANGE, _START_RANGE, (X.shape[1] + 1, self.hidden))
        self.second_ = random.uniform(-_START_RANGE, _START_RANGE, (self.hidden + 1, 2))
        rows, values = lists(X), np.array(X.data)
        for _ in range(self.epochs):
            _epoch(
                rows, values, positive, random.permutation(len(positive)), self.first_, self.second_, float(self.rate)
            )

    def _score(self, X: Sparse) -> Floats:
        outputs = expit(expit(X @ self.first_[:-1] + self.first_[-1]) @ self.second_[:-1] + self.second_[-1])
        return outputs[:, 1] / outputs.sum(axis=1)


@kernel
def _epoch(
    X: Lists, values: Floats, positive: Mask, order: Indices, first: Floats, second: Floats, rate: float
) -> None:
    units, biases = first.shape[1], len(first) - 1
    hidden, step = np.empty(units), np.empty(units)
    for row in order:
        start, end = np.uint64(X.starts[row]), np.uint64(X.starts[row + 1])
        no, yes = second[units, 0], second[units, 1]
        for unit in range(units):
            total = first[biases, unit]
            for index in range(start, end):
                total += values[index] * first[X.items[index], unit]
            hidden[unit] = 1 / (1 + np.exp(-total))
            no += hidden[unit] * second[unit, 0]
            yes += hidden[unit] * second[unit, 1]
        no, yes = 1 / (1 + np.exp(-no)), 1 / (1 + np.exp(-yes))
        no_step = rate * (1 - positive[row] - no) * no * (1 - no)
        yes_step = rate * (positive[row] - yes) * yes * (1 - yes)
        second[units, 0] += no_step
        second[units, 1] += yes_step
        for unit in range(units):
            step[unit] = hidden[unit] * (1 - hidden[unit]) * (no_step * second[unit, 0] + yes_step * second[unit, 1])
            second[unit, 0] += no_step * hidden[unit]
            second[unit, 1] += yes_step * hidden[unit]
            first[biases, unit] += step[unit]
        for index in range(start, end):
            for unit in range(units):
                first[X.items[index], unit] += values[index] * step[unit]
