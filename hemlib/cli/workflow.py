"""`hem run`."""

import os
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
    from hemlib.config.loading import load_config
    from hemlib.config.ownership import refuse_other_owner

    extra = snakemake_arguments()
    if not {"--config", "-C"} & set(extra):
        refuse_other_owner(load_config([config] if config else []), directory)
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(bundle.SNAKEFILE)]
    command += ["--configfile", str(config.absolute())] if config else []
    command += ["--quiet", "rules", "host"] if not {"-n", "--dry-run", "--dryrun", "--verbose"} & set(extra) else []
    command += ["--directory", str(directory), "--cores", str(cores or usable_cores())]
    os.execv(sys.executable, [*command, "--scheduler", "greedy", "--rerun-incomplete", *extra])


def own_arguments() -> list[str]:
    """The command line without what is meant for Snakemake."""
    arguments = sys.argv[1:]
    return arguments[: arguments.index("--")] if arguments[:1] == ["run"] and "--" in arguments else arguments


def snakemake_arguments() -> list[str]:
    return sys.argv[len(own_arguments()) + 2 :]
