"""Choose a release's rows by their evidence, and map their accessions to nodes."""

from typing import Any

from hemlib.annotations import Annotations
from hemlib.datasets.mapping import map_accessions
from hemlib.formats import stored
from hemlib.joblog import log_to
from hemlib.protocol import PROTOCOLS

snakemake: Any

with log_to(snakemake.log[0]):
    selection = snakemake.params.selection
    protocol = PROTOCOLS[selection["protocol"]]
    annotations = stored.load_object(snakemake.input.annotations, Annotations)
    annotations = annotations.select(selection["evidence"], drop_negated=protocol.drop_negated)
    ids = stored.load(snakemake.input.ids, "table of ids")["ids"]
    nodes = stored.load(snakemake.input.network, "Network", arrays=False)["nodes"]
    node_map = map_accessions(annotations, ids, nodes, to_all_ids=protocol.map_to_all_ids)
    stored.save_object(snakemake.output.node_map, node_map)
