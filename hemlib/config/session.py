"""What happens at the start and the end of a run of the workflow."""

import shutil
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from hemlib.config.loading import load_config
from hemlib.config.model import Config
from hemlib.config.ownership import claim, refuse_other_owner
from hemlib.errors import InputError
from hemlib.formats import blast
from hemlib.formats.files import PathLike
from hemlib.joblog import ERRORS

_PROGRAMS = {"make_blast_db": ("makeblastdb", blast.INSTALL), "blast_queries": ("blastp", blast.INSTALL)}


def open_config(paths: Sequence[PathLike], overrides: Mapping[str, Any]) -> Config:
    with _one_message():
        config = load_config(paths, overrides)
        refuse_other_owner(config)
        return config


def start(config: Config, rules: Collection[str], *, uses_conda: bool) -> None:
    """`rules` are those that have jobs to run."""
    with _one_message():
        for rule, (program, remedy) in _PROGRAMS.items():
            if rule in rules and not uses_conda and not shutil.which(program):
                raise InputError(f"{program} is not on the PATH. {remedy}")
        shutil.rmtree(ERRORS, ignore_errors=True)
        claim(config)


def snakemake_version() -> str:
    return version("snakemake")


def succeed() -> None:
    print(f"The results are in {Path('results').absolute()}", file=sys.stderr)


def fail() -> None:
    """End with what the jobs said, which Snakemake's account of their failure would bury."""
    for message in sorted({file.read_text(encoding="utf-8") for file in Path(ERRORS).glob("*")}):
        print(f"\nError: {message}", file=sys.stderr)


@contextmanager
def _one_message() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        sys.exit(f"Error: {error}")
