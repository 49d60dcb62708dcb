"""Make a problem smaller once some variables are known to be left out."""

import numpy as np
from numba import njit

from ilpsum.decode.search.core import Array, Core, spread_costs


@njit
def shrink(core: Core, alive: Array) -> tuple[Core, bool]:
    """Drop dead variables and settled rows, and say whether the clauses can still hold."""
    for i in range(len(alive)):
        if not alive[i]:
            alive[i : core.skip[i]] = False
    is_open, possible = _open_rows(core, alive)
    smaller = _restricted(core, alive, is_open)
    spread_costs(smaller)
    return smaller, possible


@njit
def _open_rows(core: Core, alive: Array) -> tuple[Array, bool]:
    """Which rows still tie variables together, and whether each open clause has a variable left to satisfy it."""
    living = np.zeros(len(core.weights), np.int64)
    satisfied = np.zeros(len(core.weights), np.bool_)
    for i in range(len(alive)):
        for entry in range(core.pointers[i], core.pointers[i + 1]):
            if alive[i]:
                living[core.rows[entry]] += 1
            elif not core.positive[entry]:
                satisfied[core.rows[entry]] = True

    is_open = np.zeros(len(core.weights), np.bool_)
    possible = True
    for row, weight in enumerate(core.weights):
        if np.isinf(weight):
            is_open[row] = not satisfied[row]
            if is_open[row] and living[row] == 0:
                possible = False
        else:
            is_open[row] = living[row] > 1 and weight != 0
    return is_open, possible


@njit
def _restricted(core: Core, alive: Array, is_open: Array) -> Core:
    """The living variables and the open rows. A concept with one holder left becomes part of that holder's score."""
    variable_number = _count_before(alive)
    scores = core.scores.copy()
    pointers = np.zeros(variable_number[-1] + 1, np.int64)
    entry_stays = np.zeros(len(core.rows), np.bool_)
    entries = 0
    for i in range(len(alive)):
        if not alive[i]:
            continue
        for entry in range(core.pointers[i], core.pointers[i + 1]):
            row = core.rows[entry]
            if is_open[row]:
                entry_stays[entry] = True
                entries += 1
            elif not np.isinf(core.weights[row]):
                scores[i] += core.weights[row]
        pointers[variable_number[i] + 1] = entries
    return Core(
        names=_kept(core.names, alive),
        skip=_renumbered(_kept(core.skip, alive), variable_number),
        is_root=_kept(core.is_root, alive),
        lengths=_kept(core.lengths, alive),
        scores=_kept(scores, alive),
        pointers=pointers,
        rows=_renumbered(_kept(core.rows, entry_stays), _count_before(is_open)),
        positive=_kept(core.positive, entry_stays),
        shares=_kept(core.shares, entry_stays),
        weights=_kept(core.weights, is_open),
        prices=_kept(core.prices, is_open),
    )


# These three are loops because numba takes several times as long to compile NumPy's own forms of them.


@njit
def _count_before(stays: Array) -> Array:
    """How many items stay before each place, the end included. That is the new number of an item that stays."""
    counts = np.zeros(len(stays) + 1, np.int64)
    for i in range(len(stays)):
        counts[i + 1] = counts[i] + stays[i]
    return counts


@njit
def _kept(values: Array, stays: Array) -> Array:
    kept, count = values.copy(), 0
    for i in range(len(values)):
        if stays[i]:
            kept[count] = values[i]
            count += 1
    return kept[:count]


@njit
def _renumbered(numbers: Array, new_number: Array) -> Array:
    for i in range(len(numbers)):
        numbers[i] = new_number[numbers[i]]
    return numbers
