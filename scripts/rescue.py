"""Map the accessions whose sequence has found its node."""

from typing import Any

from hemlib.datasets.mapping import NodeMap
from hemlib.datasets.rescue import rescue
from hemlib.formats import stored
from hemlib.formats.blast import read_hits
from hemlib.formats.fasta import read_numbered
from hemlib.joblog import log_to
from hemlib.protocol import PROTOCOLS

snakemake: Any

with log_to(snakemake.log[0]):
    before = stored.load_object(snakemake.input.node_map, NodeMap)
    searched = [query for query, _ in read_numbered(snakemake.input.queries)]
    careful = PROTOCOLS[snakemake.params.selection["protocol"]].careful_rescue
    after = rescue(before, searched, read_hits(snakemake.input.hits), careful=careful)
    stored.save_object(snakemake.output.node_map, after)
