"""What scores are judged against: true annotations, and a number for each term."""

import io
import re
from collections.abc import Callable, Collection

import numpy as np

from hemlib.arrays import Mask
from hemlib.errors import InputError
from hemlib.formats.files import PathLike, read_bytes
from hemlib.formats.gaf import parse_gaf
from hemlib.formats.layout import is_number
from hemlib.formats.scores import SCORE_NAMES, refuse_repeats, wide_ids
from hemlib.formats.tables import PROTEIN_NAMES, TERM_NAMES, Table, find_columns, is_flag, parse_table
from hemlib.scores import Long

_FLAG_NAMES = ("label", "class", "y", "true", "truth", "istrue", "positive", "annotated", "column2", *SCORE_NAMES)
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
        proteins, terms, _, columns = wide_ids(table, is_term)
        return true_pairs(proteins, terms, np.column_stack([table.flags(column) for column in columns]))
    if where is None and is_term(table.first_row[1]):
        table = table.without_header()
    protein, term = where or (0, 1)
    if not len(table):
        raise InputError(f"{table.source} has a header but no annotation.")
    (proteins, rows), (terms, positions) = table.ids(protein), table.ids(term)
    flag = _flag_column(table, protein, term)
    true = np.ones(len(rows), dtype=bool) if flag is None else table.flags(flag)
    return Long(proteins, terms, rows[true], positions[true], np.ones(true.sum()))


def true_pairs(proteins: list[str], terms: list[str], flags: Mask) -> Long:
    rows, columns = flags.nonzero()
    return Long(proteins, terms, rows, columns, np.ones(len(rows)))


def _flag_column(table: Table, protein: int, term: int) -> int | None:
    """The column that says which of the listed pairs are true: by its name, or a nameless third."""
    for column in range(len(table.columns)) if table.has_header else range(2, min(3, len(table.columns))):
        named = not table.has_header or find_columns([table.first_row[column]], _FLAG_NAMES)
        first = str(table.columns[column][0].as_py())
        if named and column not in (protein, term) and (is_flag(first) or is_number(first)):
            return column
    return None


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
    return not is_term(cell) and (is_number(cell) or is_flag(cell))
