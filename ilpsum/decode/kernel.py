"""Exact search for a tree knapsack with coverage terms and clauses, compiled with numba.

Coverage terms and clauses are "rows". Each row is priced with a Lagrange multiplier, which leaves a
plain tree knapsack whose dynamic program bounds every completion of a partial choice. A round
tunes the multipliers, drops the variables that cannot be in a better answer, and then searches
depth first. The true objective is the priced objective minus each row's slack, and slack only grows as
variables are decided, so a row costs the search nothing until the choice starts to break it.

Variables are in preorder, and `skip[i]` is the first variable after the subtree of i.
A row has a `weight`: positive or negative for coverage, infinite for a clause.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from ilpsum.decode.problem import Array

_TOLERANCE = 1e-9
_NONE = -1e18


class Core(NamedTuple):
    """A problem whose row entries are sorted by variable: those of i are pointers[i]:pointers[i + 1]."""

    names: Array  # each variable's number in the caller's problem
    skip: Array
    is_root: Array
    lengths: Array
    scores: Array
    pointers: Array
    rows: Array
    positive: Array  # whether choosing the variable makes the entry true
    weights: Array
    prices: Array  # a multiplier for each row of positive weight
    shares: Array  # for each entry of a row of negative weight, the part of the cost it carries


@njit(cache=True)
def search(core: Core, floor: int, budget: int, max_roots: int, rounds: int) -> tuple[Array, bool, bool]:
    """Return the best choice, whether one was found, and whether the search was complete."""
    best = np.zeros(len(core.names), np.bool_)
    value = _NONE
    alive = np.ones(len(core.names), np.bool_)
    for number in range(rounds):
        core, possible = _shrink(core, alive)
        if not possible:
            return best, value > _NONE, True
        table = np.empty((len(core.names) + 1, budget + 1))
        value = _tune(core, table, floor, max_roots, 8 + 8 * number, best, value)
        priced, constant = _price(core)
        _fill(core, priced, table, floor)
        value, complete = _descend(core, priced, constant, table, max_roots, 400 * 4**number, best, value)
        if complete:
            return best, value > _NONE, True
        alive = _best_with_each(core, priced, table) + constant > max(value + _TOLERANCE, _NONE / 2)
    return best, value > _NONE, False


@njit(cache=True)
def _shrink(core: Core, alive: Array) -> tuple[Core, bool]:
    """Drop dead variables and settled rows, and say whether the clauses can still hold."""
    size = len(core.names)
    for i in range(size):
        if not alive[i]:
            alive[i : core.skip[i]] = False
    entries = np.zeros(len(core.weights), np.int64)
    satisfied = np.zeros(len(core.weights), np.bool_)
    for i in range(size):
        for e in range(core.pointers[i], core.pointers[i + 1]):
            entries[core.rows[e]] += alive[i]
            satisfied[core.rows[e]] |= not alive[i] and not core.positive[e]
    hard = np.isinf(core.weights)
    open_rows = (hard & ~satisfied) | (~hard & (entries > 1) & (core.weights != 0))
    row_number = np.cumsum(open_rows) - 1
    before = np.zeros(size + 1, np.int64)
    before[1:] = np.cumsum(alive)
    scores = core.scores.copy()
    pointers = np.zeros(before[size] + 1, np.int64)
    kept = np.zeros(len(core.rows), np.bool_)
    for i in range(size):
        if not alive[i]:
            continue
        pointers[before[i] + 1] = pointers[before[i]]
        for e in range(core.pointers[i], core.pointers[i + 1]):
            row = core.rows[e]
            if open_rows[row]:
                kept[e] = True
                pointers[before[i] + 1] += 1
            elif not hard[row]:
                scores[i] += core.weights[row]
    smaller = Core(
        core.names[alive],
        before[core.skip[alive]],
        core.is_root[alive],
        core.lengths[alive],
        scores[alive],
        pointers,
        row_number[core.rows[kept]],
        core.positive[kept],
        core.weights[open_rows],
        core.prices[open_rows],
        core.shares[kept],
    )
    _spread_costs(smaller)
    return smaller, not (open_rows & (entries == 0)).any()


@njit(cache=True)
def _spread_costs(core: Core) -> None:
    """Scale the shares of each negative row to sum to its cost, which keeps the bound valid."""
    totals = np.zeros(len(core.weights))
    for e in range(len(core.rows)):
        core.shares[e] = max(core.shares[e], 1e-12)
        totals[core.rows[e]] += core.shares[e]
    for e in range(len(core.rows)):
        if core.weights[core.rows[e]] < 0:
            core.shares[e] *= -core.weights[core.rows[e]] / totals[core.rows[e]]


@njit(cache=True)
def _price(core: Core) -> tuple[Array, float]:
    """Scores and a constant whose sum over any feasible choice is at least its true value."""
    priced = core.scores.copy()
    constant = 0.0
    for row in range(len(core.weights)):
        if core.weights[row] > 0:
            constant += (0.0 if np.isinf(core.weights[row]) else core.weights[row]) - core.prices[row]
    for i in range(len(priced)):
        for e in range(core.pointers[i], core.pointers[i + 1]):
            row = core.rows[e]
            if core.weights[row] < 0:
                priced[i] -= core.shares[e]
            elif core.positive[e]:
                priced[i] += core.prices[row]
            else:
                priced[i] -= core.prices[row]
                constant += core.prices[row]
    return priced, constant


@njit(cache=True)
def _fill(core: Core, priced: Array, table: Array, floor: int) -> None:
    """table[i, used] is the best priced score of variables i onward, given the length used so far."""
    size, width = len(priced), table.shape[1]
    table[size, :] = 0.0
    table[size, :floor] = _NONE
    for i in range(size - 1, -1, -1):
        length, score = min(core.lengths[i], width), priced[i]
        here, skipped, taken = table[i], table[core.skip[i]], table[i + 1, length:]
        for used in range(width - length):
            here[used] = max(skipped[used], score + taken[used])
        for used in range(width - length, width):
            here[used] = skipped[used]


@njit(cache=True)
def _best_with_each(core: Core, priced: Array, table: Array) -> Array:
    """For each variable, the best priced score of a choice that holds it."""
    reach = np.full(table.shape, _NONE)
    reach[0, 0] = 0.0
    result = np.full(len(priced), _NONE)
    for i in range(len(priced)):
        length = core.lengths[i]
        for used in range(table.shape[1]):
            so_far = reach[i, used]
            if so_far > _NONE:
                reach[core.skip[i], used] = max(reach[core.skip[i], used], so_far)
                if used + length < table.shape[1]:
                    reach[i + 1, used + length] = max(reach[i + 1, used + length], so_far + priced[i])
                    result[i] = max(result[i], so_far + priced[i] + table[i + 1, used + length])
    return result


@njit(cache=True)
def _record(core: Core, chosen: Array, best: Array) -> None:
    best[:] = False
    best[core.names[chosen]] = True


@njit(cache=True)
def _tune(core: Core, table: Array, floor: int, max_roots: int, steps: int, best: Array, value: float) -> float:
    """Lower the bound by subgradient steps, keeping any better feasible choice met on the way."""
    size, weights = len(core.names), core.weights
    lowest, pace = np.inf, 1.0
    best_prices, best_shares = core.prices.copy(), core.shares.copy()
    for _ in range(steps):
        priced, constant = _price(core)
        _fill(core, priced, table, floor)
        if table[0, 0] < _NONE / 2:
            break
        bound = constant + table[0, 0]
        if bound < lowest:
            lowest, best_prices, best_shares = bound, core.prices.copy(), core.shares.copy()
        else:
            pace *= 0.8
        chosen = np.zeros(size, np.bool_)
        i = used = roots = 0
        total = 0.0
        while i < size:
            if table[i, used] > table[core.skip[i], used]:
                chosen[i] = True
                used, roots, total = used + core.lengths[i], roots + core.is_root[i], total + core.scores[i]
                i += 1
            else:
                i = core.skip[i]
        counts, loads = np.zeros(len(weights)), np.zeros(len(weights))
        for i in range(size):
            for e in range(core.pointers[i], core.pointers[i + 1]):
                if chosen[i] == core.positive[e]:
                    counts[core.rows[e]] += 1
                    loads[core.rows[e]] += core.shares[e]
        slopes = np.zeros(len(weights))
        for row in range(len(weights)):
            if np.isinf(weights[row]):
                total += 0.0 if counts[row] else 2 * _NONE
            elif counts[row]:
                total += weights[row]
            if weights[row] < 0:
                slopes[row] = 1 + loads[row] / weights[row] if counts[row] else 0.0
            elif core.prices[row] > 0 if counts[row] else core.prices[row] < weights[row]:
                slopes[row] = 1 - counts[row]
        if total > value and roots <= max_roots:
            value = total
            _record(core, chosen, best)
        norm = (slopes * slopes).sum()
        if norm < _TOLERANCE or bound <= value + _TOLERANCE:
            break
        step = pace * min(bound - value, 0.25 * abs(bound) + 0.1) / max(norm, 1.0)
        for row in range(len(weights)):
            if weights[row] > 0:
                core.prices[row] = min(max(core.prices[row] + step * slopes[row], 0.0), weights[row])
        for i in range(size):
            for e in range(core.pointers[i], core.pointers[i + 1]):
                if chosen[i] and weights[core.rows[e]] < 0:
                    core.shares[e] += 2 * step
        _spread_costs(core)
    core.prices[:] = best_prices
    core.shares[:] = best_shares
    return value


@njit(cache=True)
def _descend(
    core: Core, priced: Array, constant: float, table: Array, max_roots: int, steps: int, best: Array, value: float
) -> tuple[float, bool]:
    """Search depth first, better branch first. Return the best value and whether every branch was closed."""
    size, width = len(priced), table.shape[1]
    skip, lengths, pointers, rows, positive = core.skip, core.lengths, core.pointers, core.rows, core.positive
    weights, prices, shares = core.weights, core.prices, core.shares
    true = np.zeros(len(weights), np.int64)
    undecided = np.zeros(len(weights), np.int64)
    passed = np.zeros(len(weights))  # the shares of a negative row's entries that were left out
    for row in rows:
        undecided[row] += 1
    chosen = np.zeros(size, np.bool_)
    at, used, roots = np.zeros(size + 1, np.int64), np.zeros(size + 1, np.int64), np.zeros(size + 1, np.int64)
    tried = np.zeros(size + 1, np.int64)
    applied = np.zeros(size + 1, np.bool_)
    totals = np.full(size + 1, constant)
    depth = 0
    while depth >= 0:
        i = at[depth]
        if i == size:
            if totals[depth] + table[size, used[depth]] > max(value, _NONE / 2):
                value = totals[depth]
                _record(core, chosen, best)
            depth -= 1
            continue
        if applied[depth]:
            for e in range(pointers[i], pointers[at[depth + 1]]):
                undecided[rows[e]] += 1
                if chosen[i] == positive[e]:
                    true[rows[e]] -= 1
                else:
                    passed[rows[e]] -= shares[e]
            chosen[i] = applied[depth] = False
        if tried[depth] == 2:
            depth -= 1
            continue
        steps -= 1
        if steps < 0:
            return value, False
        with_it, without = _NONE, table[skip[i], used[depth]]
        if used[depth] + lengths[i] < width and roots[depth] + core.is_root[i] <= max_roots:
            with_it = priced[i] + table[i + 1, used[depth] + lengths[i]]
        take = (with_it > without) == (tried[depth] == 0)
        tried[depth] += 1
        ahead, needed = with_it if take else without, max(value + _TOLERANCE, _NONE / 2)
        if totals[depth] + ahead <= needed:
            tried[depth] = 2
            continue
        following = i + 1 if take else skip[i]
        slack = 0.0
        for e in range(pointers[i], pointers[following]):
            row = rows[e]
            undecided[row] -= 1
            if take == positive[e]:
                if weights[row] < 0:
                    slack += 0.0 if true[row] else passed[row]
                elif true[row]:
                    slack += prices[row]
                true[row] += 1
            else:
                passed[row] += shares[e]
                if weights[row] < 0:
                    slack += shares[e] if true[row] else 0.0
                elif undecided[row] == 0 and true[row] == 0:
                    slack += weights[row] - prices[row]
        chosen[i], applied[depth], at[depth + 1] = take, True, following
        if totals[depth] + ahead - slack > needed:
            totals[depth + 1] = totals[depth] + take * priced[i] - slack
            used[depth + 1] = used[depth] + take * lengths[i]
            roots[depth + 1] = roots[depth] + (take and core.is_root[i])
            depth += 1
            tried[depth], applied[depth] = 0, False
    return value, True
