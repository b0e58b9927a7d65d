"""Features as the trees and stumps read them: non-negative, and sorted once."""

import numpy as np
from scipy import sparse

from hemlib.arrays import Floats, Indices, Sparse
from hemlib.errors import InputError
from hemlib.learners.tree_kernels import Columns

MAX_CELLS = 2**31  # Rows × features, of which there is a dense table.


def floor_of(X: Sparse) -> Floats | None:
    """What must be subtracted from each feature to leave no negative value, if anything."""
    return np.minimum(0, X.min(axis=0).toarray().ravel()) if (X.data < 0).any() else None


def sorted_columns(X: Sparse, floor: Floats | None) -> Columns:
    if X.shape[0] * X.shape[1] > MAX_CELLS:
        raise InputError(f"Trees take up to {MAX_CELLS:,} rows × features, not {X.shape}. Select features first.")
    X = X if floor is None else sparse.csr_array(X.toarray() - floor)
    keys = np.minimum(X.data, np.finfo(np.float32).max).astype(np.float32).view(np.int32)
    rows, features = np.repeat(np.arange(X.shape[0], dtype=np.uint32), np.diff(X.indptr)), X.indices
    if not (keys > 0).all():
        rows, features, keys = (array[keys > 0] for array in (rows, features, keys))
    order = np.argsort((features.astype(np.int64) << 32) - keys)
    table: Indices = np.zeros(X.shape[::-1], dtype=np.int32)
    table[features, rows] = keys
    starts = np.append(0, np.cumsum(np.bincount(features, minlength=X.shape[1])))
    return Columns(starts, rows[order], keys[order], table)
