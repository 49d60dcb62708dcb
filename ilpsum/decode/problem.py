"""The integer program that every scorer feeds and every solver reads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Choice = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Clause:
    """At least one of `on` is chosen, or at least one of `off` is not."""

    on: tuple[int, ...] = ()
    off: tuple[int, ...] = ()
    reason: str = ""

    def holds(self, chosen: Choice) -> bool:
        return any(chosen[i] for i in self.on) or not all(chosen[i] for i in self.off)


def membership(groups: Iterable[Iterable[int]], size: int) -> sparse.csr_array:
    """A 0/1 matrix with a row for each group of variables."""
    rows = [sorted(set(group)) for group in groups]
    pointers = np.cumsum([0, *map(len, rows)])
    columns = np.array([i for row in rows for i in row], dtype=np.int64)
    return sparse.csr_array((np.ones(len(columns)), columns, pointers), shape=(len(rows), size))


@dataclass(frozen=True, slots=True)
class Problem:
    """Maximize `scores · x + weights · y` over binary `x`, where `y[c]` is the OR of row c of `covers`.

    A variable requires its parent, which has a lower index; a root has the parent -1. The chosen
    lengths sum to between `floor` and `budget`, at most `max_roots` roots are chosen, and every clause holds.
    """

    parents: Ints
    lengths: Ints
    scores: Floats
    budget: int
    covers: sparse.csr_array
    weights: Floats
    clauses: Sequence[Clause] = field(default_factory=tuple)
    floor: int = 0
    max_roots: int | None = None

    def covered(self, chosen: Choice) -> Choice:
        return np.asarray(self.covers @ chosen.astype(float) > 0)

    def value(self, chosen: Choice) -> float:
        return float(self.scores @ chosen + self.weights @ self.covered(chosen))

    def allows(self, chosen: Choice) -> bool:
        parents = self.parents[chosen]
        return bool(
            self.floor <= self.lengths @ chosen <= self.budget
            and chosen[parents[parents >= 0]].all()
            and (self.max_roots is None or (parents < 0).sum() <= self.max_roots)
            and all(clause.holds(chosen) for clause in self.clauses)
        )


@dataclass(frozen=True, slots=True)
class Solution:
    """`chosen` is None where nothing feasible was found. If that is `proven`, nothing feasible exists."""

    chosen: Choice | None
    proven: bool
