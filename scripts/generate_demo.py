"""Write the demo's synthetic input files."""

from pathlib import Path
from typing import Any

from hemlib.datasets.demo import synthetic_files
from hemlib.formats.files import write_text
from hemlib.joblog import log_to

snakemake: Any

with log_to(snakemake.log[0]):
    files = synthetic_files()
    for path in snakemake.output:
        write_text(path, files[Path(path).name])
