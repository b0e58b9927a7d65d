"""Read GO annotation files: GAF 2.0, 2.1 and 2.2."""

import re
from collections.abc import Iterable
from functools import cache

import numpy as np

from hemlib.annotations import Annotations
from hemlib.errors import InputError
from hemlib.formats.files import PathLike, open_text
from hemlib.formats.identifiers import canonical

_RELEASE_DATE = re.compile(r"!\s*(?:date[- ]generated|generated)(?: by \w+)?:\s*(\d{4})[-/]?(\d\d)[-/]?(\d\d)", re.I)
_NO_PROTEIN = re.compile("complex|rna|pseudogene", re.IGNORECASE)


def read_gaf(path: PathLike) -> Annotations:
    with open_text(path) as lines:
        return parse_gaf(path, lines)


def release_date(line: str) -> str:
    """The date that a header line gives the file, as YYYY-MM-DD, or an empty text."""
    match = _RELEASE_DATE.match(line)
    return "-".join(match.groups()) if match else ""


def parse_gaf(path: PathLike, lines: Iterable[str]) -> Annotations:
    """Every row about a protein or its gene. Complexes and RNAs are counted and left out."""
    proteins: dict[str, int] = {}
    terms: dict[str, int] = {}
    codes: dict[str, int] = {}

    @cache
    def protein(database: str, name: str, kind: str) -> int:
        if _NO_PROTEIN.search(kind):
            return -1
        name = canonical(name) if database.lower().startswith("uniprot") else name.strip()
        return proteins.setdefault(name, len(proteins))

    term = cache(lambda text: terms.setdefault(text.strip(), len(terms)))
    code = cache(lambda text: codes.setdefault(text.strip().upper(), len(codes)))
    negated = cache(lambda text: "NOT" in re.split(r"\s*\|\s*", text.strip().upper()))
    day = cache(lambda text: int(digits) if len(digits := re.sub(r"\D", "", text)) == 8 else 0)
    cells: list[int] = []
    date = ""
    for number, line in enumerate(lines, 1):
        row = line.split("\t")
        if line[0] == "!" or not 15 <= len(row) <= 17 or not (row[1] and row[4] and row[6]):
            if line.lstrip('"').startswith("!") or not line.strip():
                date = date or release_date(line)
                continue
            raise _bad_row(path, number, row)
        cells += (protein(row[0], row[1], row[11]), term(row[4]), code(row[6]), negated(row[3]), day(row[13]))
    table = np.array(cells, dtype=np.int32).reshape(-1, 5)
    kept = table[table[:, 0] >= 0]
    if not len(kept):
        raise InputError(f"{path} annotates no protein. Check that it is a whole GAF file.")
    last = f"{kept[:, 4].max():08}"
    date = date or (f"{last[:4]}-{last[4:6]}-{last[6:]}" if int(last) else "")
    which, what, why, denied, when = np.ascontiguousarray(kept.T)
    left_out = {"complexes and RNAs": len(table) - len(kept)}
    return Annotations(
        list(proteins),
        list(terms),
        list(codes),
        which,
        what,
        why,
        denied > 0,
        when,
        str(path),
        date,
        left_out,
    )


def _bad_row(path: PathLike, number: int, row: list[str]) -> InputError:
    if 15 <= len(row) <= 17:
        return InputError(f"{path}, line {number} lacks its id, GO term or evidence code. Mend or remove it.")
    return InputError(
        f"{path}, line {number} has {len(row)} tab-separated columns, but a GAF has 15 to 17. "
        "Mend the line, or download the file again."
    )
