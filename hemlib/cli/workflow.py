"""`hem run`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from hemlib import bundle
from hemlib.parallel import usable_cores


def run(
    config: Annotated[Path | None, Argument(help="A config file. Default: the demo, on synthetic data.")] = None,
    directory: Annotated[Path, Option("--directory", "-d", help="The folder that gets results/.")] = Path(),
    cores: Annotated[int | None, Option("--cores", "-c", min=1, help="Default: all of them.")] = None,
) -> None:
    """Run the workflow. What follows -- goes to Snakemake: a target, --dry-run, ..."""
    from snakemake.cli import main as snakemake
    from snakemake.logging import logger

    from hemlib.cli.console import Console
    from hemlib.config.loading import load_config

    extra = snakemake_arguments()
    if not {"--config", "-C"} & set(extra):
        load_config([config] if config else [])  # Snakemake would meet bad YAML first, and say less.
    if not {"-n", "--dry-run", "--dryrun", "--verbose"} & set(extra):
        logger.addFilter(Console())
    options = ["--configfile", str(config.absolute())] if config else []
    options += ["--snakefile", str(bundle.SNAKEFILE), "--directory", str(directory)]
    options += ["--cores", str(cores or usable_cores()), "--scheduler", "greedy", "--rerun-incomplete"]
    snakemake([*options, *extra])


def own_arguments() -> list[str]:
    """The command line without what is meant for Snakemake."""
    arguments = sys.argv[1:]
    return arguments[: arguments.index("--")] if arguments[:1] == ["run"] and "--" in arguments else arguments


def snakemake_arguments() -> list[str]:
    return sys.argv[len(own_arguments()) + 2 :]
