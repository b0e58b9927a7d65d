"""`hem diff`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from hemlib.errors import InputError


def diff(
    old: Annotated[Path, Argument(help="A results folder, or one experiment's folder in it.")],
    new: Annotated[Path, Argument(help="The same, of the later run.")],
    out: Annotated[Path | None, Option(help="Write every protein, term and metric that is compared here.")] = None,
) -> None:
    """Compare two runs: proteins and terms gained and lost, and how the metrics moved."""
    from hemlib.formats.output import write_records
    from hemlib.report.difference import COLUMNS, compare_results

    if out and out.exists() and (out.parent / "datasets.tsv").exists():
        raise InputError(f"{out} is one of an experiment's tables, and would be lost. Write to another file.")
    difference = compare_results(old, new)
    print(difference.text)
    if out:
        write_records(out, difference.records, COLUMNS)
