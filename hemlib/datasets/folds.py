"""Split proteins into folds."""

import numpy as np

from hemlib.arrays import Indices, Sparse


def stratified_folds(labels: Sparse, count: int, seed: int) -> Indices:
    """Each protein's fold, by iterative stratification (Sechidis et al. 2011).

    The proteins of the rarest term go first, each to the fold that has fewest of that term so far.
    """
    proteins, terms = labels.shape
    rarity = np.argsort(np.argsort(np.bincount(labels.indices, minlength=terms), kind="stable"))
    own_terms = np.split(labels.indices, labels.indptr[1:-1])[:proteins]
    rarest = [own[np.argmin(rarity[own])] if len(own) else terms for own in own_terms]
    generator = np.random.default_rng(seed)
    order = np.lexsort((generator.random(proteins), np.append(rarity, terms)[rarest]))
    held, sizes = np.zeros((terms + 1, count), dtype=np.int64), np.zeros(count, dtype=np.int64)
    folds, full = np.empty(proteins, dtype=np.int32), -(-proteins // count)
    for protein, luck in zip(order, generator.random((proteins, count)), strict=True):
        fold = np.lexsort((luck, sizes, held[rarest[protein]], sizes >= full))[0]
        folds[protein] = fold
        sizes[fold] += 1
        held[own_terms[protein], fold] += 1
    return folds
