"""Groups of variables in which every pair clashes, as near-copies of a sentence do.

A clause against a pair does not bind a relaxation that takes half of each, so a general solver cannot tell from
such clauses what a third or fourth copy costs. It can from a row for the whole group.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from ilpsum.decode.problem import Problem

_ALIKE = 0.5  # a relaxation pays for a group's cheapest pairs, so none may cost under this share of the dearest

Pair = frozenset[int]


@dataclass(frozen=True, slots=True)
class Clique:
    """For each pair of chosen `members`, another of the `excuses` must be chosen. A pair that has none is ruled out."""

    members: list[int]
    excuses: list[int]


def cliques(problem: Problem) -> Iterator[Clique]:
    """Groups of three or more, grown greedily from the dearest pairs. Every one follows from the clauses."""
    costs, excuses = _clashes(problem)
    rivals: dict[int, dict[int, float]] = defaultdict(dict)
    for (first, second), cost in costs.items():
        rivals[first][second] = rivals[second][first] = cost

    covered: set[Pair] = set()
    for pair in sorted(costs, key=costs.__getitem__, reverse=True):
        if pair in covered:
            continue
        members = _grown(sorted(pair), rivals, _ALIKE * costs[pair])
        pairs = [frozenset(two) for two in combinations(members, 2)]
        covered.update(pairs)
        if len(members) > 2:
            yield Clique(members, [excuse for own in pairs for excuse in excuses[own]])


def _clashes(problem: Problem) -> tuple[dict[Pair, float], dict[Pair, tuple[int, ...]]]:
    """What it costs to choose both of a pair, and the variable, if any, that allows it."""
    costs: dict[Pair, float] = {}
    excuses: dict[Pair, tuple[int, ...]] = {}
    for clause in problem.clauses:
        pair = frozenset(clause.off)
        if len(pair) == 2 and len(clause.on) <= 1:
            cost = -problem.scores[clause.on[0]] if clause.on else math.inf
            if cost > costs.get(pair, 0):
                costs[pair], excuses[pair] = cost, clause.on
    return costs, excuses


def _grown(members: list[int], rivals: dict[int, dict[int, float]], least: float) -> list[int]:
    """Add each variable whose pair with every member so far costs at least `least`."""
    own = rivals[members[0]]
    for other in sorted(own, key=own.__getitem__, reverse=True):
        if all(rivals[other].get(member, 0) >= least for member in members):
            members = [*members, other]
    return members
