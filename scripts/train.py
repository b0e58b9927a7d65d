"""Train one learner on one shard of the terms."""

from typing import Any

from hemlib.dataset import Dataset
from hemlib.formats import stored
from hemlib.joblog import log_to
from hemlib.learners.search import Trials, choose_candidates
from hemlib.learners.splits import Selection
from hemlib.learners.table import learner
from hemlib.learners.training import Plan, Shard, train
from hemlib.network import Network

snakemake: Any

with log_to(snakemake.log[0]):
    settings, wildcards = snakemake.params.settings, snakemake.wildcards
    trials = [stored.load_object(path, Trials) for path in snakemake.input.trials]
    plan = Plan(
        [learner(wildcards.learner, **candidate) for candidate in settings["candidates"]],
        settings["seed"],
        choose_candidates(trials, settings["per"]) if trials else {},
        settings["out_of_bag"],
    )
    blocks = train(
        stored.load_object(snakemake.input.dataset, Dataset),
        stored.load_object(snakemake.input.network, Network),
        stored.load_object(snakemake.input.selection, Selection),
        plan,
        Shard(int(wildcards.shard) - 1, int(wildcards.shards)),
    )
    stored.save(snakemake.output.scores, "shard of scores", blocks)
