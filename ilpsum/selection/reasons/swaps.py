"""What the summary would lose by making room for something that was left out."""

from itertools import accumulate
from math import inf

from ilpsum.selection.reasons.solved import Solved


def price_of_room(solved: Solved, added: list[int]) -> float:
    """The least loss among a few simple ways: to drop nothing, one line or phrase, or the weakest few.

    The solver may know a cheaper way, so whatever is worth more than this would surely be chosen.
    """
    needed = {i for unit in added for i in solved.path(unit)} | solved.relied_on(added)
    spare = [units for units in solved.removable if needed.isdisjoint(units)]
    problem, length = solved.problem, solved.used + sum(solved.lengths[i] for i in added)
    lines = {core for core in solved.children[-1] if solved.chosen[core] or core in added}

    def is_allowed(gone: frozenset[int]) -> bool:
        fits = problem.floor <= length - sum(solved.lengths[i] for i in gone) <= problem.budget
        return fits and (problem.max_roots is None or len(lines - gone) <= problem.max_roots)

    ways = [solved.removable[gone] for gone in spare if is_allowed(gone)]
    weakest = next(filter(is_allowed, accumulate(spare, frozenset.union, initial=frozenset[int]())), None)
    if weakest is not None and solved.can_lose(weakest):
        ways.append(solved.loss_without(list(weakest)))
    return min(ways, default=inf)
