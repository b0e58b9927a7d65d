"""Take the unmapped accessions' sequences out of a UniProt FASTA file."""

from typing import Any

from hemlib.datasets.mapping import NodeMap
from hemlib.formats import stored
from hemlib.formats.fasta import scan_uniprot, write_fasta
from hemlib.joblog import log_to

snakemake: Any

with log_to(snakemake.log[0]):
    unmapped = {name for path in snakemake.input.node_maps for name in stored.load_object(path, NodeMap).unmapped}
    write_fasta(snakemake.output.sequences, scan_uniprot(snakemake.input.fasta, unmapped).items())
