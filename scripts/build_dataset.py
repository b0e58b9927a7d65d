"""Build one organism's data set for one aspect."""

from typing import Any

from hemlib.annotations import Annotations
from hemlib.datasets.building import Builder, as_releases, check_network_date
from hemlib.datasets.mapping import NodeMap
from hemlib.formats import stored
from hemlib.formats.obo import load_ontology
from hemlib.joblog import log_to
from hemlib.protocol import PROTOCOLS
from hemlib.seeds import seed_from

snakemake: Any

with log_to(snakemake.log[0]):
    settings, aspect = snakemake.params.settings, snakemake.wildcards.aspect
    protocol = PROTOCOLS[settings["protocol"]]
    releases = as_releases(
        [stored.load_object(path, Annotations) for path in snakemake.input.annotations],
        [stored.load_object(path, NodeMap) for path in snakemake.input.node_maps],
        settings["evidence"],
        protocol,
    )
    nodes = stored.load(snakemake.input.network, "Network", arrays=False)["nodes"]
    builder = Builder(load_ontology(snakemake.input.ontology), nodes, protocol, settings["min_proteins"])
    if len(releases) == 1:
        dataset = builder.cross_validation(releases[0], aspect, settings["folds"], seed_from(settings["seed"], aspect))
    else:
        check_network_date(snakemake.params.network_date, releases[0].annotations)
        dataset = builder.time_lapse(releases[0], releases[1], aspect)
    stored.save_object(snakemake.output.dataset, dataset)
