"""Recombine STRING's score from its channels, without some of them."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from hemlib.arrays import Floats, Indices
from hemlib.errors import choose
from hemlib.network import FULL_SCORE

_DIRECT = ("neighborhood", "fusion", "cooccurence", "coexpression", "experiments", "database", "textmining")
CHANNELS = (*_DIRECT, *(f"{name}_transferred" for name in _DIRECT if name not in ("fusion", "cooccurence")))
HOMOLOGY = "homology"
_SPELLINGS = {"experimental": "experiments", "cooccurrence": "cooccurence"}
_PRIOR = 0.041
LEAST_SCORE = 150


def spelt(name: str) -> str:
    """STRING's files do not agree on how to spell their channels."""
    return _SPELLINGS.get(name.lower(), name.lower())


def channels_named(names: Collection[str]) -> list[str]:
    """A channel takes its transferred scores along."""
    given = {choose(spelt(name), CHANNELS, "channel") for name in names}
    return [name for name in CHANNELS if {name, name.removesuffix("_transferred")} & given]


def recombine(columns: Mapping[str, Floats], *, discount_homologs: bool) -> Indices:
    """The combined score of these columns. Up to version 11.5, STRING discounts two channels between homologs."""
    doubt: dict[str, Any] = {
        name: 1 - np.maximum(0, scores / FULL_SCORE - _PRIOR) / (1 - _PRIOR) for name, scores in columns.items()
    }
    doubt.pop(HOMOLOGY, None)
    if discount_homologs and HOMOLOGY in columns:
        doubt["textmining"] = doubt.get("textmining", 1.0) * doubt.pop("textmining_transferred", 1.0)
        for name in doubt.keys() & {"textmining", "cooccurence"}:
            doubt[name] = 1 - (1 - doubt[name]) * (1 - columns[HOMOLOGY] / FULL_SCORE)
    left = np.ones(len(next(iter(columns.values()))))
    for name in sorted(doubt):
        left *= doubt[name]
    # The margin keeps a lone channel's score from falling by one through rounding.
    return np.floor(FULL_SCORE * ((1 - left) * (1 - _PRIOR) + _PRIOR) + 1e-6).astype(np.int64)


def discounts_homologs(columns: Mapping[str, Floats], combined: Indices) -> bool:
    """Which of STRING's two formulas comes closer to the file's own scores."""
    old, new = (np.abs(recombine(columns, discount_homologs=flag) - combined).sum() for flag in (True, False))
    return bool(old < new)
