"""What is known about a document before any unit is scored."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from heapq import nlargest
from itertools import pairwise
from statistics import fmean

import numpy as np

from ilpsum.analysis.document import Sentence
from ilpsum.decode.problem import Floats
from ilpsum.features.targets import stemmed_tokens
from ilpsum.features.vocabulary import Vocabulary

_LIKELIEST = 40  # bigrams; about as many as a summary holds


@dataclass(frozen=True, slots=True)
class Place:
    sentence: int
    paragraph: int
    opens_paragraph: bool


@dataclass
class Evidence:
    stories: list[list[Sentence]]  # the parsed sentences as one story; for a model of format 1, one for each section
    vocabulary: Vocabulary
    probabilities: dict[str, Floats] = field(default_factory=dict)  # word and bigram columns, by their source
    extraction: Floats | None = None  # a probability for each sentence
    judgements: dict[tuple[int, int], tuple[float, float]] = field(default_factory=dict)
    """The plausibility and the salience of cuts, by their first and their stopping token."""

    @cached_property
    def places(self) -> dict[int, Place]:
        """Where each sentence stands in its story."""
        places = {}
        for number, story in enumerate(self.stories):
            first, first_paragraph = (story[0].index, story[0].paragraph) if number else (0, 0)
            for sentence in story:
                opens = sentence is story[0] or sentence.raw.start == sentence.raw.block.start
                places[sentence.index] = Place(sentence.index - first, sentence.paragraph - first_paragraph, opens)
        return places

    @cached_property
    def counts(self) -> dict[int, Counter[str]]:
        """For each sentence, the lower-cased words of its story."""
        counts = {}
        for story in self.stories:
            words = Counter(token.lower for sentence in story for token in sentence.tokens)
            counts.update({sentence.index: words for sentence in story})
        return counts

    @cached_property
    def confidence(self) -> float:
        """The mean probability of each story's likeliest bigrams. It is high where the summary is easy to foresee."""
        bigrams = np.mean([table[:, 1] for table in self.probabilities.values()], axis=0).tolist()
        likeliest: list[float] = []
        for story in self.stories:
            highest: dict[tuple[str, str], float] = {}
            for a, b in pairwise(stemmed_tokens(story)):
                highest[a.stem, b.stem] = max(highest.get((a.stem, b.stem), 0), bigrams[a.index])
            likeliest += nlargest(_LIKELIEST, highest.values())
        return fmean(likeliest or [0])
