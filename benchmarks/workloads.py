"""Write the configs of the workflow's benchmarks: python benchmarks/workloads.py FOLDER"""

import sys
from pathlib import Path

import pyarrow as pa
import yaml
from data import SHARED, network

from hemlib.formats.output import write_columns
from hemlib.learners.table import LEARNERS

folder = Path(sys.argv[1]).resolve()
dense = network("dense")
pairs, names = dense.scores.tocoo(), pa.array(dense.nodes)
columns = [names.take(pairs.row), names.take(pairs.col), pa.array(pairs.data)]
write_columns(folder / "dense.txt.gz", ["protein1", "protein2", "combined_score"], columns)

base, yeast = (
    yaml.safe_load((SHARED / f"configs/{name}.yaml").read_text().replace("../data", str(SHARED / "data")))
    for name in ("worm-human", "yeast")
)
base["organisms"] |= yeast["organisms"]
networks = base["organisms"]["HUMAN"]["networks"]
networks["dense"] = networks["functional"] | {"links": str(folder / "dense.txt.gz")}
cv, lapse = {"design": "cv", "release": "2019"}, {"design": "timelapse", "train": "2014", "test": "2019"}
human = {"organisms": ["HUMAN"], "network": "functional", "learners": ["svm"]}
at_density = lapse | human | {"aspects": ["BP"], "network": "dense", "corrections": ["ISOdescensTF"]}
eleven = cv | {"learners": list(LEARNERS), "corrections": []}
workloads = {
    "human-datasets": {"cv": cv | human, "timelapse": lapse | human},
    "human-fixed": {"cv": cv | human | {"aspects": ["BP"], "tuning": {"t": 0.5, "w": 0.5, "tau": 0.5}}},
    "human-tuned": {"cv": cv | human | {"aspects": ["BP"]}},
    "dense-svm": {"timelapse": at_density},
    "dense-rf": {"timelapse": at_density | {"learners": ["rf"]}},
    "worm-eleven": {"cv": eleven | {"organisms": ["CAEEL"]}},
    "yeast-eleven": {"cv": eleven | {"organisms": ["YEAST"], "aspects": ["CC"]}},
}
for name, experiments in workloads.items():
    (folder / f"{name}.yaml").write_text(yaml.safe_dump(base | {"experiments": experiments}))
