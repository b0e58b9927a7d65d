"""Parse the tables that lead to STRING's ids. Where both are given, idmapping goes first."""

from typing import Any

from hemlib.formats import stored
from hemlib.formats.identifiers import read_aliases, read_idmapping
from hemlib.joblog import log_to

snakemake: Any

with log_to(snakemake.log[0]):
    files = snakemake.input
    ids = read_aliases(files.aliases) if files.get("aliases") else {}
    ids |= read_idmapping(files.idmapping) if files.get("idmapping") else {}
    stored.save(snakemake.output.ids, "table of ids", {"ids": ids})
