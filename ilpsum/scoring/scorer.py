"""What a scorer gives: numbers, and nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from scipy import sparse

from ilpsum.analysis.document import Document, Sentence
from ilpsum.decode.problem import Floats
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

    shortlist: int | None = None  # score only this many sentences for each 50 words, even in a short document

    def __init__(self, document: Document) -> None:
        self.document = document

    @abstractmethod
    def score(self, candidates: Candidates, words: float) -> Scores:
        """Scores for a summary of about `words` words."""

    def worth(self, sentence: Sentence) -> float:
        """A quick estimate, by which sentences are pruned where there are too many."""
        return -sentence.index

    def judge(self, sentences: Sequence[Sentence], cuts: Sequence[Sequence[Cut]]) -> Judgements:
        """What the scorer's span models say of each sentence's cuts, where it has such models."""
        return {}


class ExtractingScorer(Scorer):
    """A scorer that thresholding can use too."""

    @property
    @abstractmethod
    def extraction(self) -> tuple[Floats, Floats]:
        """The probability that each sentence is extracted, and each token's word and bigram probabilities."""
