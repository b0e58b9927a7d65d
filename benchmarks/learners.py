"""The learners beside their peers, on one core.

python benchmarks/learners.py speed       the forest against scikit-learn and ranger
python benchmarks/learners.py agreement [NAME...]   logit, rf, treebag and c50 against the R originals, where R has them
"""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from data import dataset, network, term_problems
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier

import hemlib
from hemlib.metrics.by_term import areas

TREES = 100


def in_python(make, problems, form=lambda rows: rows):
    problems = [(form(X), y, form(test)) for X, y, test, _ in problems]
    make().fit(*problems[0][:2]).predict_proba(problems[0][2])
    start = time.process_time()
    scores = [make().fit(X, y).predict_proba(test)[:, 1] for X, y, test in problems]
    return scores, time.process_time() - start


def in_r(learner, problems, seed=1):
    with tempfile.TemporaryDirectory() as folder:
        for number, (X, y, test, _) in enumerate(problems):
            train = pd.DataFrame(X.toarray()).add_prefix("x")
            train.insert(0, "y", y.astype(int))
            train.to_csv(f"{folder}/{number}.train", index=False)
            pd.DataFrame(test.toarray()).add_prefix("x").to_csv(f"{folder}/{number}.test", index=False)
        command = ["Rscript", Path(__file__).with_name("peers.R"), folder, learner, str(seed), str(TREES)]
        seconds = float(subprocess.run(command, check=True, capture_output=True).stdout)
        return [np.loadtxt(f"{folder}/{number}.scores") for number in range(len(problems))], seconds


def mean_areas(scores, problems):
    pairs = zip(scores, problems, strict=True)
    found = [areas(own[:, None], sparse.csr_array(problem[3][:, None]))[:2] for own, problem in pairs]
    return np.mean(found, axis=0).ravel().round(4)


def speed():
    def scikit_learn():
        return RandomForestClassifier(TREES, max_features=10, random_state=0)

    for links in ("human", "dense"):
        problems = list(term_problems(dataset("human", "BP", "timelapse"), network(links), 20, seed=2027))
        print(f"{links}: {np.mean([X.nnz / np.prod(X.shape) for X, *_ in problems]):.1%} non-zero")
        peers = {
            "scikit-learn, sparse": (problems, partial(in_python, scikit_learn)),
            "scikit-learn, dense": (problems, partial(in_python, scikit_learn, form=lambda rows: rows.toarray())),
            "ranger": (problems[:4], partial(in_r, "rf")),  # By far the slowest.
        }
        for name, (terms, peer) in peers.items():
            ours, theirs = in_python(lambda: hemlib.learner("rf", trees=TREES), terms), peer(terms)
            costs = [f"{1000 * seconds / len(terms):.0f}" for _, seconds in (ours, theirs)]
            print(f"  {name}: {' against '.join(costs)} ms a term, {theirs[1] / ours[1]:.1f} times as fast;", end=" ")
            print("AUROC, AUPRC", mean_areas(ours[0], terms), mean_areas(theirs[0], terms), flush=True)


def agreement(*names):
    """ranger seeds its trees with multiples of its seed, so near seeds would share trees."""
    problems = list(term_problems(dataset("worm", "MF"), network("worm"), 30, seed=2027, least=40))
    settings = {"logit": {}, "rf": {"trees": TREES}, "treebag": {}, "c50": {"confidence": 0.25, "smoothing": 1}}
    for name in names or settings:
        own = settings[name]
        ours, seconds = in_python(lambda name=name, own=own: hemlib.learner(name, **own), problems)
        try:
            (theirs, r_seconds), (again, _) = (in_r(name, problems, seed) for seed in (1, 1009))
        except subprocess.CalledProcessError as error:
            print(f"{name}: R says {error.stderr.decode().splitlines()[0]}")
            continue
        between = [np.abs(np.concatenate(one) - np.concatenate(theirs)).mean() for one in (ours, again)]
        print(f"{name}: mean |hemlib - R| {between[0]:.5f}, between R's seeds {between[1]:.5f}")
        print("  AUROC, AUPRC of hemlib and of R twice:", *(mean_areas(one, problems) for one in (ours, theirs, again)))
        print(f"  {r_seconds / seconds:.0f} times as fast", flush=True)


if __name__ == "__main__":
    {"speed": speed, "agreement": agreement}[sys.argv[1]](*sys.argv[2:])
