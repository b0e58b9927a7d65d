"""Write the test proteins' scores as a table of proteins × terms."""

from typing import Any

from hemlib.dataset import Dataset
from hemlib.experiment import FlatScores
from hemlib.formats import stored
from hemlib.formats.scores import write_wide
from hemlib.joblog import log_to
from hemlib.outcome import Outcome
from hemlib.scores import Wide

snakemake: Any

with log_to(snakemake.log[0]):
    dataset = stored.load_object(snakemake.input.dataset, Dataset)
    shards = [stored.lazy_arrays(path, "shard of scores") for path in snakemake.input.scores]
    parameters = stored.load_object(snakemake.input.outcome, Outcome).parameters
    scores = FlatScores(dataset, shards, snakemake.params.normalise).corrected(
        snakemake.wildcards.correction, parameters
    )
    write_wide(snakemake.output.scores, Wide([dataset.proteins[row] for row in dataset.scored], dataset.terms, scores))
