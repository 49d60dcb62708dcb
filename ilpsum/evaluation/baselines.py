"""The systems that a summarizer is measured against, and the oracles that bound it."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import log2

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Floats, membership
from ilpsum.features.coverage import Concepts
from ilpsum.features.paper import is_content
from ilpsum.learn.losses import gains
from ilpsum.scoring.scorer import Scorer, Scores
from ilpsum.support.words import stems
from ilpsum.units.candidates import Candidates

_DAMPING = 0.85
_SIMILAR = 0.1


def lead(outline: Outline, count: int) -> str:
    return "\n".join(raw.text for raw in outline.sentences[:count])


def first_sentences(outline: Outline, words: int) -> str:
    """The longest run of whole opening sentences that fits, which may be none."""
    sizes = accumulate(len(raw.text.split()) for raw in outline.sentences[:words])
    return lead(outline, sum(size <= words for size in sizes))


def first_words(outline: Outline, words: int) -> str:
    lines = []
    for raw in outline.sentences[:words]:
        if kept := raw.text.split()[:words]:
            lines.append(" ".join(kept))
            words -= len(kept)
    return "\n".join(lines)


def lexrank(outline: Outline, words: int, count: int | None = None) -> str:
    """Erkan and Radev 2004: the most central sentences, `count` of them or as many as fit."""
    lines = [raw.text for raw in outline.sentences]
    vectors = TfidfVectorizer(analyzer=lambda line: stems(line, keep_stop_words=False) or [""]).fit_transform(lines)
    links = ((vectors @ vectors.T) > _SIMILAR).astype(float)
    degrees, rank = np.asarray(links.sum(axis=1)).ravel(), np.ones(len(lines))
    for _ in range(50):
        rank = 1 - _DAMPING + _DAMPING * (links @ (rank / degrees))
    chosen = []
    for i in np.argsort(-rank.round(9), kind="stable")[:count]:
        if count or len(lines[i].split()) <= words:
            chosen.append(i)
            words -= len(lines[i].split())
    return "\n".join(lines[i] for i in sorted(chosen))


class BigramCoverage(Scorer):
    """Cover the document's most frequent bigrams of content words (Gillick and Favre 2009)."""

    parses_all = True

    def score(self, candidates: Candidates, words: float) -> Scores:
        counts = Counter(
            pair for s in candidates.document.sentences for pair in pairwise(t.lower for t in s.tokens if is_content(t))
        )
        holders: dict[tuple[str, str], list[int]] = {}
        for unit in candidates.units:
            for pair in pairwise(token.lower for token in unit.tokens if is_content(token)):
                holders.setdefault(pair, []).append(unit.index)
        size = len(candidates.units)
        return Scores(
            np.zeros(size), membership(holders.values(), size), np.array([counts[pair] for pair in holders], float)
        )


class TreeKnapsack(Scorer):
    """Frequent words count for less the deeper their unit lies (Hirao et al. 2013)."""

    parses_all = True

    def score(self, candidates: Candidates, words: float) -> Scores:
        counts = Counter(token.lower for token in candidates.document.tokens)
        values = [
            sum(
                log2(1 + counts[word])
                for word in sorted({t.lower for t in unit.tokens if is_content(t) and any(map(str.isalpha, t.word))})
            )
            / len(candidates.with_ancestors(unit))
            for unit in candidates.units
        ]
        return Scores(np.array(values), membership([], len(values)), np.zeros(0))


class Oracle(Scorer):
    """The most reference words and bigrams that the units allow, less a cost for each word."""

    def __init__(self, outline: Outline, references: Sequence[str], word_cost: float) -> None:
        super().__init__(outline)
        self.references, self.word_cost = references, word_cost
        self.wanted = set(stems(" ".join(references)))

    def worth(self) -> Floats:
        return np.array([len(self.wanted.intersection(own)) / (len(own) + 10) for own in self.outline.stems])

    def score(self, candidates: Candidates, words: float) -> Scores:
        concepts = Concepts.build(candidates)
        weights = gains(concepts.grams, self.references, 1) + 0.5 * gains(concepts.grams, self.references, 2)
        sizes = np.array([sum(token.is_word for token in unit.tokens) for unit in candidates.units])
        useful = np.flatnonzero(weights)
        return Scores(-self.word_cost * sizes, concepts.covers[useful], weights[useful])
