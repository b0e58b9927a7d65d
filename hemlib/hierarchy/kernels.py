"""The corrections' kernels.

Terms are numbered in post-order, so children come before parents. A block holds a few proteins side
by side, as (term, protein), so that one vector instruction serves several of them.
"""

from typing import NamedTuple

import numpy as np

from hemlib.arrays import Floats, Indices, Lists
from hemlib.jit import helper, kernel

RULES = ("", "TF", "T", "W", "WT", "TAU", "and", "or")
NO_RULE, TF, T, W, WT, TAU, AND, OR = range(len(RULES))
LAST_STEPS = ("HTD", "GPAV", "max")
HTD, GPAV, MAX = range(len(LAST_STEPS))

# Without this margin, the order of a sum decides who votes on two-decimal scores.
MARGIN = 1e-12
_NONE, _NOT_BUILT = np.uint32(2**32 - 1), np.uint32(2**32 - 2)


class Recipe(NamedTuple):
    children: Lists
    distant: Lists  # Who votes beside the children; for `and`, the ancestors.
    rule: int
    last_step: int
    t: Floats  # For each term, with the margin added.
    w: float
    tau: float
    weights: Floats


class _Pools(NamedTuple):
    """GPAV's blocks of terms for one protein. A pool goes by the name of its highest term.

    The edges that leave a pool downwards form a pairing heap, with the greatest lower pool on top. Once its
    term has been visited, a pool's value can only fall, so an outdated entry is mended when it reaches the top.
    """

    value: Floats
    weight: Floats
    merged_into: Indices
    top: Indices
    # By edge:
    lower: Indices
    lower_value: Floats
    first_below: Indices
    sibling: Indices


@kernel
def correct_proteins(
    scores: Floats, out: Floats, by_term: bool, columns: Indices, start: int, stop: int, recipe: Recipe
) -> bool:
    """Correct proteins `start` to `stop`. Returns whether all their scores were finite.

    `scores` and `out` are (column, protein) if `by_term`, else (protein, column).
    """
    terms = len(columns)
    width = min(stop - start, max(16, min(120, 2**16 // terms // 8 * 8)))
    block, tally = np.zeros((terms, width)), np.empty((4, width))
    edges = len(recipe.children.items)
    pools = _Pools(
        np.empty(terms),
        np.empty(terms),
        np.empty(terms, np.uint32),
        np.empty(terms, np.uint32),
        np.empty(edges, np.uint32),
        np.empty(edges),
        np.empty(edges, np.uint32),
        np.empty(edges, np.uint32),
    )
    for first in range(start, stop, width):
        used = min(width, stop - first)
        if not _load(block, scores, by_term, columns, first, used):
            return False
        if recipe.rule == AND or recipe.rule == OR:
            _multiply(block, recipe)
        elif recipe.rule != NO_RULE:
            _vote(block, recipe, tally)
        if recipe.last_step == GPAV:
            for protein in range(used):
                _gpav(block, protein, recipe, pools)
        else:
            _enforce_order(block, recipe.children, recipe.last_step == HTD)
        _store(block, out, by_term, columns, first, used)
    return True


@helper
def _load(block: Floats, scores: Floats, by_term: bool, columns: Indices, first: int, used: int) -> bool:
    finite = True
    for term in range(len(columns)):
        row, column = block[term], columns[term]
        if by_term:
            source = scores[column, first:]
            for protein in range(used):
                row[protein] = source[protein]
        else:
            rows = scores[first:]
            for protein in range(used):
                row[protein] = rows[protein, column]
        for protein in range(used):
            finite &= abs(row[protein]) < np.inf
    return finite


@helper
def _store(block: Floats, out: Floats, by_term: bool, columns: Indices, first: int, used: int) -> None:
    if by_term:
        for term in range(len(columns)):
            row, target = block[term], out[columns[term], first:]
            for protein in range(used):
                target[protein] = row[protein]
    else:
        for protein in range(used):
            target = out[first + protein]
            for term in range(len(columns)):
                target[columns[term]] = block[term, protein]


@helper
def _enforce_order(block: Floats, children: Lists, top_down: bool) -> None:
    """Lower children to their parents (HTD), or raise parents to their children (max)."""
    for step in range(len(block)):
        term = len(block) - 1 - step if top_down else step
        above = block[term]
        for index in range(children.starts[term], children.starts[term + 1]):
            below = block[children.items[index]]
            if top_down:
                for protein in range(len(above)):
                    below[protein] = min(below[protein], above[protein])
            else:
                for protein in range(len(above)):
                    above[protein] = max(below[protein], above[protein])


@helper
def _multiply(block: Floats, recipe: Recipe) -> None:
    """`and` or `or`, in an order that leaves each term's factors untouched until it has read them."""
    for step in range(len(block)):
        term = step if recipe.rule == AND else len(block) - 1 - step
        own = block[term]
        for index in range(recipe.distant.starts[term], recipe.distant.starts[term + 1]):
            other = block[recipe.distant.items[index]]
            if recipe.rule == AND:
                for protein in range(len(own)):
                    own[protein] *= other[protein]
            else:
                for protein in range(len(own)):
                    own[protein] += other[protein] * (1 - own[protein])


@helper
def _vote(block: Floats, recipe: Recipe, tally: Floats) -> None:
    """The bottom-up step."""
    near_sum, near_count, far_sum, far_count = tally[0], tally[1], tally[2], tally[3]
    for term in range(len(block)):
        if recipe.children.starts[term] == recipe.children.starts[term + 1]:
            continue
        _count_votes(block, term, recipe.children, recipe, near_sum, near_count)
        _count_votes(block, term, recipe.distant, recipe, far_sum, far_count)
        own = block[term]
        for protein in range(len(own)):
            flat = own[protein]
            total, count = near_sum[protein] + far_sum[protein], near_count[protein] + far_count[protein]
            if recipe.rule == TAU:
                near = (flat + near_sum[protein]) / (1 + near_count[protein])
                far = (flat + far_sum[protein]) / (1 + far_count[protein])
                voted = recipe.tau * near + (1 - recipe.tau) * far
            elif recipe.rule == W or recipe.rule == WT:
                voted = recipe.w * flat + (1 - recipe.w) * total / count
            else:
                voted = (flat + total) / (1 + count)
            own[protein] = voted if count else flat


@helper
def _count_votes(block: Floats, term: int, voters: Lists, recipe: Recipe, total: Floats, count: Floats) -> None:
    own = block[term]
    fixed = recipe.rule == T or recipe.rule == WT
    for protein in range(len(own)):
        total[protein] = count[protein] = 0.0
    for index in range(voters.starts[term], voters.starts[term + 1]):
        votes, t = block[voters.items[index]], recipe.t[voters.items[index]]
        for protein in range(len(own)):
            positive = votes[protein] > (t if fixed else own[protein] + MARGIN * abs(own[protein]))
            total[protein] += votes[protein] if positive else 0.0
            count[protein] += 1.0 if positive else 0.0


@helper
def _gpav(block: Floats, protein: int, recipe: Recipe, pools: _Pools) -> None:
    value, weight, merged_into, children = pools.value, pools.weight, pools.merged_into, recipe.children
    for term in range(np.uint32(len(block))):
        value[term], weight[term], merged_into[term] = block[term, protein], recipe.weights[term], term
        # The heap is built only for a term that has to absorb, or is absorbed.
        pools.top[term], highest = _NOT_BUILT, -np.inf
        for edge in range(np.uint32(children.starts[term]), np.uint32(children.starts[term + 1])):
            highest = max(highest, value[children.items[edge]])
        if highest <= value[term]:
            continue
        top = _push_children(pools, _NONE, np.uint32(term), children)
        while top != _NONE and pools.lower_value[top] > value[term]:
            greatest, top = top, _without_top(pools, top)
            lower = _pool_of(merged_into, pools.lower[greatest])
            if lower == pools.lower[greatest]:
                total = weight[term] + weight[lower]
                mean = (weight[term] * value[term] + weight[lower] * value[lower]) / total
                # Rounding must not lift the mean above the other parents of `lower`.
                value[term], weight[term], merged_into[lower] = min(mean, value[lower]), total, term
                if pools.top[lower] == _NOT_BUILT:
                    top = _push_children(pools, top, lower, children)
                else:
                    top = _meld(pools, top, pools.top[lower])
            elif lower != term:
                top = _push(pools, top, greatest, lower)
        pools.top[term] = top
    for term in range(len(block) - 1, -1, -1):
        value[term] = block[term, protein] = value[merged_into[term]]


@helper
def _pool_of(merged_into: Indices, term: np.uint32) -> np.uint32:
    pool = merged_into[term]
    while merged_into[pool] != pool:
        merged_into[pool] = merged_into[merged_into[pool]]
        pool = merged_into[pool]
    merged_into[term] = pool
    return pool


@helper
def _push_children(pools: _Pools, top: np.uint32, term: np.uint32, children: Lists) -> np.uint32:
    for edge in range(np.uint32(children.starts[term]), np.uint32(children.starts[term + 1])):
        top = _push(pools, top, np.uint32(edge), _pool_of(pools.merged_into, children.items[edge]))
    return top


@helper
def _push(pools: _Pools, top: np.uint32, edge: np.uint32, lower: np.uint32) -> np.uint32:
    pools.lower[edge], pools.lower_value[edge], pools.first_below[edge] = lower, pools.value[lower], _NONE
    return _meld(pools, top, edge)


@helper
def _meld(pools: _Pools, one: np.uint32, other: np.uint32) -> np.uint32:
    if one == _NONE or other == _NONE:
        return min(one, other)
    ours, theirs = pools.lower_value[one], pools.lower_value[other]
    goes_first = (ours > theirs) | ((ours == theirs) & (pools.lower[one] < pools.lower[other]))
    top = one if goes_first else other
    below = np.uint32(one ^ other ^ top)
    pools.sibling[below], pools.first_below[top] = pools.first_below[top], below
    return top


@helper
def _without_top(pools: _Pools, top: np.uint32) -> np.uint32:
    heap, one = _NONE, pools.first_below[top]
    while one != _NONE:
        other = pools.sibling[one]
        following = _NONE if other == _NONE else pools.sibling[other]
        heap, one = _meld(pools, heap, _meld(pools, one, other)), following
    return heap
