"""Write the report."""

from typing import Any

from hemlib.formats.files import write_text
from hemlib.joblog import log_to
from hemlib.report.page import render
from hemlib.report.results import read_result

snakemake: Any

with log_to(snakemake.log[0]):
    experiments = {
        name: settings | {table: read_result(paths[index]) for table, paths in snakemake.input.items()}
        for index, (name, settings) in enumerate(snakemake.params.experiments.items())
    }
    write_text(snakemake.output.report, render(experiments, synthetic=snakemake.params.synthetic))
