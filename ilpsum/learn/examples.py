"""A training document reduced to arrays: its ILP, its features and its oracle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ilpsum.decode.fast import solve_fast
from ilpsum.decode.problem import Choice, Floats, Ints, Problem
from ilpsum.features.coverage import Concepts, Gram
from ilpsum.features.groups import columns, unit_features, vectorize
from ilpsum.learn.losses import ORDERS, WORD_COSTS, f1, gains, grams
from ilpsum.scoring.linear import LinearScorer
from ilpsum.scoring.scorer import Scores
from ilpsum.scoring.shortlist import shortlist
from ilpsum.selection.budget import Budget
from ilpsum.selection.problem import build_candidates, build_problem, parse_candidates
from ilpsum.support.words import stems
from ilpsum.units.rules import Rules

ORACLE_EFFORT = 4


@dataclass(frozen=True, slots=True)
class Example:
    problem: Problem  # holds only the scores that are not learned
    features: sparse.csr_array  # a row for each unit, over `columns`
    concept_features: NDArray[np.floating]  # a row for each concept, over the last of `columns`
    columns: Ints
    gains: Floats  # of each concept
    costs: Floats  # of each unit, against the gain
    oracle: Choice
    words: tuple[list[str], Ints]  # each stem in order, and its unit
    references: dict[str, list[Counter[Gram]]]  # by the name of the loss

    def scored(self, weights: Floats, *, against_gain: bool = False) -> Problem:
        """The decode under `weights`, which are this example's columns. Loss-augmented if `against_gain`."""
        split = self.features.shape[1]
        scores = self.problem.scores + self.features @ weights[:split]
        values = self.concept_features @ weights[split:]
        if against_gain:
            scores, values = scores + self.costs, values - self.gains
        return replace(self.problem, scores=scores, weights=values)

    def joint_features(self, chosen: Choice) -> Floats:
        return np.concatenate([chosen @ self.features, self.problem.covered(chosen) @ self.concept_features])

    def rouge(self, chosen: Choice, loss: str) -> float:
        """F1 of the chosen tokens against the closest reference."""
        words, units = self.words
        predicted = grams([words[i] for i in np.flatnonzero(chosen[units])], ORDERS[loss])
        return max(f1(predicted, reference) for reference in self.references[loss])


def build_example(
    scorer: LinearScorer, rules: Rules, references: Sequence[str], budget: int, loss: str, recall: bool
) -> Example | None:
    """None where no summary fits. With `recall`, the gain is the paper's: content words, at no cost."""
    candidates, _ = build_candidates(scorer, rules, *parse_candidates(scorer, shortlist(scorer, budget)))
    concepts = Concepts.build(candidates, scorer.evidence)
    concept_gains = gains(concepts.grams, references, ORDERS[loss], content_only=recall)
    useful = np.flatnonzero(concepts.values.any(axis=1) | (concept_gains > 0))
    lengths = Budget(budget).lengths(candidates)
    blank = Scores(np.zeros(len(lengths)), concepts.covers[useful], np.zeros(len(useful)))
    problem = build_problem(candidates, blank, lengths, budget)
    costs = lengths.astype(np.float64) * (0.0 if recall else WORD_COSTS[loss])
    best = replace(problem, scores=problem.scores - costs, weights=concept_gains[useful])
    oracle = solve_fast(best, ORACLE_EFFORT).chosen
    if oracle is None:
        return None
    matrix = vectorize(unit_features(candidates, scorer.evidence, scorer.model.groups))
    used, local = np.unique(matrix.indices, return_inverse=True)
    features = sparse.csr_array(
        (matrix.data.astype(np.float32), local.astype(np.int32), matrix.indptr), shape=(len(lengths), len(used))
    )
    placed = [(t.index, t.stem, unit.index) for unit in candidates.units for t in unit.tokens if t.stem]
    placed += [
        (unit.start, stem, unit.index)
        for unit in candidates.units
        if unit.replacement
        for stem in stems(unit.replacement.text)
    ]
    placed.sort(key=lambda item: item[0])
    return Example(
        problem,
        features,
        concepts.values[useful].astype(np.float32),
        np.concatenate([used, columns(concepts.names)]).astype(np.int32),
        concept_gains[useful],
        costs,
        oracle,
        ([stem for _, stem, _ in placed], np.array([unit for _, _, unit in placed], dtype=np.int32)),
        {name: [grams(stems(reference), order) for reference in references] for name, order in ORDERS.items()},
    )
