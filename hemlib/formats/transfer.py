"""HTTP with retries, back-off and resumption."""

import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import requests
import urllib3
from requests.adapters import HTTPAdapter

from hemlib import __version__
from hemlib.errors import InputError
from hemlib.progress import bar

RETRIES = 5
BACK_OFF_SECONDS = 1.0  # Doubles with each retry.
_TIMEOUTS = (20, 120)  # To connect, and between bytes.
_REMEDIES = {
    403: "The server refuses this client or address. Use a `mirror`, or fetch the file yourself and give its path.",
    404: "Check the release and the organism in the URL.",
}


class Unreachable(InputError):
    """The server did not answer, as opposed to a refusal."""


@contextmanager
def get(
    url: str, headers: Mapping[str, str] | None = None, *, retries: int | None = None
) -> Iterator[requests.Response]:
    """The response, with its body unread. Redirects are followed, and passing faults retried."""
    policy = urllib3.Retry(
        RETRIES if retries is None else retries,
        backoff_factor=BACK_OFF_SECONDS,
        status_forcelist=(408, 429, 500, 502, 503, 504),
        raise_on_status=False,
    )
    with requests.Session() as session:
        session.headers["User-Agent"] = f"hemlib/{__version__}"  # GO refuses Python's default.
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=policy))
        try:
            with session.get(url, headers=headers, stream=True, timeout=_TIMEOUTS) as response:
                status = response.status_code
                if status >= 400 and status != requests.codes.range_not_satisfiable:
                    raise InputError(f"{url} answers {status} {response.reason}. {_REMEDIES.get(status, 'Try later.')}")
                yield response
        except requests.RequestException as error:
            raise Unreachable(
                f"{url} cannot be reached ({_first_cause(error)}). "
                "On a machine without a network, run the target `download` elsewhere first, or set a `mirror`."
            ) from None


def transfer(url: str, partial: Path) -> str:
    """Complete the file `partial`, and return the server's mark of its version, if it gave one."""
    mark_file, stalls = partial.with_suffix(".version"), 0
    while True:
        mark = mark_file.read_text() if mark_file.exists() else ""
        # Without a mark, only gzip's checksum would show that the two parts are of different versions.
        have = partial.stat().st_size if partial.exists() and (mark or url.endswith(".gz")) else 0
        headers = {"Accept-Encoding": "identity"}
        headers |= {"Range": f"bytes={have}-"} if have else {}
        headers |= {"If-Range": mark} if have and mark else {}
        with get(url, headers) as response:
            if response.status_code == requests.codes.range_not_satisfiable:
                partial.unlink(missing_ok=True)
            elif _receive(response, partial, mark_file, have):
                return mark_file.read_text()
        stalls = 0 if partial.exists() and partial.stat().st_size > have and response.status_code == 206 else stalls + 1
        if stalls > RETRIES:
            raise Unreachable(f"The connection to {url} keeps breaking. Run again to resume the download.")
        time.sleep(BACK_OFF_SECONDS * 2**stalls / 2)


def version_mark(response: requests.Response) -> str:
    etag = response.headers.get("ETag", "")
    return etag if etag.startswith('"') else response.headers.get("Last-Modified", "")  # If-Range takes no weak tag.


def _receive(response: requests.Response, partial: Path, mark_file: Path, have: int) -> bool:
    resumed = response.status_code == requests.codes.partial_content
    start, length = have * resumed, int(response.headers.get("Content-Length", 0))
    name = response.url.partition("?")[0].rpartition("/")[2]
    # A job's log would hide the bar, and the user is waiting for it.
    shown = bar(
        name, initial=start, total=start + length if length else None, unit="B", unit_scale=True, file=sys.__stderr__
    )
    with partial.open("ab" if resumed else "wb") as file, shown:
        if not resumed or not mark_file.exists():
            mark_file.write_text(version_mark(response))
        try:
            for block in response.raw.stream(2**16, decode_content=False):
                shown.update(file.write(block))
        except urllib3.exceptions.HTTPError:
            return False
    return True


def _first_cause(error: BaseException) -> str:
    while deeper := error.__cause__ or error.__context__:
        error = deeper
    return str(error)
