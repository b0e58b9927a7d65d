"""How one learner did with one correction on one data set."""

from dataclasses import dataclass
from typing import Any

from hemlib.arrays import Floats, Indices

Parameters = dict[str, dict[str, Any]]  # The values of t, w and tau, by outer fold.


@dataclass(frozen=True)
class Outcome:
    summary: dict[str, float]
    terms: list[str]
    auroc: Floats
    auprc: Floats
    positives: Indices
    f_by_protein: Floats
    parameters: Parameters
