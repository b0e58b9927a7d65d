"""Read and write protein sequences."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

import numpy as np

from hemlib.arrays import Indices
from hemlib.errors import InputError
from hemlib.formats.files import PathLike, open_bytes, open_text, write_text
from hemlib.progress import bar

MAX_RECORD_BYTES = 2**26  # Titin has 36,000 residues.
_BLOCK_BYTES = 2**20
_ID_BYTES = 10  # The longest UniProt accession.
_HEADER = re.compile(rb"\n>(?:(?:sp|tr)\||UniProtKB:)?([^|\s]*)")
_NO_RESIDUE = re.compile(r"[^A-Z]+")


def read_fasta(path: PathLike) -> Iterator[tuple[str, str]]:
    """Each record's id, which is the first word of its header, and its sequence."""
    from Bio.SeqIO.FastaIO import SimpleFastaParser

    with open_text(path) as stream:
        lines = (line for line in stream if line.strip())
        first = list(islice(lines, 1))
        _require_header(path, first[0] if first else ">")  # No record at all is what "nothing to rescue" looks like.
        for header, sequence in SimpleFastaParser(chain(first, lines)):
            yield "".join(header.split()[:1]), _residues(sequence)


def write_fasta(path: PathLike, records: Iterable[tuple[str, str]]) -> None:
    write_text(path, "".join(f">{name}\n{sequence}\n" for name, sequence in records))


def write_numbered(path: PathLike, records: Iterable[tuple[int, str]]) -> None:
    """Serial ids suit BLAST, which refuses long ones and takes a bare number for a GenInfo id."""
    write_fasta(path, ((f"s{number}", sequence) for number, sequence in records))


def read_numbered(path: PathLike) -> list[tuple[int, str]]:
    return [(int(name[1:]), sequence) for name, sequence in read_fasta(path)]


def scan_uniprot(path: PathLike, accessions: Collection[str]) -> dict[str, str]:
    """The sequences of these accessions, from a FASTA file as large as TrEMBL, in constant memory."""
    wanted, found = {accession.encode() for accession in accessions}, {}
    fingerprints = np.sort(_fingerprints(b"".join(name.ljust(_ID_BYTES)[:_ID_BYTES] for name in wanted), len(wanted)))
    with bar(f"Scanning {path}", unit="B", unit_scale=True) as scanned:
        for block in _whole_records(path) if wanted else ():
            scanned.update(len(block))
            for start in _starts_of(block, fingerprints):
                header = _HEADER.match(block, start - 1)
                if header and header[1] in wanted:
                    end = block.find(b"\n>", header.end())
                    _, _, sequence = block[header.end() : end if end > 0 else None].partition(b"\n")
                    found[header[1].decode()] = _residues(sequence.decode(errors="replace"))
                    wanted.remove(header[1])
    return found


def _starts_of(block: bytes, fingerprints: Indices) -> list[int]:
    """Where the headers start that may be wanted. Matching each one would take a third as long as unpacking."""
    text = np.frombuffer(block, dtype=np.uint8)
    starts = np.flatnonzero(text == ord(">"))
    headers = text.take(starts[:, None] + np.arange(len(">tr|") + _ID_BYTES), mode="clip")
    keys = _fingerprints(headers[:, len(">tr|") :].tobytes(), len(starts))
    is_known = fingerprints.take(np.searchsorted(fingerprints, keys), mode="clip") == keys
    is_uniprot = (headers[:, 3] == ord("|")) & (starts + headers.shape[1] < len(block))
    return starts[is_known | ~is_uniprot].tolist()


def _fingerprints(fields: bytes, count: int) -> Indices:
    """A number for the id that starts each field of _ID_BYTES."""
    letters = np.frombuffer(fields, dtype=np.uint8).reshape(count, _ID_BYTES)
    in_id = np.logical_and.accumulate((letters > ord(" ")) & (letters != ord("|")), axis=1)
    return (letters * in_id) @ 61 ** np.arange(_ID_BYTES)


def _whole_records(path: PathLike) -> Iterator[bytes]:
    """Blocks in which every header follows a line feed."""
    with open_bytes(path) as stream:
        rest = b"\n" + stream.read(_BLOCK_BYTES).removeprefix(b"\xef\xbb\xbf").lstrip()
        _require_header(path, rest[1:80].decode(errors="replace"))
        while block := stream.read(_BLOCK_BYTES):
            cut = block.rfind(b"\n>")
            if cut < 0 and len(rest) > MAX_RECORD_BYTES:
                raise InputError(f"{path} has a record of over {MAX_RECORD_BYTES >> 20} MiB, which is no protein.")
            if cut < 0:
                rest += block
            else:
                yield rest + memoryview(block)[:cut]
                rest = block[cut:]
        yield rest


def _require_header(path: PathLike, start: str) -> None:
    if not start.startswith(">"):
        raise InputError(f"{path} is not FASTA: it starts with {start[:30].strip()!r}, and not with '>'.")


def _residues(sequence: str) -> str:
    return _NO_RESIDUE.sub("", sequence.upper())
