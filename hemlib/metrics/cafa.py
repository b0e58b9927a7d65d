"""CAFA's protein-centric metrics, as CAFA-evaluator defines them with `-no_orphans`."""

from typing import NamedTuple

import numpy as np

from hemlib.arrays import Floats, Indices, Lists, Mask, Scores, Sparse, lists
from hemlib.dag import Dag
from hemlib.jit import kernel
from hemlib.metrics.rows import Rows, copy_rows, tasks
from hemlib.parallel import in_threads

THRESHOLDS = np.arange(0.01, 1, 0.01)  # With NumPy's rounding, as there: 0.06 is a little more than 0.06.


class Cafa(NamedTuple):
    fmax_cafa: float
    wfmax: float
    smin: float


def information_accretion(labels: Sparse, dag: Dag) -> Floats:
    """−log2 of the chance that a protein with all parents of a term has the term; 0 for a root.

    One imagined protein has every term, which keeps the logarithm finite.
    """
    parents_held = labels.astype(np.int32) @ dag.children.astype(np.int32)
    holds_all = parents_held.data == np.diff(dag.parents.indptr)[parents_held.indices]
    eligible = np.bincount(parents_held.indices[holds_all], minlength=len(dag))
    having = np.bincount(labels.indices, minlength=len(dag))
    return np.where(dag.is_root, 0.0, np.log2((1 + eligible) / (1 + having)))


def cafa(scores: Scores, labels: Sparse, is_root: Mask, accretion: Floats) -> Cafa:
    """Fmax, weighted Fmax and Smin over the proteins that have a label, on the scores as they are."""
    annotated = np.flatnonzero(np.diff(labels.indptr))
    if not len(annotated):
        return Cafa(*[float("nan")] * 3)
    scored = annotated[annotated < scores.shape[0]]
    weights = np.column_stack([np.ones(len(is_root)), accretion]) * ~is_root[:, None]

    def add_up(part: slice) -> Floats:
        rows = scored[part]
        if isinstance(scores, np.ndarray):
            run = rows[-1] - rows[0] + 1 == len(rows)
            block = scores[rows[0] : rows[-1] + 1] if run else scores[rows]
            terms = np.tile(np.arange(scores.shape[1], dtype=np.uint32), len(rows))
        else:
            block = scores[rows]
            terms = block.indices.astype(np.uint32)
        return _sums(copy_rows(block), terms, lists(labels[rows]), weights, THRESHOLDS)

    sums = sum(in_threads(add_up, tasks(scores, len(scored))), np.zeros((5, 2, len(THRESHOLDS))))
    covered, precision, recall, right, predicted = sums
    precision, recall = precision / np.maximum(covered, 1), recall / len(annotated)
    best_f = (2 * precision * recall / np.maximum(precision + recall, 1e-300)).max(axis=1)
    missed = weights[labels.indices, 1].sum() - right[1]
    distance = np.hypot(missed, predicted[1] - right[1]) / len(annotated)
    # CAFA-evaluator skips the thresholds at which nothing is predicted.
    smin = distance[covered[0] > 0].min() if covered[0].any() else distance[0]
    return Cafa(float(best_f[0]), float(best_f[1]), float(smin))


@kernel
def _sums(scores: Rows, terms: Indices, labels: Lists, weights: Floats, thresholds: Floats) -> Floats:
    """Coverage, precision, recall, right and predicted weight: by kind of weight, and by threshold."""
    count = len(thresholds)
    sums = np.zeros((5, 2, count))
    is_true = np.zeros(len(weights), np.uint8)
    binned, truth = np.zeros((count, 2, 2)), np.zeros(2)  # By threshold, truth and kind of weight.
    for protein in range(len(scores.starts) - 1):
        for index in range(labels.starts[protein], labels.starts[protein + 1]):
            term = labels.items[index]
            is_true[term] = 1
            truth[0] += weights[term, 0]
            truth[1] += weights[term, 1]
        for index in range(scores.starts[protein], scores.starts[protein + 1]):
            score, term = scores.values[index], terms[index]
            if score < thresholds[0]:
                continue
            level = int(min(score / thresholds[0], count - 1))
            while thresholds[level] > score:
                level -= 1
            binned[level, is_true[term], 0] += weights[term, 0]
            binned[level, is_true[term], 1] += weights[term, 1]
        for kind in range(2):
            right = predicted = 0.0
            for level in range(count - 1, -1, -1):
                right += binned[level, 1, kind]
                predicted += binned[level, 1, kind] + binned[level, 0, kind]
                binned[level, 0, kind] = binned[level, 1, kind] = 0.0
                if predicted > 0:
                    sums[0, kind, level] += 1
                    sums[1, kind, level] += right / predicted
                    sums[2, kind, level] += right / truth[kind] if right > 0 else 0.0
                    sums[3, kind, level] += right
                    sums[4, kind, level] += predicted
            truth[kind] = 0.0
        for index in range(labels.starts[protein], labels.starts[protein + 1]):
            is_true[labels.items[index]] = 0
    return sums
