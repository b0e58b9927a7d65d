"""Parse an OBO file."""

from typing import Any

from hemlib.formats.obo import read_ontology, save_ontology
from hemlib.joblog import log_to

snakemake: Any

with log_to(snakemake.log[0]):
    save_ontology(snakemake.output.ontology, read_ontology(snakemake.input.obo))
