"""Download a file into the shared cache, unless it is there, and link to it."""

from pathlib import Path
from typing import Any

from hemlib.formats.download import Downloads
from hemlib.joblog import log_to

snakemake: Any

with log_to(snakemake.log[0]):
    settings = snakemake.config["downloads"]
    file = Downloads(Path(settings["cache"]), settings["mirror"]).fetch(**snakemake.params.source)
    Path(snakemake.output.file).symlink_to(file)
