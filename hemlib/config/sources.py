"""Turn a config's paths and URLs into files that the rules can ask for."""

import re
from datetime import date
from pathlib import Path
from typing import Any

from hemlib.config.model import DOWNLOADS, SYNTHETIC, Source
from hemlib.errors import InputError, suggest
from hemlib.formats.download import file_name
from hemlib.seeds import seed_from

_GENERATED = "synthetic:"


def find_source(given: str | dict[str, Any], place: str, folder: Path, release: str = "") -> Source:
    """One URL under two `release` names is two downloads, since a "current" file changes."""
    details: dict[str, Any] = given if isinstance(given, dict) else {"url": given}
    urls = [details["url"]] if isinstance(details["url"], str) else details["url"]
    taxon, day = details.get("taxon"), iso_date(details.get("date", ""))
    if urls[0].startswith(_GENERATED):
        return Source(place, f"{SYNTHETIC}/{urls[0].removeprefix(_GENERATED)}")
    if not re.match(r"\w+://", urls[0]):
        if day or len(urls) > 1:
            raise InputError("a `date`, and several places to try, are for URLs only.")
        return Source(place, str(_existing((folder / Path(urls[0]).expanduser()).resolve())), taxon=taxon)
    for url in urls:
        if not re.match("https?://[^/]", url):
            raise InputError(
                f"{url} does not start with https://. EBI and UniProt serve their FTP folders that way too."
            )
    try:
        day = day and date.fromisoformat(day).isoformat()
    except ValueError:
        raise InputError(f"{day} is no date. Write it as YYYY-MM-DD.") from None
    path = f"{DOWNLOADS}/{seed_from(release, day, taxon, *urls):08x}/{file_name(urls[0])}"
    return Source(place, path, tuple(urls), day, taxon)


def iso_date(text: str) -> str:
    return "-".join(part.zfill(2) for part in re.findall(r"\d+", text))


def _existing(path: Path) -> Path:
    if not path.is_file():
        hint = suggest(path.name, [file.name for file in path.parent.iterdir()] if path.parent.is_dir() else [])
        raise InputError(
            f"there is no file {path}. {hint if hint.startswith('Did') else 'A path is relative to the config file.'}"
        )
    if re.search(r"[{}]|<\w+>", str(path)):
        raise InputError(f"Snakemake cannot take the brackets in {path}. Rename it.")
    return path
