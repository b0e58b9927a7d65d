"""A cache of checked downloads, shared between runs.

Each URL has a folder, with a subfolder for each version, so that a finished run keeps the one it used.
"""

import fcntl
import hashlib
import json
import os
import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from hemlib.errors import InputError
from hemlib.formats import transfer
from hemlib.formats.files import PathLike, open_bytes, open_text, sha256, write_text

FRESH_SECONDS = 24 * 3600  # After this, the server is asked whether the file has changed.
MAX_DAYS_OFF = 14
_RECORD = "source.json"
_TAXON_INDEX = "/proteome2taxid"


@dataclass(frozen=True)
class Downloads:
    cache: Path
    mirror: str = ""

    def fetch(self, urls: Sequence[str], *, release_date: str = "", taxon: int | None = None) -> Path:
        """The cached file of the first URL that has it. With a `taxon`, GOA's index leads to its file."""
        failures = []
        for url in urls:
            try:
                if taxon and url.endswith(_TAXON_INDEX):
                    url = urljoin(url, _file_of_taxon(self.fetch([url]), taxon, url))
                return self._fetch(self.mirrored(url), release_date)
            except InputError as error:
                failures.append(str(error))
        raise InputError("\n".join(dict.fromkeys(failures)))

    def mirrored(self, url: str) -> str:
        parts = urlsplit(url)
        rest = url.removeprefix(f"{parts.scheme}://{parts.netloc}")
        return self.mirror.rstrip("/").replace("{host}", parts.netloc) + rest if self.mirror else url

    def folder_of(self, url: str) -> Path:
        return self.cache / hashlib.sha256(url.encode()).hexdigest()[:20]

    def _fetch(self, url: str, release_date: str) -> Path:
        folder = self.folder_of(url)
        with _locked(folder):
            records = sorted(folder.glob(f"*/{_RECORD}"), key=lambda record: record.stat().st_mtime)
            if records and (file := records[-1].with_name(file_name(url))).exists() and _is_current(url, records[-1]):
                _check_date(file, url, release_date)
                return file
            partial = folder / "download.part"
            try:
                version = transfer.transfer(url, partial)
                _check_content(partial, url)
                _check_date(partial, url, release_date)
            except InputError as error:
                if not isinstance(error, transfer.Unreachable):  # Else the next run resumes.
                    _remove_parts(folder)
                raise
            digest = sha256(partial)
            file = folder / digest[:16] / file_name(url)
            file.parent.mkdir(exist_ok=True)
            if not file.exists():  # A new time stamp would make other runs start again.
                partial.replace(file)
            record = {"url": url, "fetched": date.today().isoformat(), "sha256": digest, "version": version}
            write_text(file.with_name(_RECORD), json.dumps(record))
            _remove_parts(folder)
            return file


def file_name(url: str) -> str:
    return re.sub(r"[^\w.+-]", "_", urlsplit(url).path.rpartition("/")[2])[-120:].lstrip(".") or "download"


def record_of(path: PathLike) -> dict[str, str]:
    """The URL, date and SHA-256 of a file in the cache, or of a link to one."""
    return dict(json.loads(Path(path).resolve().with_name(_RECORD).read_text()))


def _is_current(url: str, record: Path) -> bool:
    if time.time() - record.stat().st_mtime < FRESH_SECONDS:
        return True
    version = json.loads(record.read_text())["version"]
    condition = {"If-None-Match" if version.startswith('"') else "If-Modified-Since": version} if version else {}
    try:
        with transfer.get(url, {"Accept-Encoding": "identity", **condition}, retries=1) as response:
            unchanged = response.status_code == 304 or bool(version) and transfer.version_mark(response) == version
    except InputError as error:
        print(f"Using the cached copy, since {error}", file=sys.stderr)
        return True
    if unchanged:
        record.touch()
    return unchanged


def _check_content(file: Path, url: str) -> None:
    with open_bytes(file, name=url) as stream:
        if not stream.read(1):
            raise InputError(f"{url} is empty. Check the URL.")
        while stream.read(2**22):  # Reading a compressed file to its end checks it.
            pass
    with file.open("rb") as raw:
        start = raw.read(80)
    if url.endswith(".gz") and not start.startswith(b"\x1f\x8b"):
        raise InputError(f"{url} is not a gzip file: it starts with {start.decode(errors='replace')!r}. Check the URL.")


def _check_date(file: Path, url: str, expected: str) -> None:
    if not expected:
        return
    from hemlib.formats.gaf import file_date

    found = file_date(file)
    days = (date.fromisoformat(found) - date.fromisoformat(expected)).days
    if abs(days) > MAX_DAYS_OFF:
        numbered = re.search(r"\.(\d+)\.gz$", url)
        neighbour = f", such as number {int(numbered[1]) + (-1 if days > 0 else 1)}" if numbered else ""
        raise InputError(
            f"{url} is dated {found}, not {expected}. Give another release{neighbour}, or mend its `date`."
        )


def _file_of_taxon(index: Path, taxon: int, url: str) -> str:
    with open_text(index) as lines:
        for row in (line.strip().split("\t") for line in lines):
            if row[1:2] == [str(taxon)]:
                return row[-1]
    raise InputError(f"{url} lists no GAF for the taxon {taxon}. A strain may have one: look it up there.")


def _remove_parts(folder: Path) -> None:
    for part in folder.glob("download.*"):
        part.unlink()


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """One process at a time works in `folder`, which goes if it is left empty."""
    lock = folder / "lock"
    while True:
        folder.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError):  # The last holder may remove the lock at any point here.
            file = lock.open("w")
            fcntl.flock(file, fcntl.LOCK_EX)
            if lock.stat().st_ino == os.fstat(file.fileno()).st_ino:
                break
    try:
        yield
    finally:
        lock.unlink()
        file.close()
        with suppress(OSError):
            folder.rmdir()
