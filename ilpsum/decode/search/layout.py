"""Lay a `Problem` out as the search's arrays."""

import numpy as np

from ilpsum.decode.problem import Choice, Ints, Problem
from ilpsum.decode.search.core import Core

_FIRST_PRICE = 0.7  # of a reward's weight


def lay_out(problem: Problem) -> Core:
    size, clauses = len(problem.parents), len(problem.clauses)
    position, subtree = _preorder(problem.parents)
    order = np.argsort(position)
    rows, variables, positive = _entries(problem)
    positions = position[variables]
    by_position = np.argsort(positions, kind="stable")
    return Core(
        names=order,
        skip=(position + subtree)[order],
        is_root=problem.parents[order] < 0,
        lengths=problem.lengths[order].astype(np.int64),
        scores=problem.scores[order].astype(np.float64),
        pointers=np.searchsorted(positions[by_position], np.arange(size + 1)),
        rows=rows[by_position],
        positive=positive[by_position],
        shares=np.ones(len(rows)),
        weights=np.concatenate([problem.weights, np.full(clauses, np.inf)]),
        prices=np.concatenate([_FIRST_PRICE * np.maximum(problem.weights, 0), np.zeros(clauses)]),
    )


def _entries(problem: Problem) -> tuple[Ints, Ints, Choice]:
    """Each entry's row, its variable, and whether choosing makes it true. Concepts come first, then clauses."""
    covers, concepts = problem.covers, len(problem.weights)
    literals = []
    for row, clause in enumerate(problem.clauses, start=concepts):
        literals += [(row, variable, True) for variable in clause.on]
        literals += [(row, variable, False) for variable in clause.off]
    rows, variables, positive = np.array(literals, dtype=np.int64).reshape(-1, 3).T
    return (
        np.concatenate([np.repeat(np.arange(concepts), np.diff(covers.indptr)), rows]),
        np.concatenate([covers.indices, variables]),
        np.concatenate([np.ones(covers.nnz, bool), positive.astype(bool)]),
    )


def _preorder(parents: Ints) -> tuple[Ints, Ints]:
    """Each variable's place in a preorder walk, and the size of its subtree."""
    parent_of = parents.tolist()
    sizes = [1] * (len(parent_of) + 1)  # here and in `next_free`, the last entry stands for the parent -1
    for i in reversed(range(len(parent_of))):
        sizes[parent_of[i]] += sizes[i]

    position = [0] * len(parent_of)
    next_free = [0] * (len(parent_of) + 1)  # where each variable's next child goes
    for i, parent in enumerate(parent_of):
        position[i] = next_free[parent]
        next_free[i] = position[i] + 1
        next_free[parent] += sizes[i]
    return np.array(position, dtype=np.int64), np.array(sizes[:-1], dtype=np.int64)
