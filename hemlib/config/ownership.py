"""A results folder belongs to one config file, so that two analyses cannot mix."""

import json
import os
from pathlib import Path

from hemlib.config.model import Config
from hemlib.errors import InputError
from hemlib.formats.files import write_text

_OWNER = Path("results/.owner.json")


def refuse_other_owner(config: Config, folder: Path = Path()) -> None:
    if (folder / _OWNER).exists():
        owner = json.loads((folder / _OWNER).read_text())
        # The relative path survives a move of the whole project.
        if config.path.resolve() not in (Path(owner["absolute"]), (folder / owner["relative"]).resolve()):
            raise InputError(
                f"{(folder / 'results').absolute()} holds the results of {owner['absolute']}, not of {config.path}. "
                "Give this config a folder of its own with --directory."
            )


def claim(config: Config) -> None:
    if not config.is_demo:
        path = config.path.resolve()
        write_text(_OWNER, json.dumps({"absolute": str(path), "relative": os.path.relpath(path)}))
