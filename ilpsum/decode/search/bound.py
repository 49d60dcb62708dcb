"""The upper bound: rows become prices on the variables, and a dynamic program solves the tree knapsack that is left."""

import numpy as np
from numba import njit

from ilpsum.decode.search.core import IMPOSSIBLE, Array, Core


@njit
def price(core: Core) -> tuple[Array, float]:
    """Scores and a constant whose sum over any feasible choice is at least its true value."""
    constant = 0.0
    for row, weight in enumerate(core.weights):
        if np.isinf(weight):
            constant -= core.prices[row]
        elif weight > 0:
            constant += weight - core.prices[row]

    priced = core.scores.copy()
    for i in range(len(priced)):
        for entry in range(core.pointers[i], core.pointers[i + 1]):
            row = core.rows[entry]
            if core.weights[row] < 0:
                priced[i] -= core.shares[entry]
            elif core.positive[entry]:
                priced[i] += core.prices[row]
            else:  # the price is earned by leaving the variable out
                priced[i] -= core.prices[row]
                constant += core.prices[row]
    return priced, constant


@njit
def fill_table(core: Core, priced: Array, table: Array, floor: int) -> None:
    """table[i, used] becomes the best priced score of variables i onward, given the length used so far."""
    size, width = len(priced), table.shape[1]
    for used in range(width):
        table[size, used] = IMPOSSIBLE if used < floor else 0.0
    for i in range(size - 1, -1, -1):
        length, score = min(core.lengths[i], width), priced[i]
        here, if_skipped, if_taken = table[i], table[core.skip[i]], table[i + 1, length:]
        for used in range(width - length):
            here[used] = max(if_skipped[used], score + if_taken[used])
        for used in range(width - length, width):  # it no longer fits
            here[used] = if_skipped[used]


@njit
def best_priced_choice(core: Core, table: Array) -> Array:
    """The choice that earns table[0, 0]. It may break clauses, and hold too many roots."""
    chosen = np.zeros(len(core.names), np.bool_)
    i = used = 0
    while i < len(chosen):
        if table[i, used] > table[core.skip[i], used]:
            chosen[i] = True
            used += core.lengths[i]
            i += 1
        else:
            i = core.skip[i]
    return chosen


@njit
def best_with_each(core: Core, priced: Array, table: Array) -> Array:
    """For each variable, the best priced score of a choice that holds it."""
    width = table.shape[1]
    before = np.full(table.shape, IMPOSSIBLE)  # the table's mirror: the best score of the variables before i
    before[0, 0] = 0.0
    result = np.full(len(priced), IMPOSSIBLE)
    for i in range(len(priced)):
        length, after_subtree = core.lengths[i], core.skip[i]
        for used in range(width):
            so_far = before[i, used]
            if so_far <= IMPOSSIBLE:
                continue
            before[after_subtree, used] = max(before[after_subtree, used], so_far)
            if used + length < width:
                with_it = so_far + priced[i]
                before[i + 1, used + length] = max(before[i + 1, used + length], with_it)
                result[i] = max(result[i], with_it + table[i + 1, used + length])
    return result
