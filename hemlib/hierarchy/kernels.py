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
    """GPAV's blocks of terms for one protein. A pool goes by the name of its highest term."""

    value: Floats
    weight: Floats
    merged_into: Indices
    next_member: Indices  # A ring of the members that may have children outside the pool.
    heap: Indices


@kernel
def correct_proteins(
    scores: Floats, out: Floats, by_term: bool, columns: Indices, start: int, stop: int, recipe: Recipe
) -> bool:
    """Correct proteins `start` to `stop`. Returns whether all their scores were finite.

    `scores` and `out` are (column, protein) if `by_term`, else (protein, column).
    """
    terms = len(columns)
    width = min(stop - start, max(16, min(128, 2**16 // terms // 8 * 8)))
    block, tally = np.zeros((terms, width)), np.empty((4, width))
    ring, heap = np.empty(terms, np.uint32), np.empty(len(recipe.children.items) + 1, np.uint32)
    pools = _Pools(np.empty(terms), np.empty(terms), np.empty(terms, np.uint32), ring, heap)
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
    value, weight, merged_into, next_member, heap = pools
    for term in range(len(block)):
        value[term], weight[term] = block[term, protein], recipe.weights[term]
        merged_into[term] = next_member[term] = term
    for term in range(len(block)):
        waiting, _ = _queue_children(term, term, recipe.children, pools, 0)
        while waiting:
            greatest = heap[0]
            if value[greatest] <= value[term]:
                break
            waiting = _pop(pools, waiting)
            if merged_into[greatest] == greatest:
                waiting = _absorb(term, greatest, recipe.children, pools, waiting)
    for term in range(len(block) - 1, -1, -1):
        value[term] = block[term, protein] = value[merged_into[term]]


@helper
def _absorb(pool: int, lower: int, children: Lists, pools: _Pools, waiting: int) -> int:
    value, weight, merged_into, next_member, _ = pools
    total = weight[pool] + weight[lower]
    mean = (weight[pool] * value[pool] + weight[lower] * value[lower]) / total
    value[pool] = min(mean, value[lower])  # Rounding must not lift it above the other parents of `lower`.
    weight[pool] = total
    merged_into[lower] = pool
    member = lower
    while True:
        following = next_member[member]
        waiting, open_below = _queue_children(member, pool, children, pools, waiting)
        if open_below:
            next_member[member], next_member[pool] = next_member[pool], member
        if following == lower:
            return waiting
        member = following


@helper
def _queue_children(term: int, pool: int, children: Lists, pools: _Pools, waiting: int) -> tuple[int, bool]:
    """Queue the pools below `term` that exceed `pool`, and say whether any child lies outside it."""
    value, _, merged_into, _, heap = pools
    open_below = False
    for index in range(children.starts[term], children.starts[term + 1]):
        child = children.items[index]
        lower = merged_into[child]
        while merged_into[lower] != lower:
            merged_into[lower] = merged_into[merged_into[lower]]
            lower = merged_into[lower]
        merged_into[child] = lower
        open_below |= lower != pool
        if value[lower] > value[pool]:
            slot = waiting
            while slot and _goes_first(value, lower, heap[(slot - 1) >> 1]):
                heap[slot] = heap[(slot - 1) >> 1]
                slot = (slot - 1) >> 1
            heap[slot] = lower
            waiting += 1
    return waiting, open_below


@helper
def _pop(pools: _Pools, waiting: int) -> int:
    heap = pools.heap
    waiting -= 1
    last, slot = heap[waiting], 0
    while 2 * slot + 1 < waiting:
        child = 2 * slot + 1
        if child + 1 < waiting and _goes_first(pools.value, heap[child + 1], heap[child]):
            child += 1
        if not _goes_first(pools.value, heap[child], last):
            break
        heap[slot] = heap[child]
        slot = child
    heap[slot] = last
    return waiting


@helper
def _goes_first(value: Floats, one: int, other: int) -> bool:
    return (value[one] > value[other]) | ((value[one] == value[other]) & (one < other))
