import gzip
import hashlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import gaf_row
from server import REST

from hemlib import InputError
from hemlib.formats import download, transfer
from hemlib.formats.download import Downloads, record_of
from hemlib.formats.uniprot import fetch_sequences

URL, PATH = "https://example.org/goa/goa_human.gaf.175.gz", "/goa/goa_human.gaf.175.gz"
ROWS = "\n".join(gaf_row(f"P{number}", "GO:1") for number in np.random.default_rng(0).integers(10**9, size=20_000))
GAF = gzip.compress(f"!gaf-version: 2.1\n!Generated: 2017-12-18 10:00\n{ROWS}".encode())


@pytest.fixture
def downloads(server, tmp_path, monkeypatch):
    monkeypatch.setattr(transfer, "BACK_OFF_SECONDS", 0)
    server.files[PATH] = GAF
    return Downloads(tmp_path / "cache", server.url)


def test_a_file_is_fetched_once_and_recorded(downloads, server):
    with ThreadPoolExecutor(4) as pool:
        (file,) = set(pool.map(lambda _: downloads.fetch([URL], release_date="2017-12-20"), range(4)))
    assert (file.read_bytes(), len(server.requests)) == (GAF, 1)
    assert (record_of(file)["url"], record_of(file)["sha256"]) == (server.url + PATH, hashlib.sha256(GAF).hexdigest())


def test_redirects_busy_servers_and_other_hosts(downloads, server):
    server.files["/purl.gz"], server.faults[PATH] = PATH, [503, 429]
    assert downloads.fetch(["https://example.org/gone.gz", "https://example.org/purl.gz"]).read_bytes() == GAF


def test_a_mirror_may_keep_the_host_in_its_paths(tmp_path):
    assert Downloads(tmp_path, "http://mirror/{host}/").mirrored(URL) == f"http://mirror/example.org{PATH}"


def test_a_cut_connection_resumes(downloads, server):
    server.faults[PATH] = ["cut", "cut"]
    assert downloads.fetch([URL]).read_bytes() == GAF
    half = len(GAF) // 2
    assert [wanted for _, wanted in server.requests] == [
        None,
        f"bytes={half}-",
        f"bytes={half + (len(GAF) - half) // 2}-",
    ]


@pytest.mark.parametrize("changed", [False, True])
def test_the_next_run_resumes_unless_the_file_has_changed(downloads, server, monkeypatch, changed):
    monkeypatch.setattr(transfer, "RETRIES", 0)
    server.faults[PATH] = ["cut"]
    with pytest.raises(InputError, match="Run again to resume"):
        downloads.fetch([URL])
    server.files[PATH] = gzip.compress(ROWS[::-1].encode()) if changed else GAF
    assert downloads.fetch([URL]).read_bytes() == server.files[PATH]
    assert server.requests[-1] == (PATH, f"bytes={len(GAF) // 2}-")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (403, "answers 403.*mirror"),
        (404, "answers 404.*Check the release"),
        (500, "answers 500"),
        (b"<!DOCTYPE html><title>Sign in</title>", "is a web page"),
        (b"Access denied", "not a gzip file"),
        (b"", "is empty"),
        (GAF[:-100], "cut short"),
        (gzip.compress(b"!Generated: 2018-01-29\n"), "dated 2018-01-29, not 2017-12-20.*number 174"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_answer_is_named_and_never_kept(downloads, server, answer, message):
    server.faults[PATH], server.files[PATH] = ([answer] * 9, GAF) if isinstance(answer, int) else ([], answer)
    with pytest.raises(InputError, match=f"175.gz.*{message}"):
        downloads.fetch([URL], release_date="2017-12-20")
    assert list(downloads.cache.iterdir()) == []


def test_an_old_copy_is_checked_against_the_server(downloads, server, monkeypatch):
    first = downloads.fetch([URL])
    monkeypatch.setattr(download, "FRESH_SECONDS", 0)
    assert downloads.fetch([URL]) == first
    server.files[PATH] = gzip.compress(b"newer")
    second = downloads.fetch([URL])
    assert (first.read_bytes(), second.read_bytes()) == (GAF, server.files[PATH])
    server.faults[PATH] = [503] * 9
    assert downloads.fetch([URL]) == second


def test_goas_index_leads_to_any_taxon(downloads, server):
    server.files["/goa/proteome2taxid"] = b"Other\t370\tno.goa\nSome plant\t3702\tgoa_human.gaf.175.gz\n"
    assert downloads.fetch(["https://example.org/goa/proteome2taxid"], taxon=3702).read_bytes() == GAF
    with pytest.raises(InputError, match="no GAF for the taxon 37\\."):
        downloads.fetch(["https://example.org/goa/proteome2taxid"], taxon=37)


def test_sequences_come_in_batches_and_pages(downloads, server):
    accessions = [f"A0A000B{number:03}" for number in range(990)]
    server.sequences = dict.fromkeys(accessions[::9], "MKV")
    server.faults[REST] = [429]
    for _ in range(2):
        assert (
            dict(fetch_sequences(f"https://rest.uniprot.org{REST}", [*accessions, "S000001"], downloads))
            == server.sequences
        )
    assert len(server.requests) == 1 + 3 + 3  # The refusal, and three pages for each batch, once.
