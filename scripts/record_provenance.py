"""Record the inputs, the config and the versions of the tools beside the results."""

from typing import Any

from hemlib.formats import blast
from hemlib.formats.files import write_text
from hemlib.formats.output import write_records
from hemlib.joblog import log_to
from hemlib.report.provenance import INPUT_COLUMNS, describe_input, tool_versions

snakemake: Any

with log_to(snakemake.log[0]):
    inputs = [describe_input(entry) for entry in snakemake.params.sources]
    write_records(snakemake.output.inputs, inputs, INPUT_COLUMNS)
    tools = {"snakemake": snakemake.params.snakemake}
    for database in snakemake.input.blast:
        tools["blast"] = blast.version_of(database)
    write_records(snakemake.output.versions, tool_versions(tools))
    write_text(snakemake.output.config, snakemake.params.config)
