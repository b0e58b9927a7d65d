"""Choose each term's features: those with the largest |Pearson r| on the training rows."""

import numpy as np

from hemlib.arrays import Floats, Indices, Lists, Sparse, lists
from hemlib.jit import kernel


def select_features(X: Sparse, labels: Sparse, count: int) -> Indices:
    """Terms × `count` sorted columns of X, which holds whole numbers. Of equals, the first columns win."""
    rows, width = X.shape
    values = X.data.astype(np.float64)
    sums = np.bincount(X.indices, values, width).astype(np.float64)
    spread = rows * np.bincount(X.indices, values**2, width) - sums**2
    scale = np.divide(1, np.sqrt(spread), where=spread > 0, out=np.zeros(width))
    chosen = _most_correlated(lists(X), values, lists(labels.T.tocsr()), sums, scale, min(count, width))
    chosen.sort(axis=1)
    return chosen


@kernel
def _most_correlated(X: Lists, values: Floats, positives: Lists, sums: Floats, scale: Floats, count: int) -> Indices:
    """The sparse product of labels and X, fused with the choice, so that no terms × columns matrix is made."""
    rows, terms = len(X.starts) - 1, len(positives.starts) - 1
    chosen, merits = np.empty((terms, count), np.int32), np.empty(count)
    merit = np.empty(len(sums))
    for term in range(terms):
        own, best = positives.items[positives.starts[term] : positives.starts[term + 1]], chosen[term]
        for column in range(len(merit)):
            merit[column] = 0.0
        for row in own:
            for index in range(np.uint64(X.starts[row]), np.uint64(X.starts[row + 1])):
                merit[X.items[index]] += values[index]
        for column in range(len(merit)):
            merit[column] = abs(rows * merit[column] - len(own) * sums[column]) * scale[column]
        for slot in range(count):
            merits[slot], best[slot] = -1.0, 0
        for column in range(len(merit)):
            if merit[column] <= merits[0]:
                continue
            # A heap with the weakest on top: the lowest merit, and of equals the last column.
            slot = 0
            while 2 * slot + 1 < count:
                child = 2 * slot + 1
                if child + 1 < count and (merits[child + 1], -best[child + 1]) < (merits[child], -best[child]):
                    child += 1
                if merits[child] >= merit[column]:
                    break
                merits[slot], best[slot], slot = merits[child], best[child], child
            merits[slot], best[slot] = merit[column], column
    return chosen
