"""The report: one HTML file that needs no other."""

import base64
from collections.abc import Mapping
from typing import Any

import jinja2
import pandas as pd

from hemlib import __version__
from hemlib.formats.files import PathLike
from hemlib.formats.tables import plain
from hemlib.report.figures import gain_heatmap

_TEXT_COLUMNS = ("organism", "release", "date", "network", "network_date", "rescue", "stars")


def read_result(path: PathLike) -> pd.DataFrame:
    converters = dict.fromkeys(_TEXT_COLUMNS, plain)
    numbers = [name for name in pd.read_csv(path, sep="\t", nrows=0) if name not in converters]
    return pd.read_csv(
        path, sep="\t", converters=converters, keep_default_na=False, na_values=dict.fromkeys(numbers, ["NA"])
    )


def render(experiments: Mapping[str, Mapping[str, Any]], *, synthetic: bool) -> str:
    """Each experiment has its settings, and its tables as DataFrames: mapping, datasets, metrics, comparisons."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("hemlib.report", "."), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.filters |= {
        "count": lambda value: "–" if pd.isna(value) else f"{int(value):,}",
        "metric": lambda value: "–" if pd.isna(value) else f"{value:.3f}",
        "heatmap": lambda rows: base64.b64encode(gain_heatmap(rows)).decode(),
    }
    template = environment.get_template("page.html")
    return template.render(experiments=experiments, synthetic=synthetic, version=__version__)
