"""Fetch the sequences that are still missing from UniProt's REST service."""

from pathlib import Path
from typing import Any

from hemlib.datasets.mapping import NodeMap
from hemlib.formats import stored
from hemlib.formats.download import Downloads
from hemlib.formats.fasta import read_fasta, write_fasta
from hemlib.formats.uniprot import fetch_sequences
from hemlib.joblog import log_to

snakemake: Any

with log_to(snakemake.log[0]):
    settings = snakemake.config["downloads"]
    found = {name for path in snakemake.input.scanned for name, _ in read_fasta(path)}
    missing = stored.load_object(snakemake.input.node_map, NodeMap).unmapped.keys() - found
    downloads = Downloads(Path(settings["cache"]), settings["mirror"])
    write_fasta(snakemake.output.sequences, fetch_sequences(snakemake.params.service, missing, downloads))
