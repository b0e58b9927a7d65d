"""Train one classifier for each term and split."""

import copy
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import sklearn

from hemlib.arrays import Indices, Sparse
from hemlib.dataset import Dataset
from hemlib.flat_scores import Blocks, block
from hemlib.learners.splits import Selection, feature_matrix
from hemlib.network import FULL_SCORE, Network
from hemlib.progress import bar
from hemlib.seeds import seed_from


class Shard(NamedTuple):
    number: int
    of: int


def train(
    dataset: Dataset,
    network: Network,
    selection: Selection,
    learner: Any,
    *,
    seed: int,
    shard: Shard,
    out_of_bag: bool = False,
) -> Blocks:
    """One shard's scores. `learner` is copied for each term.

    With `out_of_bag`, the classifiers also score their own training rows, for tuning.
    """
    X = feature_matrix(dataset, network).astype(np.float64) / FULL_SCORE
    blocks: Blocks = {}
    progress = bar("Training", total=len(selection.names) * len(dataset.terms) // shard.of, unit="term")
    with progress, sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        for split, features in zip(selection.splits, selection.features, strict=True):
            training, testing = X[split.train].tocsc(), X[split.test].tocsc()
            groups = list(_same_labels(dataset.labels[split.train]))[shard.number :: shard.of]
            scores = np.empty((len(groups), len(split.test)), dtype=np.float32)
            own_scores = np.empty((len(groups), len(split.train) * out_of_bag), dtype=np.float32)
            for index, (terms, positives) in enumerate(groups):
                if 0 < len(positives) < len(split.train):
                    y = np.zeros(len(split.train), dtype=bool)
                    y[positives] = True
                    columns = features[terms[0]]
                    rows = training[:, columns].tocsr()
                    model = _seeded(learner, seed_from(seed, dataset.terms[terms[0]], split.name)).fit(rows, y)
                    scores[index] = model.predict_proba(testing[:, columns].tocsr())[:, 1]
                    if out_of_bag:
                        own_scores[index] = model.out_of_bag(rows)
                else:
                    scores[index] = own_scores[index] = len(positives) / max(1, len(split.train))
                progress.update(len(terms))
            all_terms = np.array([term for terms, _ in groups for term in terms], dtype=np.int32)
            sizes = [len(terms) for terms, _ in groups]
            blocks |= block(split.name, split.test, all_terms, scores.repeat(sizes, axis=0))
            if out_of_bag:
                blocks |= block(f"{split.name}.bag", split.train, all_terms, own_scores.repeat(sizes, axis=0))
    return blocks


def _seeded(learner: Any, seed: int) -> Any:
    model = copy.deepcopy(learner)
    if hasattr(model, "random_state"):
        model.random_state = seed
    return model


def _same_labels(labels: Sparse) -> Iterator[tuple[list[int], Indices]]:
    """Groups of terms with the same positive rows, which need one classifier between them."""
    by_term, groups = labels.tocsc(), dict[bytes, tuple[list[int], Indices]]()
    for term in range(labels.shape[1]):
        positives = by_term.indices[by_term.indptr[term] : by_term.indptr[term + 1]]
        groups.setdefault(positives.tobytes(), ([], positives))[0].append(term)
    yield from groups.values()
