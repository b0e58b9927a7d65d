"""The scan of a generated 2 GB FASTA file, beside merely unpacking it: python benchmarks/scan.py FOLDER"""

import random
import resource
import sys
import time
from pathlib import Path

from hemlib.formats.fasta import scan_uniprot
from hemlib.formats.files import create, open_bytes

path, random = Path(sys.argv[1]) / "generated.fasta.gz", random.Random(0)
to_residues = bytes(b"ACDEFGHIKLMNPQRSTVWY"[byte % 20] for byte in range(256))
RECORDS = 4_300_000


def record(number):
    residues = random.randbytes(random.randrange(50, 650)).translate(to_residues)
    header = b">tr|A0A%07d|A0A%07d_9BACT Uncharacterized protein OS=Some bacterium OX=%d GN=G%d PE=4 SV=1"
    lines = [residues[start : start + 60] for start in range(0, len(residues), 60)]
    return b"\n".join([header % (number, number, number // 4000, number % 4000), *lines, b""])


def unpack():
    with open_bytes(path) as stream:
        return sum(map(len, iter(lambda: stream.read(2**20), b"")))


def timed(name, work):
    start = time.perf_counter()
    result = work()
    print(f"{name}: {time.perf_counter() - start:.1f} s, {result}", flush=True)


if not path.exists():
    with create(path) as stream:
        for first in range(0, RECORDS, 1000):
            stream.write(b"".join(map(record, range(first, first + 1000))))
wanted = {f"A0A{number:07}" for number in random.sample(range(RECORDS), 5000)} | {"absent"}
timed("unpacking with ISA-L", lambda: f"{unpack():,} bytes")
timed("the scan", lambda: f"{len(scan_uniprot(path, wanted))} found")
print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
