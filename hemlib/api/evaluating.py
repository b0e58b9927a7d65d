"""Evaluate a user's scores against a user's truth, one namespace at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from hemlib.api.matching import log, match, per_term
from hemlib.arrays import Indices, Scores, Sparse, indicator
from hemlib.errors import InputError
from hemlib.metrics.cafa import information_accretion
from hemlib.metrics.evaluation import evaluate, violations
from hemlib.ontology import Ontology
from hemlib.protocol import ASPECTS
from hemlib.scores import Long, Wide

Record = dict[str, Any]


@dataclass(frozen=True)
class Results:
    by_namespace: list[Record]
    by_term: list[Record]


def evaluate_scores(
    scores: Wide | Long, truth: Long, ontology: Ontology, accretion: Mapping[str, float] | None = None
) -> Results:
    """Without `accretion`, the information accretion comes from the truth."""
    dag, matched = ontology.dag, match(scores.terms, ontology, "scores", "left out", mostly_known=True)
    labels = _labels(truth, scores.proteins, ontology)
    if accretion is None:
        weights = information_accretion(labels, dag)
    else:
        weights = per_term(accretion, ontology, "information accretion", 0.0)
    listed = None if isinstance(scores, Wide) else matched.merge_long(scores)
    results = Results([], [])
    for namespace in sorted({ontology.namespaces[term] for term in matched.live}):
        scored = np.intersect1d(matched.live, ontology.terms_in(namespace))
        true = np.intersect1d(np.unique(labels.indices), ontology.terms_in(namespace))
        if not len(true):
            log.warning(f"The truth has no term in {namespace or 'the ontology'}, so its scores are left out.")
            continue
        terms = np.concatenate([scored, np.setdiff1d(true, scored)])
        matrix = matched.merge_wide(scores.values, scored) if listed is None else listed[:, scored]
        own_labels, coverage = _rows_that_count(labels[:, terms], matrix)
        found = evaluate(matrix, own_labels, dag.is_root[terms], weights[terms])
        # In a long table an unlisted ancestor is 0; in a wide one it is bridged.
        judged = scored if listed is None else dag.with_ancestors(scored)
        count = violations(matrix if listed is None else listed[:, judged], dag.subgraph(judged).edges)
        where = {
            "namespace": namespace,
            "aspect": {name: code for code, name in ASPECTS.items()}.get(namespace, ""),
        }
        source = "truth" if accretion is None else "given"
        results.by_namespace.append({**where, **found.summary, "violations": count, **coverage, "ia": source})
        for term, *values in zip(scored[found.terms], *(column.tolist() for column in found.by_term), strict=True):
            facts = dict(zip(found.by_term._fields, values, strict=True))
            results.by_term.append({**where, "term": dag.terms[term], "name": ontology.names[term], **facts})
    if not results.by_namespace:
        raise InputError("The scores and the truth have no namespace in common. Check the aspect of each.")
    return results


def _labels(truth: Long, scored: list[str], ontology: Ontology) -> Sparse:
    """Propagated labels of the scored proteins, and below them those of the others."""
    row_of = {protein: row for row, protein in enumerate(scored)}
    rows: Indices = np.array([row_of.setdefault(protein, len(row_of)) for protein in truth.proteins])
    if not len(truth.rows):
        raise InputError("The truth has no annotation.")
    if rows.min() >= len(scored):
        raise InputError(
            f"No scored protein is in the truth: the scores have ids such as {scored[0]!r}, and the truth "
            f"such as {truth.proteins[0]!r}. Use one kind of id for both."
        )
    used, columns = np.unique(truth.columns, return_inverse=True)
    links = match([truth.terms[term] for term in used], ontology, "truth", "left out").links
    return ontology.dag.propagate(indicator(rows[truth.rows], columns, (len(row_of), len(used))) @ links)


def _rows_that_count(labels: Sparse, scores: Scores) -> tuple[Sparse, Record]:
    """Keep the scored proteins and the annotated ones, and say how many of the latter have scores."""
    annotated = np.diff(labels.indptr) > 0
    has_scores = np.zeros(len(annotated), dtype=bool)
    has_scores[: scores.shape[0]] = True if isinstance(scores, np.ndarray) else np.diff(scores.indptr) > 0
    kept = annotated | (np.arange(len(annotated)) < scores.shape[0])
    coverage = {"proteins": int(annotated.sum()), "coverage": float(has_scores[annotated].mean())}
    return labels[np.flatnonzero(kept)].sorted_indices(), coverage
