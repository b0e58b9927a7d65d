"""An experiment's tables of metrics."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from hemlib.hierarchy.methods import FLAT
from hemlib.metrics import METRICS
from hemlib.metrics.comparison import compare, relative_gain
from hemlib.outcome import Outcome

Record = dict[str, Any]


class Run(NamedTuple):
    organism: str
    aspect: str
    learner: str
    correction: str


METRIC_COLUMNS = (*Run._fields, *METRICS, "terms", "undefined_terms")
COMPARISON_COLUMNS = (*Run._fields, "metric", "flat", "corrected", "gain", "pairs", "p", "outcome", "stars")
TUNING_COLUMNS = (*Run._fields, "fold", "t", "w", "tau")
TERM_COLUMNS = (*Run._fields, "term", "positives", "auroc", "auprc")


def metric_rows(outcomes: Mapping[Run, Outcome]) -> Iterator[Record]:
    for run, outcome in outcomes.items():
        yield run._asdict() | outcome.summary


def comparison_rows(outcomes: Mapping[Run, Outcome]) -> Iterator[Record]:
    """Each correction against its learner's flat scores."""
    for run, ours in outcomes.items():
        flat = outcomes[run._replace(correction=FLAT)]
        for metric, paired in (("auroc", "auroc"), ("auprc", "auprc"), ("fmax", "f_by_protein")):
            before, after = flat.summary[metric], ours.summary[metric]
            if run.correction != FLAT and not np.isnan(before):
                means = {"metric": metric, "flat": before, "corrected": after, "gain": relative_gain(after, before)}
                yield run._asdict() | means | compare(getattr(ours, paired), getattr(flat, paired))._asdict()


def tuning_rows(outcomes: Mapping[Run, Outcome]) -> Iterator[Record]:
    for run, outcome in outcomes.items():
        for fold, chosen in outcome.parameters.items():
            if chosen:
                values = {name: "per-term" if isinstance(value, list) else value for name, value in chosen.items()}
                yield run._asdict() | {"fold": int(fold) + 1} | values


def term_columns(outcomes: Mapping[Run, Outcome]) -> list[pa.Array]:
    which = np.repeat(np.arange(len(outcomes)), [len(outcome.terms) for outcome in outcomes.values()])
    terms = pa.array([term for outcome in outcomes.values() for term in outcome.terms], pa.string())
    numbers = (np.concatenate([getattr(outcome, name) for outcome in outcomes.values()]) for name in TERM_COLUMNS[-3:])
    names = (pa.array(column).take(which) for column in zip(*outcomes, strict=True))
    return [*names, terms, *(pa.array(column, mask=np.isnan(column)) for column in numbers)]
