"""Parse the tables that lead to STRING's ids. Where both are given, idmapping goes first."""

from typing import Any

from hemlib.datasets.mapping import with_renamed, with_secondary
from hemlib.formats import stored
from hemlib.formats.identifiers import read_aliases, read_idmapping, read_renamed, read_secondary
from hemlib.joblog import log_to

snakemake: Any

with log_to(snakemake.log[0]):
    files = snakemake.input
    ids = read_aliases(files.aliases) if files.get("aliases") else {}
    ids |= read_idmapping(files.idmapping) if files.get("idmapping") else {}
    if files.get("secondary"):
        ids = with_secondary(ids, read_secondary(files.secondary))
    if files.get("renamed"):
        nodes = stored.load(files.network, "Network", arrays=False)["nodes"]
        ids = with_renamed(ids, read_renamed(files.renamed), nodes)
    stored.save(snakemake.output.ids, "table of ids", {"ids": ids})
