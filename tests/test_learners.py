import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.special import expit
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.svm import LinearSVC

import hemlib
from hemlib.learners.table import LEARNERS


def problem(rows=600, seed=0, density=0.15):
    random = np.random.default_rng(seed)
    X = random.integers(150, 1000, (rows, 12)) / 1000 * (random.random((rows, 12)) < density)
    return X, random.random(rows) < expit(6 * X[:, :3].sum(axis=1) - 3)


@pytest.mark.parametrize("name", LEARNERS)
def test_sparse_and_dense_input_give_the_same_useful_scores(name):
    (X, y), (test, truth) = problem(), problem(seed=1)
    dense = hemlib.learner(name).fit(X, y).predict_proba(test)
    assert_array_equal(hemlib.learner(name).fit(sparse.csc_matrix(X), y).predict_proba(sparse.coo_array(test)), dense)
    assert roc_auc_score(truth, dense[:, 1]) > 0.75


@pytest.mark.parametrize("name", LEARNERS)
@pytest.mark.parametrize("positives", [0, 1, 20, 40])
@pytest.mark.parametrize("fill", [0, 0.5, None])
def test_constant_features_and_lopsided_labels_stop_nothing(name, positives, fill):
    X = problem(40)[0] if fill is None else np.full((40, 3), fill)
    scores = hemlib.learner(name).fit(X, np.arange(40) < positives).predict_proba(X)[:, 1]
    assert ((scores >= 0) & (scores <= 1)).all()
    assert positives in (1, 20) or (scores == positives / 40).all()


def test_collapsing_empty_rows_leaves_the_svm_as_it_is():
    X, y = problem()
    margins = LinearSVC(C=0.5, dual=False).fit(X, y).decision_function(X)
    assert_allclose(hemlib.learner("svm", C=0.5).fit(X, y).predict_proba(X)[:, 1], expit(margins), atol=1e-9)


@pytest.mark.parametrize(("density", "shift"), [(0.15, 0), (1, -0.5)])
def test_the_forest_agrees_with_scikit_learns(density, shift):
    X, test = (problem(seed=seed, density=density)[0] + shift for seed in (0, 1))
    y = problem(density=density)[1] if shift == 0 else X[:, 0] + X[:, 1] > X[:, 2]
    ours = hemlib.learner("rf", trees=300, mtry=12).fit(X, y)
    theirs = RandomForestClassifier(300, max_features=None, oob_score=True, random_state=0).fit(X, y)
    assert np.abs(ours.predict_proba(test) - theirs.predict_proba(test)).mean() < 0.02
    assert np.abs(ours.out_of_bag(X) - theirs.oob_decision_function_[:, 1]).mean() < 0.03


def test_a_stump_cuts_midway():
    X, y = np.repeat([[0.2], [0.6]], 30, axis=0), np.repeat([0, 1], 30)
    assert hemlib.learner("rf", depth=1).fit(X, y).predict_proba([[0], [0.39], [0.41]])[:, 1].tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [("svn", {}, "Did you mean 'svm'"), ("rf", {"tree": 5}, "Did you mean 'trees'"), ("rf", {"trees": 0}, "minimum")],
)
def test_a_bad_name_or_setting_is_refused(name, settings, message):
    with pytest.raises(hemlib.InputError, match=message):
        hemlib.learner(name, **settings)
