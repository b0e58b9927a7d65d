"""The report's figures."""

import io
import textwrap
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

METRIC_TITLES = {"auroc": "AUROC", "auprc": "AUPRC", "fmax": "Fmax"}
_STYLE: Any = {"text.parse_math": False, "font.size": 9, "axes.linewidth": 0}
_INCHES_PER_CELL = (0.72, 0.26)


def gain_heatmap(comparisons: pd.DataFrame) -> bytes:
    """A PNG of one organism's gains: corrections down, aspects and learners across, a panel for each metric."""
    corrections = list(comparisons["correction"].unique())
    columns = list(dict.fromkeys(zip(comparisons["aspect"], comparisons["learner"], strict=True)))
    limit = max(1.0, 100 * comparisons["gain"].abs().max())
    stacked = len(columns) > 5
    width, height = len(columns) * _INCHES_PER_CELL[0], len(corrections) * _INCHES_PER_CELL[1] + 0.8
    with matplotlib.rc_context(_STYLE):
        size = (width + 2.3, 3 * height) if stacked else (3 * width + 2.6, max(height, 1.7))
        figure = Figure(figsize=size, layout="constrained")
        panels = figure.subplots(*((3, 1) if stacked else (1, 3)), sharey=True)
        for panel, (metric, title) in zip(panels, METRIC_TITLES.items(), strict=True):
            gains = np.full((len(corrections), len(columns)), np.nan)
            for cell in comparisons[comparisons["metric"] == metric].itertuples():
                row, column = corrections.index(cell.correction), columns.index((cell.aspect, cell.learner))
                gains[row, column] = percent = 100 * cell.gain
                colour = "white" if abs(percent) > 0.6 * limit else "black"
                label = f"{percent:+z.1f}{cell.stars}"
                panel.text(column, row, label, ha="center", va="center", color=colour, size=8, in_layout=False)
            image = panel.imshow(gains, cmap="RdBu", vmin=-limit, vmax=limit, aspect="auto")
            panel.set_xticks(range(len(columns)), [_label(*column) for column in columns])
            panel.set_yticks(range(len(corrections)), corrections)
            panel.tick_params(length=0)
            panel.set_title(title)
        figure.colorbar(image, ax=panels, label="gain (%)", aspect=8 * size[1], fraction=0.05)
        png = io.BytesIO()
        figure.savefig(png, dpi=144, metadata={"Software": None})
    return png.getvalue()


def _label(aspect: str, learner: str) -> str:
    """A user's own learner goes by its class, wrapped to the width of a cell."""
    return "\n".join([aspect, *textwrap.wrap(learner.rpartition(".")[2], 9)])
