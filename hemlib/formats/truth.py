"""What scores are judged against: true annotations, and a number for each term."""

import io
import re
from collections.abc import Callable, Collection

import numpy as np

from hemlib.errors import InputError
from hemlib.formats.files import PathLike, read_bytes
from hemlib.formats.gaf import parse_gaf
from hemlib.formats.layout import is_number
from hemlib.formats.scores import refuse_repeats, scores_in
from hemlib.formats.tables import PROTEIN_NAMES, TERM_NAMES, Table, parse_table
from hemlib.scores import Long, Wide

_GAF = re.compile(rb"^(\xef\xbb\xbf)?!gaf-version|^([^\t\n]*\t){4}\w+:\d+\t[^\t\n]*\t[A-Za-z]{2,3}\t", re.M)


def read_truth(path: PathLike, is_term: Callable[[str], bool], evidence: Collection[str]) -> Long:
    """True pairs from a `protein`, `term` table, a table of 0 and 1, or a GAF's rows with `evidence`."""
    content = read_bytes(path)
    if not _GAF.search(content[: 2**16]):
        return truth_in(parse_table(path, content), is_term)
    lines = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig", errors="replace")
    rows = parse_gaf(path, lines).select(evidence)
    if not rows.proteins:
        raise InputError(f"{path} has no row with the evidence {', '.join(evidence)}. Choose other codes.")
    return Long(rows.proteins, rows.terms, rows.protein, rows.term, np.ones(len(rows.term)))


def truth_in(table: Table, is_term: Callable[[str], bool]) -> Long:
    where = table.find_columns(PROTEIN_NAMES, TERM_NAMES)
    if len(table.first_row) < 2:
        raise InputError(f"{table.source} has one column, but the truth needs a protein and a term.")
    if where is None and len(table) and _is_matrix(table, is_term):
        return true_pairs(table.source, scores_in(table, is_term).scores)
    if where is None and is_term(table.first_row[1]):
        table = table.without_header()
    protein, term = where or (0, 1)
    if not len(table):
        raise InputError(f"{table.source} has a header but no annotation.")
    (proteins, rows), (terms, columns) = table.ids(protein), table.ids(term)
    last = table.columns[-1]
    # A last column of 0 and 1 says which of the listed pairs are true.
    flagged = len(table.columns) - 1 > max(protein, term) and is_number(str(last[0].as_py()))
    values = table.numbers([len(table.columns) - 1])[:, 0] if flagged else np.ones(len(rows))
    flags = values if np.isin(values, (0, 1)).all() else np.ones(len(rows))
    return true_pairs(table.source, Long(proteins, terms, rows, columns, flags))


def true_pairs(source: str, flags: Wide | Long) -> Long:
    if not np.isin(flags.values, (0, 1)).all():
        raise InputError(f"{source} holds other numbers than 0 and 1. Are these the scores, not the truth?")
    true = flags.values.nonzero()
    rows, columns = true if isinstance(flags, Wide) else (flags.rows[true], flags.columns[true])
    return Long(flags.proteins, flags.terms, rows, columns, np.ones(len(rows)))


def read_term_numbers(path: PathLike) -> dict[str, float]:
    """A term and a number in each row, with or without a header: information accretion, or weights."""
    table = parse_table(path, read_bytes(path))
    if len(table.columns) != 2 and table.first_row[0]:
        raise InputError(f"{path} has {len(table.columns)} columns, but needs two: a term and a number.")
    table = table.without_header() if is_number(table.first_row[-1]) else table
    terms, rows = table.ids(len(table.columns) - 2)
    refuse_repeats(str(path), [terms[row] for row in rows], "row for the term")
    return dict(zip(terms, table.numbers([len(table.columns) - 1])[:, 0].tolist(), strict=True))


def _is_matrix(table: Table, is_term: Callable[[str], bool]) -> bool:
    cell = str(table.columns[1][0].as_py())
    return not is_term(cell) and (is_number(cell) or cell in ("True", "False"))
