"""Train one learner on one shard of the terms."""

from typing import Any

from hemlib.dataset import Dataset
from hemlib.formats import stored
from hemlib.joblog import log_to
from hemlib.learners.splits import Selection
from hemlib.learners.table import learner
from hemlib.learners.training import Shard, train
from hemlib.network import Network

snakemake: Any

with log_to(snakemake.log[0]):
    settings, wildcards = snakemake.params.settings, snakemake.wildcards
    blocks = train(
        stored.load_object(snakemake.input.dataset, Dataset),
        stored.load_object(snakemake.input.network, Network),
        stored.load_object(snakemake.input.selection, Selection),
        learner(wildcards.learner, **settings["learner"]),
        seed=settings["seed"],
        shard=Shard(int(wildcards.shard) - 1, int(wildcards.shards)),
        out_of_bag=settings["out_of_bag"],
    )
    stored.save(snakemake.output.scores, "shard of scores", blocks)
