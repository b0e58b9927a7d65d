"""Extract a GAF's proteins, terms and evidence codes."""

from typing import Any

from hemlib.formats import stored
from hemlib.formats.gaf import read_gaf
from hemlib.joblog import log_to

snakemake: Any

with log_to(snakemake.log[0]):
    stored.save_object(snakemake.output.annotations, read_gaf(snakemake.input.gaf, snakemake.params.taxon))
