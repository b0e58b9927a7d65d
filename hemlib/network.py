"""A protein network."""

from dataclasses import dataclass

from hemlib.arrays import Sparse

FULL_SCORE = 1000


@dataclass(frozen=True)
class Network:
    """`scores` is symmetric, with whole numbers up to FULL_SCORE, and follows the sorted `nodes`."""

    nodes: list[str]
    scores: Sparse
