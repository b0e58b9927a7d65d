"""Scores under the names that a user gave them, before they meet an ontology."""

from dataclasses import dataclass

from hemlib.arrays import Floats, Indices


@dataclass(frozen=True)
class Wide:
    proteins: list[str]
    terms: list[str]
    values: Floats  # proteins × terms


@dataclass(frozen=True)
class Long:
    """Pair i gives `proteins[rows[i]]` the score `values[i]` for `terms[columns[i]]`. Other pairs are 0."""

    proteins: list[str]
    terms: list[str]
    rows: Indices
    columns: Indices
    values: Floats
