"""What is done to a `Problem` before any solver sees it."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ilpsum.decode.problem import Problem, membership

_NUDGE = 1e-7  # the most that a score is changed by


def merge_concepts(problem: Problem) -> Problem:
    """Concepts with the same holders become one, and a concept with one holder becomes part of its score.

    A holder below another is left out: it is never chosen without that one, and would only loosen a relaxation.
    """
    holders, ancestors = problem.covers.indices.tolist(), _ancestors(problem.parents.tolist())
    totals: dict[tuple[int, ...], float] = defaultdict(float)
    for (start, stop), weight in zip(pairwise(problem.covers.indptr.tolist()), problem.weights.tolist(), strict=True):
        own = holders[start:stop]
        if len(own) > 1:
            own = [holder for holder in own if ancestors[holder].isdisjoint(own)]
        totals[tuple(own)] += weight

    scores, shared = problem.scores.astype(float), {}
    for group, weight in totals.items():
        if len(group) == 1:
            scores[group[0]] += weight
        elif group and weight:
            shared[group] = weight
    covers = membership(shared, len(scores))
    return replace(problem, scores=scores, covers=covers, weights=np.array(list(shared.values()), float))


def _ancestors(parents: list[int]) -> list[set[int]]:
    ancestors: list[set[int]] = []
    for parent in parents:
        ancestors.append({parent, *ancestors[parent]} if parent >= 0 else set())
    return ancestors


def break_ties(problem: Problem) -> Problem:
    """Nudge each score by a fixed, irregular amount, so that one choice is the best and every solver finds that one."""
    nudges = np.random.RandomState(0).random(len(problem.scores))  # the one generator whose numbers NumPy never changes
    return replace(problem, scores=problem.scores + _NUDGE * nudges)
