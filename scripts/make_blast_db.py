"""Make a BLAST database of the network's nodes."""

from typing import Any

from hemlib.formats.blast import make_database
from hemlib.joblog import log_to

snakemake: Any

with log_to(snakemake.log[0]):
    make_database(snakemake.input.subjects, snakemake.output.database)
