"""Read the tables of a finished experiment."""

import pandas as pd

from hemlib.formats.files import PathLike, open_text
from hemlib.formats.tables import plain

_TEXT = {"organism", "release", "date", "network", "network_date", "rescue", "stars", "protein", "term", "name"}


def read_result(path: PathLike) -> pd.DataFrame:
    with open_text(path) as stream:
        header = stream.readline().rstrip("\n").split("\t")
        converters = dict.fromkeys(_TEXT.intersection(header), plain)
        undefined = {name: ["NA"] for name in header if name not in _TEXT}
        return pd.read_csv(
            stream, sep="\t", names=header, converters=converters, keep_default_na=False, na_values=undefined
        )
