"""A question or topic, which outweighs any scorer's numbers.

Scores are in points: a sentence earns the percent chance that it holds the answer, shared among its words. So the
best choice is the one that is likeliest to keep the answer.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.special import expit, softmax

from ilpsum.analysis.document import Sentence
from ilpsum.decode.problem import Floats, membership
from ilpsum.features.faults import BAD_CUT, DANGLING, DEBRIS, EMPTY, REPEATS
from ilpsum.features.focus.concepts import question_concepts, topic_concepts
from ilpsum.features.focus.model import Answers
from ilpsum.features.focus.question import TOPIC
from ilpsum.features.focus.replies import favour_replies
from ilpsum.features.focus.word_columns import share_of
from ilpsum.scoring.scorer import Scores
from ilpsum.units.candidates import Candidates

ANSWER, RELATED, UNRELATED = "may hold the answer", "related to the focus", "unrelated to the focus"

_RELATED_TO_BEST = 0.05  # the least share of the best sentence's probability that a related one has
_ON_THE_SUBJECT = 0.2  # the least share of the best passage's probability, for its words to count as the focus's
_RETRIEVER = 1.5  # in log odds, between the passages with the best and the worst retrieval score
_LIKELY, _CONTEXT = 10, 3  # a sentence with so many points is parsed with so many before it

_BY_ANSWER, _BY_MATCH, _EVENLY = 0.55, 0.25, 0.2  # how a sentence's points are shared among its words
_FAULTS = {DANGLING: 0.1, EMPTY: 0.05, DEBRIS: 0.05, REPEATS: 0.2, BAD_CUT: 0.8}  # shares of a sentence's points
_CUT, _BAD_CUT = 0.05, 5.0  # points besides, so that no cut is made for a trifle
_UNRELATED_LINE, _UNRELATED_WORD = (
    2.5,
    0.1,
)  # points, where the summary may stop early; only a likely need outweighs them


@dataclass(frozen=True, slots=True)
class _Weights:
    terms: float  # points for having all of the focus's words
    scorer: float  # points for the scorer's best sentence
    without_terms: float  # in place of `_RELATED_TO_BEST`, for a sentence that has no word of the focus


_FOR_QUESTION = _Weights(terms=5, scorer=0.3, without_terms=0.25)
_FOR_TOPIC = _Weights(terms=800, scorer=5, without_terms=0.5)


class Focus:
    """With `only_related`, a sentence that does not bear on the focus is kept only where another needs it."""

    def __init__(self, answers: Answers, *, only_related: bool = False) -> None:
        self.answers, self.matches, self.only_related = answers, answers.matches, only_related
        self.is_topic = self.matches.question.kind == TOPIC
        self.weights = _FOR_TOPIC if self.is_topic else _FOR_QUESTION
        self.bears = answers.bears

    @cached_property
    def probabilities(self) -> Floats:
        """For each sentence, that it answers. Of sentences that are alike, the first stands for all."""
        outline, odds = self.matches.outline, favour_replies(self.matches, self.answers.odds)
        if np.ptp(scores := np.array(outline.source.scores or [0.0])) > 0:
            places = (scores - scores.min()) / np.ptp(scores)
            odds += _RETRIEVER * (places[[raw.block.passage for raw in outline.sentences]] - 0.5)
        is_first = np.isin(np.arange(len(odds)), [raw.index for raw in outline.distinct])
        return expit(odds) * is_first

    @cached_property
    def related(self) -> np.ndarray:
        best, has_a_term = self.probabilities.max(), self.matches.in_sentence.any(axis=1)
        least = best * np.where(has_a_term, _RELATED_TO_BEST, self.weights.without_terms)
        return self.bears & (self.probabilities >= np.maximum(least, min(self.answers.least_probability / 2, best)))

    @cached_property
    def points(self) -> Floats:
        """Each sentence's, before they are shared among its words."""
        points = 100 * self.probabilities / max(self.probabilities.sum(), 1e-12)
        return points * self.related if self.only_related else points

    @cached_property
    def on_subject(self) -> np.ndarray:
        """For each sentence, whether its passage is. In any other, a word of the focus is there by chance."""
        passages = [raw.block.passage for raw in self.matches.outline.sentences]
        chances = np.bincount(passages, self.probabilities)
        return chances[passages] >= _ON_THE_SUBJECT * chances.max()

    def worth(self, by_scorer: Floats) -> Floats:
        """The order in which sentences enter the shortlist."""
        lengths = np.array([len(own) for own in self.matches.outline.stems])
        ranks = np.argsort(np.argsort(-by_scorer, kind="stable"))
        held = self.matches.in_sentence * self.on_subject[:, None]
        rare_terms = held / np.maximum(held.sum(axis=0), 1) @ self.matches.shares
        worth = (self.points + self.weights.terms * rare_terms + self.weights.scorer / (1 + ranks)) / np.sqrt(
            lengths + 10
        )
        return worth + worth.max() * self.related if self.only_related else worth

    def room(self, words: float) -> float:
        """How many words the shortlist holds, for a summary of `words` words."""
        return (160 if self.is_topic else 80) + 1.5 * words

    def context(self) -> Iterator[int]:
        """The sentences just before the likeliest answers, which those may depend on."""
        for index in np.flatnonzero(self.points >= _LIKELY):
            opening = self.matches.starts[self.matches.stretch_of[index]]
            yield from range(max(index - _CONTEXT, opening), index)

    def favour(self, candidates: Candidates, scores: Scores) -> Scores:
        """The scorer's numbers are scaled down until they decide only between sentences that the focus finds alike."""
        sentence_of = np.array([unit.sentence.index for unit in candidates.units])
        counts = self.related[sentence_of] if self.only_related else np.ones(len(sentence_of), bool)
        gains = np.maximum(scores.weights, 0) @ scores.covers + np.abs(scores.linear)
        scale = self.weights.scorer / max(np.bincount(sentence_of, gains).max(), 1e-9)

        sizes = np.array([len(unit.tokens) for unit in candidates.units])
        is_core = np.array([unit.parent < 0 for unit in candidates.units])
        parts = {
            RELATED if self.is_topic else ANSWER: self._for_words(candidates),
            UNRELATED: -(_UNRELATED_LINE * is_core + _UNRELATED_WORD * sizes) * ~counts,
            **self._for_faults(candidates),
        }
        concepts = list((topic_concepts if self.is_topic else question_concepts)(self.matches, candidates))
        term_covers = membership([concept.units for concept in concepts], len(candidates.units))
        term_covers = term_covers * self.on_subject[sentence_of]
        covers = sparse.csr_array(sparse.vstack([scores.covers, term_covers], format="csr") * counts)
        covers.eliminate_zeros()

        def contributions(unit: int) -> list[tuple[str, float]]:
            totals = defaultdict(float, {name: values[unit] for name, values in parts.items()})
            for name, value in scores.contributions(unit):
                totals[name] += scale * value * counts[unit]
            return list(totals.items())

        return replace(
            scores,
            linear=scale * scores.linear * counts + sum(parts.values()),
            covers=covers,
            weights=np.concatenate(
                [scale * scores.weights, [self.weights.terms * concept.share for concept in concepts]]
            ),
            concepts=[*scores.concepts, *(concept.name for concept in concepts)],
            contributions=contributions,
        )

    def _for_words(self, candidates: Candidates) -> Floats:
        points = np.zeros(len(candidates.units))
        for sentence, odds in zip(candidates.sentences, self.answers.word_odds(candidates.sentences), strict=True):
            owners = [candidates.unit_of[token.index] for token in sentence.words()]
            np.add.at(points, owners, self.points[sentence.index] * self._word_shares(sentence, odds))
        return points

    def _word_shares(self, sentence: Sentence, odds: Floats) -> Floats:
        """An answer is of no use without the words that show what it answers."""
        matching = np.array([share_of(self.matches, token) for token in sentence.words()]) + 1e-9
        return _BY_ANSWER * softmax(odds) + _BY_MATCH * matching / matching.sum() + _EVENLY / len(odds)

    def _for_faults(self, candidates: Candidates) -> dict[str, Floats]:
        costs = {fault: np.zeros(len(candidates.units)) for fault in _FAULTS}
        for unit, fault, risk in candidates.risks:
            if fault in costs:
                points = _FAULTS[fault] * self.points[candidates.units[unit].sentence.index]
                costs[fault][unit] -= risk * (points + _BAD_CUT * (fault == BAD_CUT))
        for cut in candidates.units:  # it is made when its parent is chosen and it is not
            if cut.parent >= 0 and cut.tokens:
                costs[BAD_CUT][[cut.parent, cut.index]] += -_CUT, _CUT
        return costs
