"""The depth-first search, which takes or skips one variable at each depth."""

from typing import NamedTuple

import numpy as np
from numba import njit

from ilpsum.decode.search.core import IMPOSSIBLE, LEAST_POSSIBLE, Array, Core, record, to_beat

_BOTH = 2  # branches


class _Path(NamedTuple):
    """The search's stack. For each depth, the state before that depth's decision, and how far it has got."""

    variable: Array
    used: Array  # length
    roots: Array
    total: Array  # the priced score, less the slack
    tried: Array  # how many of the two branches
    in_force: Array  # whether the last branch tried is still counted in the `_Tally`


class _Tally(NamedTuple):
    """For each row, what the decisions so far have made of its entries."""

    true: Array
    undecided: Array
    unpaid: Array  # the shares of the entries that came out false


@njit
def descend(
    core: Core, priced: Array, constant: float, table: Array, max_roots: int, steps: int, best: Array, value: float
) -> tuple[float, bool]:
    """Search, better branch first. Return the best value, and whether every branch was closed within `steps`."""
    size, width = len(priced), table.shape[1]
    path, tally = _empty_path(size + 1, constant), _empty_tally(core)
    chosen = np.zeros(size, np.bool_)
    depth = 0
    while depth >= 0:
        i, used, total = path.variable[depth], path.used[depth], path.total[depth]
        if i == size:  # everything is decided
            if total + table[size, used] > max(value, LEAST_POSSIBLE):
                value = total
                record(core, chosen, best)
            depth -= 1
            continue
        if path.in_force[depth]:
            _undo(core, tally, i, path.variable[depth + 1], chosen[i])
            chosen[i] = path.in_force[depth] = False
        if path.tried[depth] == _BOTH:
            depth -= 1
            continue
        steps -= 1
        if steps < 0:
            return value, False

        # Pick the branch: the better one on the first visit, and the other on the second.
        if_taken, if_skipped = IMPOSSIBLE, table[core.skip[i], used]
        if used + core.lengths[i] < width and path.roots[depth] + core.is_root[i] <= max_roots:
            if_taken = priced[i] + table[i + 1, used + core.lengths[i]]
        take = if_taken > if_skipped
        if path.tried[depth] > 0:
            take = not take
        path.tried[depth] += 1
        bound = total + (if_taken if take else if_skipped)
        if bound <= to_beat(value):
            path.tried[depth] = _BOTH  # a branch that is left is no better
            continue

        # Decide, and go deeper unless the rows' slack has used up the branch's promise.
        following = i + 1 if take else core.skip[i]
        slack = _decide(core, tally, i, following, take)
        chosen[i] = take
        path.in_force[depth] = True
        path.variable[depth + 1] = following
        if bound - slack > to_beat(value):
            path.total[depth + 1] = total + take * priced[i] - slack
            path.used[depth + 1] = used + take * core.lengths[i]
            path.roots[depth + 1] = path.roots[depth] + (take and core.is_root[i])
            depth += 1
            path.tried[depth] = 0
            path.in_force[depth] = False
    return value, True


@njit
def _empty_path(depths: int, constant: float) -> _Path:
    return _Path(
        variable=np.zeros(depths, np.int64),
        used=np.zeros(depths, np.int64),
        roots=np.zeros(depths, np.int64),
        total=np.full(depths, constant),
        tried=np.zeros(depths, np.int64),
        in_force=np.zeros(depths, np.bool_),
    )


@njit
def _empty_tally(core: Core) -> _Tally:
    count = len(core.weights)
    tally = _Tally(true=np.zeros(count, np.int64), undecided=np.zeros(count, np.int64), unpaid=np.zeros(count))
    for row in core.rows:
        tally.undecided[row] += 1
    return tally


@njit
def _decide(core: Core, tally: _Tally, first: int, stop: int, take: bool) -> float:
    """Take or leave the variables first:stop. Return the slack: by how much their prices overstate their worth."""
    slack = 0.0
    for entry in range(core.pointers[first], core.pointers[stop]):
        row = core.rows[entry]
        is_cost, was_true = core.weights[row] < 0, tally.true[row] > 0
        tally.undecided[row] -= 1
        if take == core.positive[entry]:
            tally.true[row] += 1
            if is_cost and not was_true:  # the whole cost falls due, with the shares that were passed over
                slack += tally.unpaid[row]
            elif not is_cost and was_true:  # a price is earned only once
                slack += core.prices[row]
        else:
            tally.unpaid[row] += core.shares[entry]
            if is_cost and was_true:
                slack += core.shares[entry]
            elif not is_cost and not was_true and tally.undecided[row] == 0:  # a reward is lost, or a clause broken
                slack += core.weights[row] - core.prices[row]
    return slack


@njit
def _undo(core: Core, tally: _Tally, first: int, stop: int, taken: bool) -> None:
    for entry in range(core.pointers[first], core.pointers[stop]):
        row = core.rows[entry]
        tally.undecided[row] += 1
        if taken == core.positive[entry]:
            tally.true[row] -= 1
        else:
            tally.unpaid[row] -= core.shares[entry]
