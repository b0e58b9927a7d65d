"""Parse STRING's links into a sparse network."""

from typing import Any

from hemlib.formats import stored
from hemlib.formats.links import read_links
from hemlib.joblog import log_to

snakemake: Any

with log_to(snakemake.log[0]):
    stored.save_object(snakemake.output.network, read_links(snakemake.input.links, **snakemake.params.filters))
