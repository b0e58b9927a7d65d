"""HEMDAG's protein-centric Fmax (equations 16 to 18 of the paper's supplement)."""

from typing import NamedTuple

import numpy as np

from hemlib.arrays import Floats, Indices, Mask, Scores, Sparse
from hemlib.jit import helper, kernel
from hemlib.metrics.rows import Rows, copy_rows, scores_of_labels, sort_rows, tasks
from hemlib.parallel import in_threads


class Fmax(NamedTuple):
    value: float
    threshold: float
    by_protein: Floats  # F at that threshold, for each protein that has a true term.


def fmax(scores: Scores, labels: Sparse, is_root: Mask, *, exact: bool = True) -> Fmax:
    """The best F over all thresholds. Precision is averaged over all proteins with a true term.

    Unless `exact`, scores are first divided by their maximum and rounded to three places, as in R.
    """
    labels = without_roots(labels, is_root)
    annotated = np.flatnonzero(np.diff(labels.indptr))
    if not len(annotated):
        return Fmax(float("nan"), float("nan"), np.empty(0))
    terms = np.flatnonzero(~is_root[: scores.shape[1]])
    scored = annotated[annotated < scores.shape[0]]
    labels = labels[annotated]
    if isinstance(scores, np.ndarray):  # Rows of a matrix stored by term are slow to pick one by one.
        scores = scores if len(scored) == len(scores) else scores.T[:, scored].T
    else:
        scores = scores[scored]
    if not exact and len(scored) and len(terms):
        scores = _rounded(scores, terms)
    positives = scores_of_labels(scores, labels, -np.inf)
    # Between two true scores only precision changes, and downwards.
    thresholds = np.unique(positives.data[np.isfinite(positives.data)])
    if not len(thresholds):
        return Fmax(0.0, float("nan"), np.zeros(len(annotated)))
    true = np.diff(labels.indptr)
    # Most of the work lies among the low thresholds, which a bound can usually rule out.
    floor = min(_upper_tenth(scores), thresholds[-1])
    value, threshold = _best_threshold(scores, terms, positives, thresholds[thresholds >= floor])
    if floor > thresholds[0]:
        hits, predicted = _counts_at(scores, terms, positives, floor)
        precision_at_most = np.mean(true / (true + predicted - hits))
        if 2 * precision_at_most / (1 + precision_at_most) >= value:
            value, threshold = _best_threshold(scores, terms, positives, thresholds)
    hits, predicted = _counts_at(scores, terms, positives, threshold)
    return Fmax(value, threshold, 2 * hits / (predicted + true))


def _upper_tenth(scores: Scores) -> float:
    sample = scores[:: len(scores) // 100 + 1] if isinstance(scores, np.ndarray) else np.array([-np.inf])
    return float(np.quantile(sample, 0.9, method="lower"))


def _best_threshold(scores: Scores, terms: Indices, positives: Sparse, thresholds: Floats) -> tuple[float, float]:
    def steps(part: slice) -> Floats:
        ranked = sort_rows(copy_rows(scores[part][:, terms]))
        return _precision_steps(ranked, sort_rows(copy_rows(positives[part])), len(terms), thresholds)

    precision = sum(in_threads(steps, tasks(scores, scores.shape[0])), np.zeros(len(thresholds)))
    true, found = np.diff(positives.indptr), positives.data >= thresholds[0]
    share = np.repeat(1 / true, true)[found]
    recall = np.bincount(np.searchsorted(thresholds, positives.data[found]), share, len(thresholds))
    mean_precision, mean_recall = np.cumsum(np.array([precision, recall])[:, ::-1], axis=1) / len(true)
    curve = 2 * mean_precision * mean_recall / (mean_precision + mean_recall)
    best = int(np.argmax(curve))
    return min(1.0, float(curve[best])), float(thresholds[::-1][best])


def _counts_at(scores: Scores, terms: Indices, positives: Sparse, threshold: float) -> tuple[Indices, Indices]:
    """Each protein's number of true and of all terms that reach the threshold."""
    predicted = np.zeros(positives.shape[0], dtype=int)
    predicted[: scores.shape[0]] = _count_at_least(scores, terms, threshold)
    return np.add.reduceat((positives.data >= threshold).astype(int), positives.indptr[:-1]), predicted


def without_roots(labels: Sparse, is_root: Mask) -> Sparse:
    labels = labels.copy()
    labels.data &= ~is_root[labels.indices]
    labels.eliminate_zeros()
    return labels


def _rounded(scores: Scores, terms: Indices) -> Scores:
    dense = isinstance(scores, np.ndarray)
    highest = float((scores.max(axis=0)[terms] if dense else scores[:, terms]).max())
    scaled = scores.astype(np.float64) / (highest if highest > 0 else 1)
    values = scaled if isinstance(scaled, np.ndarray) else scaled.data
    np.round(values, 3, out=values)
    return scaled


def _count_at_least(scores: Scores, terms: Indices, threshold: float) -> Indices:
    if isinstance(scores, np.ndarray):
        return (scores >= np.float64(threshold))[:, terms].sum(axis=1, dtype=np.int32)
    if threshold > 0:
        return (scores[:, terms] >= threshold).sum(axis=1)
    return len(terms) - (scores[:, terms] < threshold).sum(axis=1)


@kernel
def _precision_steps(everything: Rows, positives: Rows, terms: int, thresholds: Floats) -> Floats:
    """By how much the proteins' summed precision changes as the threshold falls to each value."""
    steps = np.zeros(len(thresholds))
    for protein in range(len(everything.starts) - 1):
        scores = everything.values[everything.starts[protein] : everything.starts[protein + 1]]
        true = positives.values[positives.starts[protein] : positives.starts[protein + 1]]
        zeros, left, missed = terms - len(scores), len(scores), len(true)
        level, precision = len(thresholds), 0.0
        while left or zeros:
            highest = scores[left - 1] if left else 0.0
            level = _highest_at_most(thresholds, max(highest, 0.0) if zeros else highest, level)
            if level < 0:
                break
            threshold = thresholds[level]
            while left and scores[left - 1] >= threshold:
                left -= 1
            while missed and true[missed - 1] >= threshold:
                missed -= 1
            if threshold <= 0:
                zeros = 0
            now = (len(true) - missed) / (terms - left - zeros)
            steps[level] += now - precision
            precision = now
    return steps


@helper
def _highest_at_most(thresholds: Floats, score: float, end: int) -> int:
    """The last index before `end` whose threshold is at most `score`, or -1. It is seldom far."""
    stride = 1
    while stride <= end and thresholds[end - stride] > score:
        stride *= 2
    while stride > 1:
        stride //= 2
        end -= stride if stride <= end and thresholds[end - stride] > score else 0
    return end - 1
