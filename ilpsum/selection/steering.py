"""A reader's wishes: a focus to favour, phrases that must be in, and phrases that must not."""

import re
from collections import Counter
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from math import log

import numpy as np
from scipy import sparse

from ilpsum.analysis.document import Document, Sentence
from ilpsum.analysis.parsers.parse import plain
from ilpsum.decode.problem import Clause, membership
from ilpsum.errors import InputError, warn
from ilpsum.options import Options
from ilpsum.scoring.scorer import Scores
from ilpsum.support.words import stems
from ilpsum.units.candidates import Candidates
from ilpsum.units.cuts.cut import Cut

_FOCUS_WEIGHT = 1.5  # covering the whole focus is worth this many of the document's best sentences
_MOST_OCCURRENCES = 20  # of a phrase to keep, in a document long enough to be pruned


def _pattern(phrase: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(plain(phrase))}(?!\w)", re.IGNORECASE)


def _occurrences(sentences: list[Sentence], phrase: str) -> Iterator[range]:
    """The tokens of each place where a phrase stands as whole words, in any letter case."""
    pattern = _pattern(phrase)
    for sentence in sentences:
        pieces = [" " * token.spaced + token.word for token in sentence.tokens]
        ends = np.cumsum(list(map(len, pieces)))
        for match in pattern.finditer("".join(pieces)):
            first, last = np.searchsorted(ends, [match.start(), match.end() - 1], side="right")
            yield range(sentence.start + first, sentence.start + last + 1)


class Steering:
    def __init__(self, document: Document, sentences: list[Sentence], options: Options) -> None:
        self.document = document
        self.keep = {phrase: list(_occurrences(sentences, phrase)) for phrase in options.keep}
        self.drop = {phrase: list(_occurrences(sentences, phrase)) for phrase in options.drop}
        for phrase, places in self.keep.items():
            if not places:
                raise InputError(f'cannot keep "{phrase}": no sentence of the body holds it; copy it from the text')
            if clash := next((other for other in self.drop if _pattern(other).search(plain(phrase))), None):
                raise InputError(f'cannot both keep "{phrase}" and drop "{clash}"; leave one demand out')
        self.focus = _focus_weights(sentences, options.focus) if options.focus else {}

    def within(self, stretch: list[Sentence], keep: list[str]) -> "Steering":
        """The same wishes for one stretch of the document, which keeps those of `keep` that it holds."""

        def inside(demands: dict[str, list[range]]) -> dict[str, list[range]]:
            return {
                phrase: [p for p in places if stretch[0].start <= p.start < stretch[-1].stop]
                for phrase, places in demands.items()
            }

        part = copy(self)
        part.keep = {phrase: places for phrase, places in inside(self.keep).items() if places and phrase in keep}
        part.drop = inside(self.drop)
        return part

    def is_met(self, text: str) -> bool:
        return all(_pattern(phrase).search(plain(text)) for phrase in self.keep)

    @property
    def required(self) -> set[int]:
        """Sentences that pruning must leave in."""
        tokens = self.document.tokens
        return {tokens[place.start].sentence for places in self.keep.values() for place in places[:_MOST_OCCURRENCES]}

    def relevance(self, sentence: Sentence) -> float:
        """The share of the focus that a sentence covers."""
        return (
            sum(self.focus.get(stem, 0.0) for stem in {token.stem for token in sentence.tokens}) if self.focus else 0.0
        )

    def may_cut(self, cut: Cut) -> bool:
        """No cut begins or ends inside a phrase to keep, so each occurrence lies in one unit."""
        edges = (cut.start, cut.stop)
        return not any(
            place.start < edge < place.stop for places in self.keep.values() for place in places for edge in edges
        )

    def clauses(self, candidates: Candidates) -> Iterator[Clause]:
        unit_of = candidates.unit_of
        for phrase, places in self.keep.items():
            present = [place for place in places if place.start in unit_of]
            yield Clause(
                tuple(sorted({unit_of[place.start] for place in present})),
                (),
                f'it holds "{phrase}", which must be kept',
            )
            yield from (
                Clause((), (u.index,)) for u in candidates.units if u.replacement and any(u.start in p for p in present)
            )
        for places in self.drop.values():
            yield from (
                Clause((), tuple(sorted({unit_of[i] for i in place}))) for place in places if place.start in unit_of
            )
        for unit in candidates.units:
            if unit.replacement and self.forbids(unit.replacement.text):
                yield Clause((), (unit.index,))

    def forbids(self, text: str) -> bool:
        return any(_pattern(phrase).search(plain(text)) for phrase in self.drop)

    def favour(self, candidates: Candidates, scores: Scores) -> Scores:
        """Each stem of the focus becomes one more concept, and sentences that hold several gain besides.

        That gain is spread over a sentence's words, since the answer to a question is often a phrase that could be cut.
        """
        if not self.focus:
            return scores
        gains = np.maximum(scores.weights, 0) @ scores.covers + np.maximum(scores.linear, 0)
        worth = _FOCUS_WEIGHT * max(np.bincount([unit.sentence.index for unit in candidates.units], gains).max(), 1.0)
        holders = [
            [unit.index for unit in candidates.units if any(t.stem == stem for t in unit.tokens)] for stem in self.focus
        ]
        together = np.array(
            [
                self.relevance(unit.sentence) ** 2 * len(unit.tokens) / len(unit.sentence.tokens)
                for unit in candidates.units
            ]
        )
        return replace(
            scores,
            linear=scores.linear + worth * together / 2,
            covers=sparse.vstack([scores.covers, membership(holders, len(candidates.units))], format="csr"),
            weights=np.concatenate([scores.weights, worth * np.array(list(self.focus.values()))]),
            concepts=[*scores.concepts, *(f"{stem} (focus)" for stem in self.focus)],
            contributions=lambda unit: [
                *scores.contributions(unit),
                ("related to the focus", worth * together[unit] / 2),
            ],
        )


def _focus_weights(sentences: list[Sentence], focus: str) -> dict[str, float]:
    """The focus's stems that the document has, weighted by how few sentences hold them. They sum to 1."""
    counts = Counter(stem for sentence in sentences for stem in {token.stem for token in sentence.tokens})
    asked = stems(focus, keep_stop_words=False) or stems(focus)
    rarity = {stem: log(1 + len(sentences) / counts[stem]) for stem in asked if counts[stem]}
    if not rarity:
        warn("no word of the focus is in the document, so it has no effect; use the document's own words")
    return {stem: value / sum(rarity.values()) for stem, value in rarity.items()}
