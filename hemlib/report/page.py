"""The report: one HTML file that needs no other."""

import base64
from collections.abc import Mapping
from typing import Any

import jinja2
import pandas as pd

from hemlib import __version__
from hemlib.report.figures import gain_heatmap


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
