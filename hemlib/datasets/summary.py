"""What became of a release's rows and accessions."""

from typing import Any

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
