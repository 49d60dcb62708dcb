"""What is known about a document before any unit is scored."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from heapq import nlargest
from itertools import pairwise
from statistics import fmean

import numpy as np

from ilpsum.analysis.document import Document
from ilpsum.decode.problem import Floats
from ilpsum.features.format1.sections import sections
from ilpsum.features.targets import stemmed_tokens
from ilpsum.features.vocabulary import Vocabulary

_LIKELIEST = 40  # bigrams; about as many as a summary holds


@dataclass(frozen=True, slots=True)
class Place:
    """Where a sentence stands in its section."""

    sentence: int
    paragraph: int
    opens_paragraph: bool
    counts: Counter[str]  # of the section's lower-cased words


@dataclass
class Evidence:
    document: Document
    vocabulary: Vocabulary
    probabilities: dict[str, Floats] = field(default_factory=dict)  # word and bigram columns, by their source
    extraction: Floats | None = None  # a probability for each sentence
    judgements: dict[tuple[int, int], tuple[float, float]] = field(default_factory=dict)
    """The plausibility and the salience of cuts, by their first and their stopping token."""

    @cached_property
    def places(self) -> list[Place]:
        places = []
        for section in sections(self.document):
            counts = Counter(token.lower for sentence in section for token in sentence.tokens)
            for i, sentence in enumerate(section):
                opens = i == 0 or section[i - 1].paragraph != sentence.paragraph
                places.append(Place(i, sentence.paragraph - section[0].paragraph, opens, counts))
        return places

    @cached_property
    def confidence(self) -> float:
        """The mean probability of each section's likeliest bigrams. It is high where the summary is easy to foresee."""
        bigrams = np.mean([table[:, 1] for table in self.probabilities.values()], axis=0).tolist()
        likeliest: list[float] = []
        for section in sections(self.document):
            highest: dict[tuple[str, str], float] = {}
            for a, b in pairwise(stemmed_tokens(section)):
                highest[a.stem, b.stem] = max(highest.get((a.stem, b.stem), 0), bigrams[a.index])
            likeliest += nlargest(_LIKELIEST, highest.values())
        return fmean(likeliest or [0])
