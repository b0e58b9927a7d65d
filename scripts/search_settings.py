"""Try a learner's candidate settings on the inner folds, for one shard of the terms."""

from typing import Any

from hemlib.dataset import Dataset
from hemlib.formats import stored
from hemlib.joblog import log_to
from hemlib.learners.search import run_trials
from hemlib.learners.splits import Selection
from hemlib.learners.table import learner
from hemlib.learners.training import Plan, Shard
from hemlib.network import Network

snakemake: Any

with log_to(snakemake.log[0]):
    settings, wildcards = snakemake.params.settings, snakemake.wildcards
    trials = run_trials(
        stored.load_object(snakemake.input.dataset, Dataset),
        stored.load_object(snakemake.input.network, Network),
        stored.load_object(snakemake.input.selection, Selection),
        Plan([learner(wildcards.learner, **candidate) for candidate in settings["candidates"]], settings["seed"]),
        Shard(int(wildcards.shard) - 1, int(wildcards.shards)),
        settings["metric"],
    )
    stored.save_object(snakemake.output.trials, trials)
