"""What changed between two sets of results."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from hemlib.errors import InputError
from hemlib.metrics import METRICS
from hemlib.report.results import read_result
from hemlib.report.tables import Record, Run

COLUMNS = ("experiment", *Run._fields, "kind", "item", "name", "old", "new", "change")
_DATASET = ["organism", "aspect"]
_MEMBERS = {"protein": "proteins.tsv.gz", "term": "terms.tsv.gz"}


@dataclass(frozen=True)
class Difference:
    text: str
    records: list[Record]  # Every protein and term gained or lost, and every metric.


def compare_results(old: Path, new: Path) -> Difference:
    """Experiments are paired by name, or else if each side has just one."""
    before, after = _experiments(old), _experiments(new)
    pairs = {name: (before[name], after[name]) for name in before if name in after}
    if not pairs and len(before) == len(after) == 1:
        (one,), (other,) = before, after
        pairs, lines = {f"{one} to {other}": (before[one], after[other])}, []
    else:
        lines = [f"Only in {old}: {name}" for name in before if name not in after]
        lines += [f"Only in {new}: {name}" for name in after if name not in before]
    if not pairs:
        raise InputError(f"{old} and {new} have no experiment in common. Give the folders of two experiments.")
    records: list[Record] = []
    for name, folders in pairs.items():
        lines.append(f"Experiment {name}")
        for table, found in (_members(*folders), _metrics(*folders)):
            lines += [table, ""]
            records += [{"experiment": name} | record for record in found]
    return Difference("\n".join(lines).strip(), records)


def _experiments(folder: Path) -> dict[str, Path]:
    """`folder` is an experiment's, a results folder, or the one above that."""
    for pattern in ("datasets.tsv", "*/datasets.tsv", "results/*/datasets.tsv"):
        if tables := sorted(folder.glob(pattern)):
            return {table.resolve().parent.name: table.parent for table in tables}
    raise InputError(f"{folder} holds no results: there is no EXPERIMENT/datasets.tsv in it.")


def _members(old: Path, new: Path) -> tuple[str, list[Record]]:
    counts, records = [], []
    for kind, file in _MEMBERS.items():
        both = read_result(old / file).merge(read_result(new / file), "outer", [*_DATASET, kind], indicator="side")
        both = both.assign(old=both["side"] != "right_only", new=both["side"] != "left_only")
        both = both.assign(gained=~both["old"], lost=~both["new"])
        counts.append(both.groupby(_DATASET)[["old", "new", "gained", "lost"]].sum())
        changed = both[both["side"] != "both"].assign(kind=kind).rename(columns={kind: "item"})
        changed["change"] = changed["gained"].map({True: "gained", False: "lost"})
        changed["name"] = changed["name_y"].fillna(changed["name_x"]) if kind == "term" else ""
        records += changed[[*_DATASET, "kind", "item", "name", "change"]].to_dict("records")
    return pd.concat(counts, axis=1, keys=["proteins", "terms"]).fillna(0).astype(int).to_string(), records


def _metrics(old: Path, new: Path) -> tuple[str, list[Record]]:
    if not ((old / "metrics.tsv").exists() and (new / "metrics.tsv").exists()):
        return "There are no metrics on both sides.", []
    before, after = (read_result(folder / "metrics.tsv").set_index(list(Run._fields)) for folder in (old, new))
    common, metrics = before.index.intersection(after.index, sort=False), list(METRICS)
    if common.empty:
        return "No organism, aspect and learner has metrics on both sides.", []
    before, after = before.loc[common, metrics], after.loc[common, metrics]
    shown = after.drop(columns="violations")
    text = shown.map("{:.3f}".format) + (shown - before[shown.columns]).map(" ({:+z.3f})".format)
    table = f"New metrics, and their change:\n{text.replace('nan', 'NA', regex=True).to_string()}"
    return table, list(_metric_records(before, after))


def _metric_records(before: pd.DataFrame, after: pd.DataFrame) -> Iterator[Record]:
    for (*run, metric), old in before.stack().items():
        new = after.at[tuple(run), metric]
        values = {"old": float(old), "new": float(new), "change": float(new - old)}
        yield Run(*run)._asdict() | {"kind": "metric", "item": metric} | values
