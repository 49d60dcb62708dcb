"""What a scorer gives: numbers, and nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import sparse

from ilpsum.analysis.document import Document, Sentence
from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Floats
from ilpsum.features.cut_risk import cut_risks
from ilpsum.features.sentences.flaws import Flaws
from ilpsum.units.candidates import Candidates
from ilpsum.units.cuts.cut import Cut

Judgements = Mapping[tuple[int, int], tuple[float, float]]
"""The plausibility and the salience of cuts, by their first and their stopping token."""


@dataclass(frozen=True, slots=True)
class Scores:
    linear: Floats  # one for each unit
    covers: sparse.csr_array  # which units supply each concept
    weights: Floats  # one for each concept
    concepts: list[str] = field(default_factory=list)  # their names, for explanations
    contributions: Callable[[int], list[tuple[str, float]]] = lambda unit: []


class Scorer(ABC):
    """One scorer's reading of one document."""

    parses_all = False  # whether it needs every sentence parsed, and not only the candidates
    weighs_faults = False  # whether its numbers put a price on what a reader would complain of
    finds_main_point = True  # whether its numbers decide what the point is; if not, a clause demands one
    counted: int | None = None  # where its shortlist is counted in sentences, how many it has for each 50 words
    unpruned = 120  # a text of up to this many sentences enters the ILP whole

    def __init__(self, outline: Outline) -> None:
        self.outline = outline

    @cached_property
    def flaws(self) -> Flaws:
        return Flaws(self.outline)

    def room(self, words: float) -> float:
        """How many words the shortlist holds, for a summary of `words` words."""
        return 800 + 2 * words

    @abstractmethod
    def score(self, candidates: Candidates, words: float) -> Scores:
        """Scores for a summary of about `words` words."""

    def worth(self) -> Floats:
        """A quick estimate for each sentence of the outline, by which the shortlist is drawn up."""
        return -np.arange(len(self.outline.sentences), dtype=float)

    def judge(self, document: Document, sentences: Sequence[Sentence], cuts: Sequence[Sequence[Cut]]) -> Judgements:
        """What the scorer's span models say of each sentence's cuts, where it has such models."""
        return {}

    def cut_risks(
        self, document: Document, sentences: Sequence[Sentence], cuts: Sequence[Sequence[Cut]]
    ) -> list[list[float]]:
        """For each sentence's cuts, the probability that a reader would find a fault."""
        return cut_risks(document, sentences, cuts)


class ExtractingScorer(Scorer):
    """A scorer that thresholding can use too."""

    @property
    @abstractmethod
    def extraction(self) -> tuple[Floats, Floats]:
        """The probability that each sentence is extracted, and each token's word and bigram probabilities."""
