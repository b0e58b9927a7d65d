"""Number the sequences of the network's nodes."""

from typing import Any

from hemlib.datasets.rescue import node_sequences
from hemlib.formats import stored
from hemlib.formats.fasta import read_fasta, write_numbered
from hemlib.joblog import log_to

snakemake: Any

with log_to(snakemake.log[0]):
    nodes = stored.load(snakemake.input.network, "Network", arrays=False)["nodes"]
    fasta = snakemake.input.fasta
    write_numbered(snakemake.output.subjects, node_sequences(nodes, read_fasta(fasta), fasta))
