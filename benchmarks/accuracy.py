"""Each learner's mean AUROC, and its training time, in a finished run: python benchmarks/accuracy.py FOLDER"""

import sys
from pathlib import Path

import pandas as pd
from stages import job_costs

folder = Path(sys.argv[1])
terms = pd.read_csv(folder / "results/cv/term_metrics.tsv.gz", sep="\t").query(
    "aspect == 'CC' and correction == 'flat'"
)
table = pd.DataFrame({"CC terms of 60 or more": terms[terms["positives"] >= 60].groupby("learner")["auroc"].mean()})
table["all CC terms"] = terms.groupby("learner")["auroc"].mean()
table["seconds"] = [job_costs(folder, f"/train/.*/{learner}/")["seconds"].sum() for learner in table.index]
print(table.round(3).to_string())
