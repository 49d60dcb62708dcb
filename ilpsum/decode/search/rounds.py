"""The search from start to end: rounds of shrinking, tuning and descending."""

import numpy as np
from numba import njit

from ilpsum.decode.search.bound import best_with_each, fill_table, price
from ilpsum.decode.search.core import IMPOSSIBLE, Array, Core, to_beat
from ilpsum.decode.search.descend import descend
from ilpsum.decode.search.shrink import shrink
from ilpsum.decode.search.tune import tune

_TUNING_STEPS = 8  # in the first round, and as many more in each later one
_DESCENDING_STEPS = 400  # in the first round, and four times the last in each later one


@njit
def search_in_rounds(core: Core, floor: int, budget: int, max_roots: int, rounds: int) -> tuple[Array, bool, bool]:
    """Return the best choice, whether one was found, and whether the search was complete."""
    best, value = np.zeros(len(core.names), np.bool_), IMPOSSIBLE
    alive = np.full(len(core.names), True)
    for number in range(rounds):
        core, possible = shrink(core, alive)
        if not possible:
            return best, value > IMPOSSIBLE, True

        table = np.empty((len(core.names) + 1, budget + 1))
        value = tune(core, table, floor, max_roots, _TUNING_STEPS * (number + 1), best, value)
        priced, constant = price(core)
        fill_table(core, priced, table, floor)

        steps = _DESCENDING_STEPS * 4**number
        value, complete = descend(core, priced, constant, table, max_roots, steps, best, value)
        if complete:
            return best, value > IMPOSSIBLE, True

        bounds = best_with_each(core, priced, table)
        alive = np.zeros(len(bounds), np.bool_)
        for i, bound in enumerate(bounds):
            alive[i] = bound + constant > to_beat(value)
    return best, value > IMPOSSIBLE, False
