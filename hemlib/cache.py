"""Where hemlib keeps what it can make again: compiled kernels, parsed ontologies, downloads."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder(kind: str) -> Path:
    return Path(os.environ.get("HEMLIB_CACHE") or user_cache_path("hemlib")).absolute() / kind
