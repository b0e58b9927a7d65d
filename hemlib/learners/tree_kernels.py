"""Grow and apply decision trees on sparse, non-negative features.

On such data a tree has a trunk: each split takes the few rows with a high value away to the right, and
the rest go on to the left. The trunk reads only the non-zero values of the rows that are still on it.
The branches are small, and look their rows' values up.

A value goes by its key, the bits of its float32 read as an integer, which sorts like the value.
"""

from typing import NamedTuple

import numpy as np

from hemlib.arrays import Floats, Indices, Mask
from hemlib.jit import helper, kernel

# The columns of the array of nodes. A leaf has the feature -1; the right child follows the left one.
FEATURE, LEFT, LOW, HIGH, POSITIVE, WEIGHT = range(6)
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_LOW_HALF = 2**32 - 1
_CLEARLY = 1 + 1e-12  # A later split must be better by more than rounding.


class Columns(NamedTuple):
    """Feature f is non-zero in `rows[starts[f]:starts[f + 1]]`, in order of falling `keys`."""

    starts: Indices
    rows: Indices
    keys: Indices
    table: Indices  # Every key, by (feature, row).


class Growth(NamedTuple):
    mtry: int
    depth: int
    min_node: int  # With `by_gain_ratio`, the fewest rows on each side of a split.
    by_gain_ratio: bool  # One tree on all rows, as in C4.5. Otherwise Gini trees on bootstrap samples.
    in_order: bool = False  # Whether features are tried in turn, so that the first of equals wins, as in rpart.
    wary: bool = False  # With `by_gain_ratio`, whether a split must pay for its threshold and take up to 25 rows.


class _Work(NamedTuple):
    # A load packs a row's weight in the low half of an integer and its positive weight in the high half.
    load: Indices
    on_trunk: Indices  # The load of the rows on the trunk, else 0.
    in_node: Indices  # The same for a branch's node, while it is scanned.
    trunk: Columns  # What is left of each column on the trunk, which ends at `ends`.
    ends: Indices
    found: Columns  # One column's entries within a branch's node.
    members: Indices  # A branch's rows. Each node has a run of them, positives first.
    spare: Indices
    features: Indices
    pending: Indices
    random: Indices
    entropies: Floats  # n·log2(n), by n.
    offers: Floats  # Each feature's gain, gain ratio and cut.


@kernel
def grow_trees(columns: Columns, positive: Mask, seeds: Indices, growth: Growth) -> tuple[Indices, Indices]:
    """A tree for each seed. Returns the nodes, and where each tree starts."""
    count, width = len(positive), len(columns.starts) - 1
    trunk = Columns(columns.starts, np.empty_like(columns.rows), np.empty_like(columns.keys), columns.table)
    found = Columns(columns.starts, np.empty(count + 1, np.uint32), np.empty(count + 1, np.int32), columns.table)
    work = _Work(
        np.empty(count, np.int64),
        np.empty(count, np.int64),
        np.zeros(count, np.int64),
        trunk,
        np.empty(width, np.int64),
        found,
        np.empty(count + 1, np.uint32),
        np.empty(count + 1, np.uint32),
        np.empty(width, np.uint32),
        np.empty((count + 1, 4), np.int64),
        np.empty(1, np.uint64),
        np.zeros(count + 1 if growth.by_gain_ratio else 0),
        np.empty((width, 3)),
    )
    for number in range(1, len(work.entropies)):
        work.entropies[number] = number * np.log2(number)
    nodes, starts = np.empty((4 * count, 6), np.int32), np.zeros(len(seeds) + 1, np.int64)
    for tree in range(len(seeds)):
        if starts[tree] + 2 * count > len(nodes):
            nodes = _doubled(nodes)
        work.random[0] = seeds[tree]
        if growth.by_gain_ratio:
            size = _grow_as_one_branch(nodes[starts[tree] :], columns, positive, growth, work)
        else:
            _bootstrap(work.load, work.random)
            size = _grow(nodes[starts[tree] :], columns, positive, growth, work)
        starts[tree + 1] = starts[tree] + size
    return nodes[: starts[-1]], starts


@kernel
def _doubled(nodes: Indices) -> Indices:
    larger = np.empty((2 * len(nodes), nodes.shape[1]), np.int32)
    source, target = nodes.ravel(), larger.ravel()
    for index in range(len(source)):
        target[index] = source[index]
    return larger


@helper
def _next_random(random: Indices) -> int:
    """SplitMix64."""
    random[0] += _GOLDEN
    bits = (random[0] ^ (random[0] >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@helper
def _below(bits: int, limit: int) -> int:
    return ((bits & np.uint64(_LOW_HALF)) * np.uint64(limit)) >> np.uint64(32)


@helper
def _bootstrap(times_drawn: Indices, random: Indices) -> None:
    count = len(times_drawn)
    for row in range(count):
        times_drawn[row] = 0
    for draw in range(0, count, 2):
        bits = _next_random(random)
        times_drawn[_below(bits, count)] += 1
        times_drawn[_below(bits >> np.uint64(32), count)] += draw + 1 < count


@helper
def _draw_feature(work: _Work, drawn: int, in_order: bool) -> int:
    features = work.features
    if in_order:
        return drawn
    other = drawn + np.int64(_below(_next_random(work.random), len(features) - drawn))
    features[drawn], features[other] = features[other], features[drawn]
    return np.int64(features[drawn])


@helper
def _start_node(node: Indices, load: int) -> None:
    node[FEATURE], node[LEFT], node[LOW], node[HIGH] = -1, 0, 0, 0
    node[POSITIVE], node[WEIGHT] = load >> 32, load & _LOW_HALF


@helper
def _may_split(load: int, depth: int, growth: Growth) -> bool:
    weight = load & _LOW_HALF
    return 0 < load >> 32 < weight and weight > growth.min_node and depth < growth.depth


@helper
def _gini_gain(right: int, whole: int) -> tuple[float, float]:
    """The fall in Gini impurity, up to a factor of the node, as a fraction that spares a division."""
    right_weight, weight = right & _LOW_HALF, whole & _LOW_HALF
    excess = float((right >> 32) * weight - (whole >> 32) * right_weight)
    return excess * excess, float(right_weight * (weight - right_weight))


@helper
def _keep_loaded(source: Columns, start: int, end: int, loads: Indices, target: Columns, at: int) -> int:
    """Copy the entries whose row has a load to `at`, and return their new end."""
    to = np.uint64(at)
    for index in range(np.uint64(start), np.uint64(end)):
        row = source.rows[index]
        target.rows[to], target.keys[to] = row, source.keys[index]
        to += np.uint64(loads[row] != 0)
    return np.int64(to)


@helper
def _scan(entries: Columns, start: int, end: int, loads: Indices, whole: int, best: float) -> tuple[float, int]:
    """The best gain above `best` in one sorted column, and the key above which rows go right; else -1."""
    cut, right = -1, 0
    for index in range(np.uint64(start), np.uint64(end)):
        right += loads[entries.rows[index]]
        above, below = _gini_gain(right, whole)
        if above > best * below:
            key = entries.keys[index]
            if index + np.uint64(1) == end or entries.keys[index + np.uint64(1)] < key:
                best, cut = _CLEARLY * above / below, key - 1
    return best, cut


@helper
def _grow(nodes: Indices, columns: Columns, positive: Mask, growth: Growth, work: _Work) -> int:
    trunk, whole = work.trunk, 0
    for row in range(len(positive)):
        work.load[row] *= 1 + (np.int64(positive[row]) << 32)
        work.on_trunk[row] = work.load[row]
        whole += work.load[row]
    for feature in range(len(work.features)):
        work.features[feature], work.ends[feature] = feature, -1
    _start_node(nodes[0], whole)
    node, size, depth = 0, 1, 0
    while _may_split(whole, depth, growth):
        best, chosen, cut = -1.0, -1, -1
        for drawn in range(growth.mtry):
            feature = _draw_feature(work, drawn, growth.in_order)
            start, end = columns.starts[feature], work.ends[feature]
            if end < 0:
                end = _keep_loaded(columns, start, columns.starts[feature + 1], work.on_trunk, trunk, start)
            else:
                end = _keep_loaded(trunk, start, end, work.on_trunk, trunk, start)
            work.ends[feature] = end
            best, better = _scan(trunk, start, end, work.on_trunk, whole, best)
            if better >= 0:
                chosen, cut = feature, better
        if chosen < 0:
            break
        start = stop = columns.starts[chosen]
        while stop < work.ends[chosen] and trunk.keys[stop] > cut:
            stop += 1
        right, front, back = 0, 0, stop - start
        for index in range(start, stop):
            row = trunk.rows[index]
            right += work.load[row]
            work.on_trunk[row] = 0
            back -= not positive[row]
            work.members[front if positive[row] else back] = row
            front += positive[row]
        low = trunk.keys[stop] if stop < work.ends[chosen] else 0
        _split_node(nodes, node, size, chosen, low, trunk.keys[stop - 1], whole, right)
        node, whole, depth = size, whole - right, depth + 1
        size = _grow_branch(nodes, size + 1, stop - start, depth, columns, growth, work)
    return size


@helper
def _grow_as_one_branch(nodes: Indices, columns: Columns, positive: Mask, growth: Growth, work: _Work) -> int:
    whole = 0
    for row in range(len(positive)):
        work.members[row], work.load[row] = row, 1 + (np.int64(positive[row]) << 32)
        whole += work.load[row]
    _start_node(nodes[0], whole)
    return _grow_branch(nodes, 0, len(positive), 0, columns, growth, work)


@helper
def _split_node(
    nodes: Indices, node: int, left: int, feature: int, low: int, high: int, whole: int, right: int
) -> None:
    nodes[node, FEATURE], nodes[node, LEFT], nodes[node, LOW], nodes[node, HIGH] = feature, left, low, high
    _start_node(nodes[left], whole - right)
    _start_node(nodes[left + 1], right)


@helper
def _grow_branch(nodes: Indices, top: int, rows: int, depth: int, columns: Columns, growth: Growth, work: _Work) -> int:
    """Grow the last node, `top`, which holds the first `rows` members. Returns the new number of nodes."""
    pending, size = work.pending, top + 1
    pending[0, 0], pending[0, 1], pending[0, 2], pending[0, 3] = top, 0, rows, depth
    waiting = 1
    while waiting:
        waiting -= 1
        node, start, end, depth = pending[waiting, 0], pending[waiting, 1], pending[waiting, 2], pending[waiting, 3]
        whole = (np.int64(nodes[node, POSITIVE]) << 32) + nodes[node, WEIGHT]
        if not _may_split(whole, depth, growth):
            continue
        members = work.members[start:end]
        if growth.by_gain_ratio:
            feature, cut = _best_ratio_split(members, whole, columns, growth, work)
        else:
            feature, cut = _best_split(members, whole, columns, growth, work)
        if feature < 0:
            continue
        keys = columns.table[feature]
        stay = go = right = low = 0
        high = 2**31
        for row in members:
            key = np.int64(keys[row])
            goes = key > cut
            members[stay], work.spare[go] = row, row
            stay, go, right = stay + (not goes), go + goes, right + work.load[row] * goes
            low, high = max(low, 0 if goes else key), min(high, key if goes else high)
        for index in range(go):
            members[stay + index] = work.spare[index]
        _split_node(nodes, node, size, feature, low, high, whole, right)
        for child, first, last in ((size, start, start + stay), (size + 1, start + stay, end)):
            pending[waiting, 0], pending[waiting, 1], pending[waiting, 2] = child, first, last
            pending[waiting, 3] = depth + 1
            waiting += 1
        size += 2
    return size


@helper
def _best_split(members: Indices, whole: int, columns: Columns, growth: Growth, work: _Work) -> tuple[int, int]:
    best, chosen, cut, marked = -1.0, -1, -1, False
    positives = 0
    while work.load[members[positives]] >> 32:
        positives += 1
    for drawn in range(growth.mtry):
        feature = _draw_feature(work, drawn, growth.in_order)
        start, end = columns.starts[feature], columns.starts[feature + 1]
        if len(members) * (8 + positives) < 16 * (end - start):
            best, better = _try_positives(members, columns.table[feature], whole, best, work)
        else:
            if not marked:
                marked = True
                for row in members:
                    work.in_node[row] = work.load[row]
            end = _keep_loaded(columns, start, end, work.in_node, work.found, 0)
            best, better = _scan(work.found, 0, end, work.load, whole, best)
        if better >= 0:
            chosen, cut = feature, better
    if marked:
        for row in members:
            work.in_node[row] = 0
    return chosen, cut


@helper
def _try_positives(members: Indices, column: Indices, whole: int, best: float, work: _Work) -> tuple[float, int]:
    """Like `_scan`, without a sort: the best cut always lies next to the value of a positive row."""
    keys, weights = work.found.keys, work.found.rows
    count, right, positives = np.uint64(0), 0, 0
    for row in members:
        key, load = column[row], work.load[row]
        keys[count], weights[count] = key, load & _LOW_HALF
        count += np.uint64(key > 0)
        right += load if key > 0 else 0
        positives += (key > 0) & (load > _LOW_HALF)
    cut = -1
    above, below = _gini_gain(right, whole)
    if above > best * below:
        best, cut = _CLEARLY * above / below, 0
    for index in range(positives):
        key = np.int64(keys[index])
        over, level = _weight_from(keys, weights, key, np.int64(count))
        positive_over, positive_level = _weight_from(keys, weights, key, positives)
        for limit, right in ((key, over + (positive_over << 32)), (key - 1, level + (positive_level << 32))):
            above, below = _gini_gain(right, whole)
            if above > best * below:
                best, cut = _CLEARLY * above / below, limit
    return best, cut


@helper
def _weight_from(keys: Indices, weights: Indices, key: int, count: int) -> tuple[int, int]:
    """The weight of the first `count` entries that lie above `key`, and at it or above."""
    over = level = np.uint32(0)
    narrow = np.int32(key)  # Twice as many fit in a vector.
    for index in range(count):
        over = np.uint32(over + (weights[index] if keys[index] > narrow else np.uint32(0)))
        level = np.uint32(level + (weights[index] if keys[index] >= narrow else np.uint32(0)))
    return np.int64(over), np.int64(level)


@helper
def _best_ratio_split(members: Indices, whole: int, columns: Columns, growth: Growth, work: _Work) -> tuple[int, int]:
    """C4.5's choice: the greatest gain ratio among the features whose gain is at least average."""
    least = max(growth.min_node, growth.wary * min(25.0, (whole & _LOW_HALF) / 20))
    for row in members:
        work.in_node[row] = work.load[row]
    total, useful = 0.0, 0
    for feature in range(len(work.offers)):
        end = _keep_loaded(columns, columns.starts[feature], columns.starts[feature + 1], work.in_node, work.found, 0)
        _offer_split(work.offers[feature], end, whole, least, growth.wary, work)
        total, useful = total + work.offers[feature, 0], useful + (work.offers[feature, 0] > 0)
    for row in members:
        work.in_node[row] = 0
    best, chosen, cut = 0.0, -1, -1
    for feature in range(len(work.offers)):
        offer = work.offers[feature]
        if offer[0] * useful >= total * (1 - 1e-9) and offer[1] > best:
            best, chosen, cut = offer[1], feature, int(offer[2])
    return chosen, cut


@helper
def _offer_split(offer: Floats, end: int, whole: int, least: float, wary: bool, work: _Work) -> None:
    """The gain in bits, the gain ratio and the cut of the best split in `work.found`; zeros if none pays."""
    keys, entropies, weight = work.found.keys, work.entropies, whole & _LOW_HALF
    lowest, cut, size, tries, right = np.inf, 0, 0, 0, 0
    for index in range(end):
        right += work.load[work.found.rows[index]]
        if least <= right & _LOW_HALF <= weight - least and (index + 1 == end or keys[index + 1] < keys[index]):
            tries += 1
            bits = _bits(right, entropies) + _bits(whole - right, entropies)
            if bits < lowest:
                lowest, cut, size = bits, keys[index] - 1, right & _LOW_HALF
    gain = _bits(whole, entropies) - lowest - wary * np.log2(max(tries, 1))
    offer[0] = offer[1] = offer[2] = 0.0
    if gain > 1e-9:
        offer[0], offer[1], offer[2] = gain, gain / _bits((size << 32) + weight, entropies), cut


@helper
def _bits(load: int, entropies: Floats) -> float:
    """The entropy of the classes in `load`, times its weight."""
    positive, weight = load >> 32, load & _LOW_HALF
    return entropies[weight] - entropies[positive] - entropies[weight - positive]


@kernel
def apply_trees(
    columns: Columns, nodes: Indices, starts: Indices, cuts: Indices, values: Floats, seeds: Indices
) -> tuple[Floats, Indices]:
    """Each row's sum of leaf values, and its number of trees.

    Given the trees' `seeds`, the rows are the training rows, and a tree counts only if it did not draw them.
    """
    count = columns.table.shape[1]
    total, voters = np.zeros(count), np.zeros(count, np.int64)
    leaf, times_drawn, random = np.empty(count), np.zeros(count, np.int64), np.empty(1, np.uint64)
    unread = np.empty(len(columns.starts), np.int64)
    for tree in range(len(starts) - 1):
        if len(seeds):
            random[0] = seeds[tree]
            _bootstrap(times_drawn, random)
        for row in range(count):
            leaf[row] = 0.0 if times_drawn[row] else -1.0
        for feature in range(len(unread)):
            unread[feature] = columns.starts[feature]
        first = starts[tree]
        rest = _walk_trunk(columns, nodes[first:], cuts[first:], values[first:], unread, leaf)
        for row in range(count):
            total[row] += rest if leaf[row] < 0 else leaf[row]
            voters[row] += times_drawn[row] == 0
    return total, voters


@helper
def _walk_trunk(
    columns: Columns, nodes: Indices, cuts: Indices, values: Floats, unread: Indices, leaf: Floats
) -> float:
    """Fill in the `leaf` of each row that leaves the trunk, and return the value at the trunk's end."""
    node = 0
    while nodes[node, FEATURE] >= 0:
        feature = nodes[node, FEATURE]
        index = unread[feature]
        while index < columns.starts[feature + 1] and columns.keys[index] > cuts[node]:
            row = columns.rows[index]
            index += 1
            if leaf[row] < 0:
                at = np.uint32(nodes[node, LEFT] + 1)
                while nodes[at, FEATURE] >= 0:
                    at = np.uint32(nodes[at, LEFT] + (columns.table[np.uint32(nodes[at, FEATURE]), row] > cuts[at]))
                leaf[row] = values[at]
        unread[feature], node = index, nodes[node, LEFT]
    return values[node]
