"""Lower the bound by subgradient steps on the rows' prices."""

import numpy as np
from numba import njit

from ilpsum.decode.search.bound import best_priced_choice, fill_table, price
from ilpsum.decode.search.core import IMPOSSIBLE, LEAST_POSSIBLE, TOLERANCE, Array, Core, record, spread_costs

_SLOWING = 0.8  # of the pace, after a step that did not lower the bound


@njit
def tune(core: Core, table: Array, floor: int, max_roots: int, steps: int, best: Array, value: float) -> float:
    """Leave the best prices in `core`. A choice on the way that beats `value` goes into `best`; return its value."""
    lowest_bound, pace = np.inf, 1.0
    best_prices, best_shares = core.prices.copy(), core.shares.copy()
    for _ in range(steps):
        priced, constant = price(core)
        fill_table(core, priced, table, floor)
        if table[0, 0] < LEAST_POSSIBLE:
            break
        bound = constant + table[0, 0]
        if bound < lowest_bound:
            lowest_bound = bound
            best_prices, best_shares = core.prices.copy(), core.shares.copy()
        else:
            pace *= _SLOWING

        chosen = best_priced_choice(core, table)
        true_entries, shares_paid = _tally(core, chosen)
        true_value = _true_value(core, chosen, true_entries, max_roots)
        if true_value > value:
            value = true_value
            record(core, chosen, best)

        slopes, steepness = _slopes(core, true_entries, shares_paid)
        if steepness < TOLERANCE or bound <= value + TOLERANCE:
            break
        gap = min(bound - value, 0.25 * abs(bound) + 0.1)  # a guess while no good choice is known
        _move_prices(core, chosen, slopes, pace * gap / max(steepness, 1.0))
    _overwrite(core.prices, best_prices)
    _overwrite(core.shares, best_shares)
    return value


@njit
def _tally(core: Core, chosen: Array) -> tuple[Array, Array]:
    """For each row, how many entries the choice makes true, and the sum of their shares."""
    true_entries, shares_paid = np.zeros(len(core.weights)), np.zeros(len(core.weights))
    for i in range(len(chosen)):
        for entry in range(core.pointers[i], core.pointers[i + 1]):
            if chosen[i] == core.positive[entry]:
                true_entries[core.rows[entry]] += 1
                shares_paid[core.rows[entry]] += core.shares[entry]
    return true_entries, shares_paid


@njit
def _true_value(core: Core, chosen: Array, true_entries: Array, max_roots: int) -> float:
    total, roots = 0.0, 0
    for i in range(len(chosen)):
        if chosen[i]:
            total += core.scores[i]
            roots += core.is_root[i]
    if roots > max_roots:
        return IMPOSSIBLE
    for row, weight in enumerate(core.weights):
        if np.isinf(weight):
            if true_entries[row] == 0:
                return IMPOSSIBLE
        elif true_entries[row] > 0:
            total += weight
    return total


@njit
def _slopes(core: Core, true_entries: Array, shares_paid: Array) -> tuple[Array, float]:
    """Which way each price should move, and the sum of the squares. A price at its limit has no slope beyond it."""
    slopes, steepness = np.zeros(len(core.weights)), 0.0
    for row, weight in enumerate(core.weights):
        is_true = true_entries[row] > 0
        if weight < 0:
            if is_true:
                slopes[row] = 1 + shares_paid[row] / weight  # the part of the cost that went unpaid
        elif is_true:
            if core.prices[row] > 0:
                slopes[row] = 1 - true_entries[row]
        elif core.prices[row] < weight:
            slopes[row] = 1
        steepness += slopes[row] * slopes[row]
    return slopes, steepness


@njit
def _move_prices(core: Core, chosen: Array, slopes: Array, step: float) -> None:
    """Rewards and clauses follow their slopes. Costs shift onto the variables that were chosen."""
    for row, weight in enumerate(core.weights):
        if weight > 0:
            core.prices[row] = min(max(core.prices[row] + step * slopes[row], 0.0), weight)
    for i in range(len(chosen)):
        if chosen[i]:
            for entry in range(core.pointers[i], core.pointers[i + 1]):
                if core.weights[core.rows[entry]] < 0:
                    core.shares[entry] += 2 * step
    spread_costs(core)


@njit
def _overwrite(target: Array, source: Array) -> None:
    """`target[:] = source`, which numba takes seconds to compile."""
    for i in range(len(target)):
        target[i] = source[i]
