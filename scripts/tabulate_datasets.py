"""List the sizes of an experiment's data sets."""

from typing import Any

from hemlib.formats import stored
from hemlib.formats.output import write_records
from hemlib.joblog import log_to

snakemake: Any

with log_to(snakemake.log[0]):
    rows = [
        {"organism": organism, "aspect": aspect, **stored.load(path, "Dataset", arrays=False)["facts"]}
        for (organism, aspect), path in zip(snakemake.params.datasets, snakemake.input.datasets, strict=True)
    ]
    write_records(snakemake.output.table, rows)
