"""Find the nodes whose whole sequence is that of an unmapped accession."""

from typing import Any

from hemlib.datasets.rescue import exact_hits
from hemlib.formats.blast import write_hits
from hemlib.formats.fasta import read_numbered
from hemlib.joblog import log_to

snakemake: Any

with log_to(snakemake.log[0]):
    write_hits(
        snakemake.output.hits,
        exact_hits(read_numbered(snakemake.input.queries), read_numbered(snakemake.input.subjects)),
    )
