"""A training document reduced to arrays: its ILP, its features and its oracle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ilpsum.decode.fast import solve_fast
from ilpsum.decode.problem import Choice, Floats, Ints, Problem
from ilpsum.features.coverage import Gram
from ilpsum.features.groups import Named, unit_features
from ilpsum.learn.losses import FAULT_COSTS, ORDERS, WORD_COSTS, f1, gains, grams
from ilpsum.scoring.linear import LinearScorer
from ilpsum.scoring.scorer import Scores
from ilpsum.scoring.shortlist import shortlist
from ilpsum.selection.budget import Budget
from ilpsum.selection.problem import build_candidates, build_problem, parse_candidates
from ilpsum.support.words import stems
from ilpsum.units.candidates import Candidates
from ilpsum.units.rules import Rules

ORACLE_EFFORT = 3


@dataclass(slots=True)
class Example:
    problem: Problem  # holds only the scores that are not learned
    features: sparse.csr_array  # a row for each unit, over the first of `names`
    concept_features: NDArray[np.floating]  # a row for each concept, over the last of `names`
    names: list[str]
    gains: Floats  # of each concept
    costs: Floats  # of each unit, against the gain
    oracle: Choice
    words: tuple[list[str], Ints]  # each stem in order, and its unit
    references: dict[str, list[Counter[Gram]]]  # by the name of the loss
    columns: Ints | None = None  # where `names` stand among the trainer's weights

    def scored(self, weights: Floats, *, against_gain: bool = False) -> Problem:
        """The decode under `weights`, one for each of `names`. Loss-augmented if `against_gain`."""
        split = self.features.shape[1]
        scores = self.problem.scores + self.features @ weights[:split]
        values = self.concept_features @ weights[split:]
        if against_gain:
            scores, values = scores + self.costs, values - self.gains
        return replace(self.problem, scores=scores, weights=values)

    def joint_features(self, chosen: Choice) -> Floats:
        return np.concatenate([chosen @ self.features, self.problem.covered(chosen) @ self.concept_features])

    def measures(self, chosen: Choice) -> dict[str, float]:
        """F1 against the closest reference by each loss, and the expected "faults" as the F1 that they take away."""
        words, units = self.words
        printed = [words[i] for i in np.flatnonzero(chosen[units])]
        result = {
            loss: max(f1(grams(printed, order), reference) for reference in self.references[loss])
            for loss, order in ORDERS.items()
        }
        faults = float(_fault_costs(self.names) @ self.joint_features(chosen))
        return result | {"faults": -2 * faults / (self.problem.budget + self.references["rouge1"][0].total())}


def build_example(
    scorer: LinearScorer, rules: Rules, references: Sequence[str], budget: int, loss: str, recall: bool
) -> Example | None:
    """None where no summary fits. With `recall`, the gain is the paper's: content words, at no cost."""
    entered = shortlist(scorer, budget, sound=rules.coherence)
    candidates, _ = build_candidates(scorer, rules, *parse_candidates(scorer, entered))
    candidates.clauses += candidates.wishes
    evidence, concepts = scorer.evidence(candidates.document), scorer.concepts(candidates)
    features, names = _vectorize(unit_features(candidates, evidence, scorer.model.groups))
    lengths = Budget(budget).lengths(candidates)

    concept_gains = gains(concepts.grams, references, ORDERS[loss], content_only=recall)
    concept_gains -= concepts.values @ _fault_costs(concepts.names)
    costs = lengths * (0.0 if recall else WORD_COSTS[loss]) + features @ _fault_costs(names)
    useful = np.flatnonzero(concepts.values.any(axis=1) | (concept_gains > 0))
    blank = Scores(np.zeros(len(lengths)), concepts.covers[useful], np.zeros(len(useful)))
    problem = build_problem(candidates, blank, lengths, budget)
    best = replace(problem, scores=problem.scores - costs, weights=concept_gains[useful])
    oracle = solve_fast(best, ORACLE_EFFORT).chosen
    if oracle is None:
        return None
    return Example(
        problem,
        features,
        concepts.values[useful].astype(np.float32),
        names + concepts.names,
        concept_gains[useful],
        costs,
        oracle,
        _stems_in_order(candidates),
        {name: [grams(stems(reference), order) for reference in references] for name, order in ORDERS.items()},
    )


def _fault_costs(names: list[str]) -> Floats:
    return np.array([FAULT_COSTS.get(name, 0.0) for name in names])


def _vectorize(features: list[Named]) -> tuple[sparse.csr_array, list[str]]:
    numbers: dict[str, int] = {}
    columns = np.array([numbers.setdefault(name, len(numbers)) for own in features for name, _ in own], np.int32)
    values = np.array([value for own in features for _, value in own], np.float32)
    pointers = np.cumsum([0, *map(len, features)], dtype=np.int32)
    matrix = sparse.csr_array((values, columns, pointers), shape=(len(features), len(numbers)))
    matrix.sum_duplicates()
    return matrix, list(numbers)


def _stems_in_order(candidates: Candidates) -> tuple[list[str], Ints]:
    placed = [(t.index, t.stem, unit.index) for unit in candidates.units for t in unit.tokens if t.stem]
    for unit in candidates.units:
        if unit.replacement:
            placed += [(unit.start, stem, unit.index) for stem in stems(unit.replacement.text)]
    placed.sort(key=lambda item: item[0])
    return [stem for _, stem, _ in placed], np.array([unit for _, _, unit in placed], dtype=np.int32)
