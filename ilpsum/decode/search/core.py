"""The arrays that every step of the search reads."""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

Array = Any  # numba types the arrays for itself

TOLERANCE = 1e-11  # far below the nudges that break ties
IMPOSSIBLE = -1e18  # the value of a choice that breaks a constraint
LEAST_POSSIBLE = IMPOSSIBLE / 2  # scores added to IMPOSSIBLE stay below this


class Core(NamedTuple):
    """A problem whose variables are in preorder.

    An entry is the place of one variable in one row. Those of variable i are pointers[i]:pointers[i + 1].
    A row's weight is positive for a reward, negative for a cost, and infinite for a clause.
    """

    # For each variable:
    names: Array  # its number in the caller's problem
    skip: Array  # the first variable after its subtree
    is_root: Array
    lengths: Array
    scores: Array
    pointers: Array
    # For each entry:
    rows: Array
    positive: Array  # whether choosing the variable makes the entry true
    shares: Array  # in a cost's row, the part of the cost that the entry carries
    # For each row:
    weights: Array
    prices: Array  # the multiplier of a reward or a clause


@njit
def to_beat(value: float) -> float:
    """What a bound must exceed to promise a choice that is possible, and better than `value`."""
    return max(value + TOLERANCE, LEAST_POSSIBLE)


@njit
def record(core: Core, chosen: Array, best: Array) -> None:
    """Write a choice into `best`, in the caller's numbering."""
    best[:] = False
    for i in range(len(chosen)):
        best[core.names[i]] = chosen[i]


@njit
def spread_costs(core: Core) -> None:
    """Scale the shares of each cost to sum to that cost, which keeps the bound valid."""
    totals = np.zeros(len(core.weights))
    for entry, row in enumerate(core.rows):
        core.shares[entry] = max(core.shares[entry], 1e-12)
        totals[row] += core.shares[entry]
    for entry, row in enumerate(core.rows):
        if core.weights[row] < 0:
            core.shares[entry] *= -core.weights[row] / totals[row]
