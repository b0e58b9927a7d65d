"""Each rule's share of a finished run, from its logs: python benchmarks/stages.py FOLDER [PATTERN]"""

import re
import sys
from pathlib import Path

import pandas as pd


def job_costs(folder: Path, pattern: str = "") -> pd.DataFrame:
    logs = folder / "results/_logs"
    jobs = [
        (path.relative_to(logs).parts[0].removesuffix(".log"), float(cost[1]), int(cost[2]))
        for path in logs.rglob("*.log")
        if re.search(pattern, str(path))
        and (cost := re.search(r"Finished in ([\d.]+) s and (\d+) MB", path.read_text()))
    ]
    return pd.DataFrame(jobs, columns=["rule", "seconds", "peak_mb"])


if __name__ == "__main__":
    rules = job_costs(Path(sys.argv[1]), *sys.argv[2:]).groupby("rule")
    table = rules.agg(jobs=("seconds", "size"), seconds=("seconds", "sum"), peak_mb=("peak_mb", "max"))
    table["share"] = (table["seconds"] / table["seconds"].sum()).map("{:.1%}".format)
    print(table.sort_values("seconds", ascending=False).round(1).to_string())
