"""CPU seconds of the corrections and metrics on one core, beside a plain numba HTD from the same run."""

import subprocess
import sys
import tempfile
import time

import numba
import numpy as np
import pandas as pd
from data import SHARED, dataset

import hemlib
from hemlib.hierarchy.correction import Corrector
from hemlib.hierarchy.methods import METHODS

FLY = SHARED / "data/fly-mf"


def best_of(work, repeats=9, clock=time.process_time):
    work()
    seconds = []
    for _ in range(repeats):
        start = clock()
        work()
        seconds.append(clock() - start)
    return f"{min(seconds):.4f}"


@numba.njit
def plain_htd(scores, edges):
    out = scores.copy()
    for row in out:
        for edge in range(len(edges)):
            row[edges[edge, 1]] = min(row[edges[edge, 1]], row[edges[edge, 0]])
    return out


def command(*arguments):
    line = [sys.executable, "-m", "hemlib", *map(str, arguments), "--ontology", FLY / "cv.edges.tsv"]
    return best_of(lambda: subprocess.run(line, check=True, capture_output=True), 3, time.perf_counter)


ontology = hemlib.read_ontology(FLY / "cv.edges.tsv")
frame = pd.read_csv(FLY / "cv.logitboost-scores.tsv.gz", sep="\t", index_col=0)[ontology.dag.terms].astype(float).copy()
by_row, dag = np.ascontiguousarray(frame.to_numpy()), ontology.dag
top_down = dag.edges[np.argsort(-np.argsort(dag.post_order)[dag.edges[:, 1]])]
print("fly, plain numba HTD on rows", best_of(lambda: plain_htd(by_row, top_down)))
by_term = np.asfortranarray(by_row)
for name in ("HTD", "GPAV", "descensTF"):
    corrector = Corrector(dag, METHODS[name])
    arrays = [best_of(lambda rows=rows, corrector=corrector: corrector(rows)) for rows in (by_term, by_row)]
    print(f"fly, {name}: by term {arrays[0]}, by row {arrays[1]}, hemlib.correct", end=" ")
    print(best_of(lambda name=name: hemlib.correct(frame, ontology, name)))
human = dataset("human", "BP").dag
noise, gpav = np.random.default_rng(0).random((200, len(human))), Corrector(human, METHODS["GPAV"])
print(f"GPAV, 200 x {len(human)} random scores (human BP)", best_of(lambda: gpav(noise)))
truth, corrected = pd.read_csv(FLY / "cv.labels.tsv.gz", sep="\t"), hemlib.correct(frame, ontology, "GPAV")
print("fly, all metrics by hemlib.evaluate", best_of(lambda: hemlib.evaluate(corrected, truth, ontology)))
with tempfile.TemporaryDirectory() as folder:
    scores = FLY / "cv.logitboost-scores.tsv.gz"
    print("hem correct, wall", command("correct", scores, "--method", "GPAV", "--out", f"{folder}/out.tsv"))
    print("hem evaluate, wall", command("evaluate", scores, "--truth", FLY / "cv.labels.tsv.gz"))
