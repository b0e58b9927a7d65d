"""Rows for the tables that describe a mapping and a data set."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from hemlib.dataset import ALWAYS_TRAINING, Dataset
from hemlib.datasets.building import Release, is_later, unknown_term_rows
from hemlib.ontology import Ontology
from hemlib.protocol import Protocol


def describe_mapping(release: Release, ontology: Ontology, protocol: Protocol, network_date: str) -> dict[str, Any]:
    annotations = release.annotations
    unknown = unknown_term_rows(annotations, ontology, protocol)
    return {
        **release.node_map.counts(),
        "date": annotations.date,
        "network_date": network_date,
        "later_network": "yes" if is_later(network_date, annotations.date) else "no" if network_date else "unknown",
        "rows_used": len(annotations.term) - unknown,
        "rows_negated": annotations.left_out["NOT"],
        "rows_unknown_term": unknown,
        "rows_no_protein": annotations.left_out["complexes and RNAs"],
    }


def protein_rows(dataset: Dataset) -> Iterator[dict[str, Any]]:
    """The fold in which each protein is scored counts from 1; 0 marks a time-lapse's training proteins."""
    for protein, fold, terms in zip(dataset.proteins, dataset.fold, np.diff(dataset.labels.indptr), strict=True):
        yield {"protein": protein, "fold": int(fold) - ALWAYS_TRAINING, "terms": int(terms)}


def term_rows(dataset: Dataset) -> Iterator[dict[str, Any]]:
    counts = np.bincount(dataset.labels.indices, minlength=len(dataset.terms))
    for term, name, proteins in zip(dataset.terms, dataset.names, counts, strict=True):
        yield {"term": term, "name": name, "proteins": int(proteins)}
