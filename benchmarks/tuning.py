"""Estimate the cost of tuning all 20 corrections on human BP, from one trial of each on one training set.

python benchmarks/tuning.py FOLDER, after the run of human-fixed.yaml there.
Its flat scores stand in for the inner ones.
"""

import sys
import time
from pathlib import Path

from hemlib.dataset import Dataset
from hemlib.flat_scores import assemble
from hemlib.formats import stored
from hemlib.hierarchy.correction import Corrector
from hemlib.hierarchy.methods import GRID, METHODS
from hemlib.metrics.by_term import areas

work = Path(sys.argv[1], "results/_work/experiments/cv/HUMAN/BP")
dataset = stored.load_object(work / "dataset.npz", Dataset)
shards = [stored.load(path, "shard of scores") for path in work.glob("svm/outer-*")]
rows = dataset.splits[0].train
scores = assemble(shards, dataset.scored, len(dataset.terms), None).T.take(rows, axis=1).T
areas(Corrector(dataset.dag, METHODS["HTD"])(scores), dataset.labels[rows])  # Loads the kernels.
total = 0
for method in (method for method in METHODS.values() if method.parameters):
    corrector, start = Corrector(dataset.dag, method), time.process_time()
    areas(corrector(scores), dataset.labels[rows])
    seconds = (time.process_time() - start) * len(GRID) ** len(method.parameters) * len(dataset.splits)
    print(f"{method.name}: {seconds:.0f} s")
    total += seconds
print(f"{total / 60:.0f} core-minutes")
