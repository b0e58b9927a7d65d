from dataclasses import replace

import numpy as np
import pytest
from helpers import small_problem
from numpy.testing import assert_array_equal
from scipy import sparse

import hemlib
from hemlib.experiment import FlatScores
from hemlib.hierarchy.tuning import PER_TERM, Grid
from hemlib.learners.selection import select_features
from hemlib.learners.splits import inner_splits, select_for
from hemlib.learners.table import LEARNERS
from hemlib.learners.training import Shard, train


def trained(dataset, network, name, shards=1):
    """What the workflow's rules do, from a data set to the flat scores."""
    entry = LEARNERS[name]
    learner = hemlib.learner(name, **({"trees": 20} if "trees" in entry.settings else {}))
    inner = [split for outer in dataset.splits for split in inner_splits(dataset, outer, 3, 1)]
    selection = select_for(dataset, network, dataset.splits + ([] if entry.out_of_bag else inner), 15)
    options = {"seed": 1, "out_of_bag": entry.out_of_bag}
    blocks = [train(dataset, network, selection, learner, shard=Shard(at, shards), **options) for at in range(shards)]
    return FlatScores(dataset, blocks)


def all_scores(flat):
    cases = [("flat", Grid()), ("ISOdescensW", Grid()), ("tprT", Grid(t=PER_TERM)), ("descensTAU", Grid(metric="fmax"))]
    return np.hstack([flat.corrected(method, flat.tuned(method, grid)) for method, grid in cases])


@pytest.mark.parametrize("design", ["cv", "timelapse"])
@pytest.mark.parametrize("name", LEARNERS)
def test_a_test_folds_labels_do_not_reach_its_scores(name, design):
    dataset, network = small_problem(design)
    held_out, order = dataset.fold == 0, np.arange(len(dataset.fold))
    order[held_out] = np.random.default_rng(0).permutation(order[held_out])
    shuffled = replace(dataset, labels=dataset.labels[order])
    before, after = (all_scores(trained(one, network, name)) for one in (dataset, shuffled))
    tested = held_out[dataset.scored]
    assert 0 <= before.min() < before.max() <= 1 + 1e-15
    assert_array_equal(after[tested], before[tested])
    assert design == "timelapse" or (after[~tested] != before[~tested]).any()  # The shuffle does reach the others.


@pytest.mark.parametrize("name", ["svm", "rf"])
@pytest.mark.parametrize("shards", [2, 11])
def test_shards_change_nothing(name, shards):
    dataset, network = small_problem("cv")
    assert_array_equal(all_scores(trained(dataset, network, name, shards)), all_scores(trained(dataset, network, name)))


def test_a_term_with_one_class_scores_its_prevalence():
    dataset, network = small_problem("timelapse")
    labels = dataset.labels.toarray()
    labels[:, 0], labels[:, 1] = True, False
    scores = trained(replace(dataset, labels=sparse.csr_array(labels)), network, "svm").corrected("flat", {})
    assert (scores[:, :2] == [1, 0]).all()


@pytest.mark.parametrize("seed", range(3))
def test_selection_takes_the_largest_absolute_correlations(seed):
    random = np.random.default_rng(seed)
    X = random.integers(1, 1000, (80, 200)) * (random.random((80, 200)) < 0.2)
    labels = random.random((80, 6)) < 0.3
    correlations = np.abs(np.corrcoef(labels.T, X.T)[:6, 6:])
    chosen = select_features(sparse.csr_array(X), sparse.csr_array(labels), 10)
    assert_array_equal(chosen, np.sort(np.argsort(-correlations)[:, :10]))


def test_of_equal_features_the_first_win():
    X = sparse.csr_array(np.array([[0, 5, 5, 5, 7], [0, 0, 0, 0, 7]]))
    assert select_features(X, sparse.csr_array([[True], [False]]), 2).tolist() == [[1, 2]]
