"""Lay a `Problem` out for the compiled search."""

import sys
from contextlib import nullcontext

import numpy as np
from numba.core import event

from ilpsum.decode.kernel import Core, search
from ilpsum.decode.problem import Ints, Problem, Solution

FULL_EFFORT = 8
_LARGEST_TABLE = 20_000_000


class _Notice(event.Listener):
    """Tells a waiting user why the first summary after installing is slow."""

    told = False

    def on_start(self, started: object) -> None:
        if not self.told and sys.stderr.isatty():
            print("ilpsum: compiling the solver (once; up to a minute)", file=sys.stderr)
        self.told = True

    def on_end(self, ended: object) -> None:
        pass


def solve_fast(problem: Problem, rounds: int = FULL_EFFORT) -> Solution:
    """Search for a fixed number of rounds, each four times as long as the last, so the clock plays no part."""
    size = len(problem.parents)
    budget = int(min(problem.budget, problem.lengths.sum()))
    if problem.floor > budget:
        return Solution(None, proven=True)
    if size * budget > _LARGEST_TABLE:
        return Solution(None, proven=False)
    position, subtree = _preorder(problem.parents)
    order = np.argsort(position)
    covers, count = problem.covers, len(problem.weights)
    literals = [
        (count + row, i, sign)
        for row, clause in enumerate(problem.clauses)
        for sign, group in ((1, clause.on), (0, clause.off))
        for i in group
    ]
    extra = np.array(literals, dtype=np.int64).reshape(-1, 3)
    rows = np.concatenate([np.repeat(np.arange(count), np.diff(covers.indptr)), extra[:, 0]])
    variables = position[np.concatenate([covers.indices, extra[:, 1]])]
    positive = np.concatenate([np.ones(covers.nnz, bool), extra[:, 2] > 0])
    by_variable = np.argsort(variables, kind="stable")
    core = Core(
        names=order,
        skip=(position + subtree)[order],
        is_root=problem.parents[order] < 0,
        lengths=problem.lengths[order].astype(np.int64),
        scores=problem.scores[order].astype(np.float64),
        pointers=np.searchsorted(variables[by_variable], np.arange(size + 1)),
        rows=rows[by_variable],
        positive=positive[by_variable],
        weights=np.concatenate([problem.weights, np.full(len(problem.clauses), np.inf)]),
        prices=np.concatenate([0.7 * np.maximum(problem.weights, 0), np.zeros(len(problem.clauses))]),
        shares=np.ones(len(rows)),
    )
    max_roots = size if problem.max_roots is None else problem.max_roots
    with nullcontext() if search.signatures else event.install_listener("numba:compile", _Notice()):
        chosen, found, complete = search(core, int(problem.floor), budget, int(max_roots), rounds)
    return Solution(chosen if found else None, complete)


def _preorder(parents: Ints) -> tuple[Ints, Ints]:
    """Each variable's place in a preorder walk, and the size of its subtree."""
    links = parents.tolist()
    sizes = [1] * (len(links) + 1)  # the last entry stands for the parent -1
    for i in range(len(links) - 1, -1, -1):
        sizes[links[i]] += sizes[i]
    position, free = [0] * len(links), [0] * (len(links) + 1)
    for i, parent in enumerate(links):
        position[i], free[i] = free[parent], free[parent] + 1
        free[parent] += sizes[i]
    return np.array(position, dtype=np.int64), np.array(sizes[:-1], dtype=np.int64)
