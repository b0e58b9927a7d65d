"""Real data sets for the benchmarks, from the folder that HEM_TEST_DATA names."""

import os
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse

import hemlib
from hemlib.datasets.building import Builder, as_releases
from hemlib.datasets.mapping import map_accessions
from hemlib.formats.gaf import read_gaf
from hemlib.formats.identifiers import read_idmapping
from hemlib.formats.links import read_links
from hemlib.learners.selection import select_features
from hemlib.learners.splits import feature_matrix
from hemlib.network import Network
from hemlib.protocol import EXPERIMENTAL_EVIDENCE, STRICT

SHARED = Path(os.environ["HEM_TEST_DATA"]).resolve()


@cache
def network(organism):
    """`dense` is human's, with 4.5 million two-hop pairs added to reach the paper's density. It is for timing only."""
    if organism != "dense":
        return read_links(next((SHARED / "data" / organism).glob("*links*")))
    real, random = network("human"), np.random.default_rng(0)
    weights = real.scores.astype(np.float32)
    hops = sparse.triu(weights @ weights, 1).tocsr()
    hops = (hops - hops.multiply(real.scores > 0)).tocoo()
    chosen = np.argsort(random.exponential(size=hops.nnz) / hops.data)[:4_500_000]
    scores = random.integers(150, 400, len(chosen), dtype=np.int16)
    added = sparse.csr_array((scores, (hops.row[chosen], hops.col[chosen])), shape=hops.shape)
    return Network(real.nodes, (real.scores + added + added.T).tocsr())


@cache
def dataset(organism, aspect, design="cv"):
    folder, nodes = SHARED / "data" / organism, network(organism).nodes
    ids, files = read_idmapping(next(folder.glob("*idmapping*"))), list(map(read_gaf, sorted(folder.glob("goa_*"))))
    maps = [map_accessions(file.select(EXPERIMENTAL_EVIDENCE), ids, nodes) for file in files]
    old, new = as_releases(files, maps, EXPERIMENTAL_EVIDENCE, STRICT)
    builder = Builder(hemlib.read_ontology(SHARED / "data/go/go-basic.2019-10-07.obo.gz"), nodes, STRICT, 10)
    return builder.cross_validation(new, aspect, 5, 1) if design == "cv" else builder.time_lapse(old, new, aspect)


def term_problems(data, links, count, seed, least=10):
    """Training and test rows and labels of `count` random terms with `least` proteins, in the first split."""
    split, X = data.splits[0], feature_matrix(data, links)
    labels = data.labels.toarray()
    eligible = (labels.sum(axis=0) >= least) & labels[split.test].any(axis=0) & ~data.dag.is_root
    terms = np.random.default_rng(seed).choice(np.flatnonzero(eligible), count, replace=False)
    training, testing = X[split.train], X[split.test]
    for term, columns in zip(terms, select_features(training, data.labels[split.train][:, terms], 100), strict=True):
        rows, test_rows = (sparse.csr_array(part[:, columns].toarray() / 1000) for part in (training, testing))
        yield rows, labels[split.train, term], test_rows, labels[split.test, term]
