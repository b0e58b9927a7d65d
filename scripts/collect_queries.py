"""Number the sequences of one release's unmapped accessions."""

from typing import Any

from hemlib.datasets.mapping import NodeMap
from hemlib.datasets.rescue import number_sequences
from hemlib.formats import stored
from hemlib.formats.fasta import read_fasta, write_numbered
from hemlib.joblog import log_to

snakemake: Any

with log_to(snakemake.log[0]):
    unmapped = stored.load_object(snakemake.input.node_map, NodeMap).unmapped
    records = (record for path in [*snakemake.input.scanned, *snakemake.input.fetched] for record in read_fasta(path))
    write_numbered(snakemake.output.queries, number_sequences(unmapped, records))
