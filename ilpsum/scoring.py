"""What a scorer gives the decoder."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from ilpsum.analysis.document import Document, Sentence
from ilpsum.decode.problem import Floats, Ints, Problem
from ilpsum.units.anaphora import add_pronoun_constraints
from ilpsum.units.candidates import Candidates
from ilpsum.units.coherence import connective_clauses, demonstrative_clauses, is_fragment, speaker_clauses
from ilpsum.units.cuts import Cut
from ilpsum.units.rules import Rules

_FRAGMENT_COST = 50.0  # far above any score, so that a fragment only fills a summary that would be too short
_TIE_BREAK = 1e-6


@dataclass(frozen=True, slots=True)
class Scores:
    linear: Floats  # one for each unit
    covers: sparse.csr_array  # which units supply each concept
    weights: Floats  # one for each concept
    concepts: list[str] = field(default_factory=list)  # their names, for explanations
    contributions: Callable[[int], list[tuple[str, float]]] = lambda unit: []


class Scorer(ABC):
    """One scorer's reading of one document."""

    shortlist: int | None = None  # score only this many sentences for each 50 words, even in a short document

    def __init__(self, document: Document, rules: Rules) -> None:
        self.document = document
        self.rules = rules

    @abstractmethod
    def score(self, candidates: Candidates, words: float) -> Scores:
        """Scores for a summary of about `words` words."""

    def worth(self, sentence: Sentence) -> float:
        """A quick estimate, by which sentences are pruned where there are too many."""
        return -sentence.index

    def cuts(self, sentence: Sentence) -> list[Cut]:
        return self.rules.cuts(sentence)

    def look_ahead(self, sentences: list[Sentence]) -> None:  # noqa: B027
        """A chance to batch the work that `cuts` is about to need."""

    def judgement(self, start: int, stop: int) -> tuple[float, float] | None:
        """A cut's plausibility and salience, where the scorer has them."""
        return None

    def candidates(self, sentences: list[Sentence], may_cut: Callable[[Cut], bool] = bool) -> Candidates:
        """The units and constraints. Training and decoding both get them here."""
        self.look_ahead(sentences)
        candidates = Candidates.build(self.document, sentences, lambda s: list(filter(may_cut, self.cuts(s))))
        if self.rules.guards:
            candidates.clauses += connective_clauses(candidates)
        if self.rules.anaphora:
            candidates.clauses += [*speaker_clauses(candidates), *demonstrative_clauses(candidates)]
            add_pronoun_constraints(candidates, self.rules)
        return candidates

    def problem(self, candidates: Candidates, scores: Scores, lengths: Ints, budget: int) -> Problem:
        """Among equal choices the earlier units win. A summary uses at least half its budget."""
        fixed = -_TIE_BREAK * np.arange(len(candidates.units))
        if self.rules.guards:
            cores = [unit for unit in candidates.units if unit.parent < 0]
            fragments = [unit.index for unit in cores if is_fragment(unit.sentence)]
            if 2 * len(fragments) < len(cores):
                fixed[fragments] -= _FRAGMENT_COST
        parents = np.array([unit.parent for unit in candidates.units], dtype=np.int64)
        floor = max((budget + 1) // 2, 1)
        return Problem(
            parents, lengths, scores.linear + fixed, budget, scores.covers, scores.weights, candidates.clauses, floor
        )
