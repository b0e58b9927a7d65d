"""Search the nodes for the unmapped accessions' sequences, with blastp."""

from typing import Any

from hemlib.formats.blast import search, write_hits
from hemlib.joblog import log_to
from hemlib.protocol import PROTOCOLS

snakemake: Any

with log_to(snakemake.log[0]):
    careful = PROTOCOLS[snakemake.params.selection["protocol"]].careful_rescue
    hits = search(snakemake.input.queries, snakemake.input.database, for_identity=careful, threads=snakemake.threads)
    write_hits(snakemake.output.hits, hits)
