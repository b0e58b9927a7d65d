"""Read STRING's links."""

from collections.abc import Collection, Iterator

import numpy as np
from scipy import sparse

from hemlib.arrays import Floats, Indices
from hemlib.errors import InputError
from hemlib.formats import channels
from hemlib.formats.files import PathLike
from hemlib.formats.layout import is_number
from hemlib.formats.tables import Table, table_parts
from hemlib.network import FULL_SCORE, Network

MAX_NODES = 2**22
MAX_LINES = 500_000_000  # STRING's human file has 14 million.
_SCORE_BITS = 10


def read_links(path: PathLike, *, min_score: int = 0, drop_channels: Collection[str] = ()) -> Network:
    """A pair may be listed in one direction, in both or more often: it gets its greatest score.

    A protein stays a node when `min_score` or `drop_channels` takes all its edges.
    """
    seen: dict[str, int] = {}
    discount: bool | None = None
    parts = [np.empty(0, dtype=np.int64)]
    for part, (*ends, score) in _named_parts(path):
        first, second = (_positions(part, column, seen) for column in ends)
        if len(seen) > MAX_NODES or part.rows_before > MAX_LINES:
            raise InputError(
                f"{path} has over {MAX_NODES:,} proteins or {MAX_LINES:,} lines. Give one organism's links."
            )
        scores = _scores(part, score)
        if drop_channels:
            parts_of_score = _channels(part, drop_channels)
            discount = channels.discounts_homologs(parts_of_score, scores) if discount is None else discount
            kept = {
                name: np.zeros(len(part)) if name in drop_channels else column
                for name, column in parts_of_score.items()
            }
            scores = channels.recombine(kept, discount_homologs=discount)
            scores *= scores >= channels.LEAST_SCORE
        pairs = np.minimum(first, second) * MAX_NODES + np.maximum(first, second)
        parts.append((pairs << _SCORE_BITS | scores)[(scores >= max(1, min_score)) & (first != second)])
    # With the score in the low bits, one sort puts a pair's greatest score last.
    links = np.concatenate(parts)
    parts.clear()
    links.sort()
    if not len(links):
        remedy = f" with a score of {min_score} or more. Lower min_score." if min_score else "."
        remedy = f" without {', '.join(drop_channels)}{remedy}" if drop_channels else remedy
        raise InputError(f"{path} has no link{remedy}")
    links = links[np.append(links[1:] ^ links[:-1] >= 2**_SCORE_BITS, True)]
    nodes = sorted(seen)
    rank = np.argsort([seen[node] for node in nodes]).astype(np.int32)
    rows, columns = (rank[end] for end in np.divmod(links >> _SCORE_BITS, MAX_NODES))
    weights = (links % 2**_SCORE_BITS).astype(np.int16)
    half = sparse.csr_array((weights, (rows, columns)), shape=(len(nodes), len(nodes)))
    return Network(nodes, (half + half.T).tocsr())


def _named_parts(path: PathLike) -> Iterator[tuple[Table, list[int]]]:
    """Each part of the file, with the columns of the two proteins and of their score."""
    for part in table_parts(path):
        scores = ["combinedscore", "score", "weight"]
        columns = part.find_columns(["node1stringid"], ["node2stringid"], scores)
        columns = columns or part.find_columns(["protein1", "node1"], ["protein2", "node2"], scores)
        if not columns and len(part.first_row) != 3:
            raise InputError(
                f"{path} is not a file of STRING links: it starts with {part.first_row[:4]}, and not with "
                "protein1, protein2 and combined_score."
            )
        starts_with_data = not columns and not part.rows_before and is_number(part.first_row[2])
        yield part.without_header() if starts_with_data else part, columns or [0, 1, 2]


def _positions(part: Table, column: int, seen: dict[str, int]) -> Indices:
    ids, rows = part.ids(column)
    return np.array([seen.setdefault(name, len(seen)) for name in ids], dtype=np.int64)[rows]


def _channels(part: Table, dropped: Collection[str]) -> dict[str, Floats]:
    names = [channels.spelt(name) for name in part.first_row]
    for name in dropped:
        if name not in names and name.removesuffix("_transferred") not in set(dropped) - {name}:
            raise InputError(
                f"{part.source} has no column for the channel {name}. "
                "To drop channels, give STRING's links.full file, which has them."
            )
    wanted = (*channels.CHANNELS, channels.HOMOLOGY)
    return {name: part.numbers([column])[:, 0] for column, name in enumerate(names) if name in wanted}


def _scores(part: Table, column: int) -> Indices:
    scores = part.numbers([column])[:, 0]
    if len(scores) and scores.max() <= 1:  # The website exports confidences.
        scores *= FULL_SCORE
    for row in np.flatnonzero((scores < 0) | (scores > FULL_SCORE))[:1]:
        raise InputError(f"{part.place(int(row), column)} is outside STRING's range of 0 to {FULL_SCORE}.")
    return np.rint(scores).astype(np.int64)
