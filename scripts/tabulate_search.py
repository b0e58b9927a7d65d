"""List each candidate of the random search, with its merit and how many terms took it."""

from typing import Any

from hemlib.formats import stored
from hemlib.formats.output import write_records
from hemlib.joblog import log_to
from hemlib.learners.search import TRIAL_COLUMNS, Trials, trial_rows

snakemake: Any

with log_to(snakemake.log[0]):
    rows = []
    for search in snakemake.params.searches:
        shards = [stored.load_object(path, Trials) for path in search["files"]]
        rows += [search["where"] | row for row in trial_rows(shards, search["candidates"], search["per"])]
    write_records(snakemake.output.table, rows, ["organism", "aspect", "learner", *TRIAL_COLUMNS])
