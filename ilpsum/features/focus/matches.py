"""Where a text has a question's terms: in each sentence, each stretch and each title."""

from os.path import commonprefix

import numpy as np

from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Floats
from ilpsum.features.focus.question import Question, TermStatistics, root
from ilpsum.features.focus.stretches import stretches
from ilpsum.support.words import stems

_SAME_ROOT = 0.8  # how much of a match it is
_SAME_BEGINNING = 0.6


class Matches:
    """Each table has a column for each term."""

    def __init__(self, outline: Outline, focus: str, statistics: TermStatistics) -> None:
        self.outline, self.statistics = outline, statistics
        self.question = Question.of(focus, statistics)
        self.stretches = stretches(outline)
        self.titles = [stems(stretch.title) for stretch in self.stretches]
        sizes = [len(stretch.sentences) for stretch in self.stretches]
        self.stretch_of = np.repeat(np.arange(len(sizes)), sizes)
        self.starts = np.cumsum([0, *sizes[:-1]])  # each stretch's first sentence
        self.term_of = _matching_stems(self.question.terms, [*outline.stems, *self.titles])
        """For each stem of the text that matches a term: the term's number, and how well it matches."""

        speakers = [stems(raw.speaker) for raw in outline.sentences]
        self.counts = self._counted([own + speaker for own, speaker in zip(outline.stems, speakers, strict=True)])
        self.in_sentence = self.counts.clip(max=1)
        self.in_title = self._counted(self.titles).clip(max=1)
        self.stretch_counts = np.add.reduceat(self.counts, self.starts) + self.in_title
        self.in_stretch = self.stretch_counts.clip(max=1)

        self.shares = _shares(self.question.weights)
        """What each term is of the whole question."""
        holders = self.in_sentence.sum(axis=0)
        self.local_rarity = np.log(1 + (len(self.counts) - holders + 0.5) / (holders + 0.5))
        self.local_shares = _shares(self.question.weights * self.local_rarity * (self.in_stretch.max(axis=0) > 0))
        """The same among the terms that this text has, with less for those that it has everywhere."""

    def _counted(self, texts: list[list[str]]) -> Floats:
        counts = np.zeros((len(texts), len(self.question.terms)))
        for row, own in enumerate(texts):
            for term, strength in filter(None, map(self.term_of.get, own)):
                counts[row, term] += strength
        return counts


def _shares(weights: Floats) -> Floats:
    return weights / max(weights.sum(), 1e-9)


def _matching_stems(terms: list[str], texts: list[list[str]]) -> dict[str, tuple[int, float]]:
    roots = {root(term): number for number, term in enumerate(terms)}
    beginnings = {term[:4]: number for number, term in enumerate(terms) if len(term) >= 4 and term.isalpha()}
    found = {term: (number, 1.0) for number, term in enumerate(terms)}
    for own in set().union(*texts) - found.keys():
        if root(own) in roots:
            found[own] = roots[root(own)], _SAME_ROOT
        elif own[:4] in beginnings and _begin_alike(own, terms[beginnings[own[:4]]]):
            found[own] = beginnings[own[:4]], _SAME_BEGINNING
    return found


def _begin_alike(one: str, other: str) -> bool:
    """As "inventor" and "invent" do, or a word and its misspelling."""
    shorter, longer = sorted([len(one), len(other)])
    shared = len(commonprefix([one, other]))
    return shared >= max(min(shorter, 5), shorter - 2, longer - 4)
