"""A question or topic, added to any scorer's numbers."""

from collections import Counter
from dataclasses import replace
from math import log

import numpy as np
from scipy import sparse

from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import membership
from ilpsum.errors import warn
from ilpsum.scoring.scorer import Scores
from ilpsum.support.words import stems
from ilpsum.units.candidates import Candidates

_FOCUS_WEIGHT = 1.5  # covering the whole focus is worth this many of the document's best sentences


class Focus:
    def __init__(self, outline: Outline, text: str) -> None:
        self.weights = _stem_weights(outline, text)
        self.relevance = np.array([sum(self.weights.get(stem, 0.0) for stem in set(own)) for own in outline.stems])
        """The share of the focus that each sentence covers."""

    def favour(self, candidates: Candidates, scores: Scores) -> Scores:
        """Each stem of the focus becomes one more concept, and sentences that hold several gain besides.

        That gain is spread over a sentence's words, since the answer to a question is often a phrase that could be cut.
        """
        if not self.weights:
            return scores
        gains = np.maximum(scores.weights, 0) @ scores.covers + np.maximum(scores.linear, 0)
        worth = _FOCUS_WEIGHT * max(np.bincount([unit.sentence.index for unit in candidates.units], gains).max(), 1.0)
        holders = [
            [unit.index for unit in candidates.units if any(t.stem == stem for t in unit.tokens)]
            for stem in self.weights
        ]
        together = np.array(
            [
                self.relevance[unit.sentence.index] ** 2 * len(unit.tokens) / len(unit.sentence.tokens)
                for unit in candidates.units
            ]
        )
        return replace(
            scores,
            linear=scores.linear + worth * together / 2,
            covers=sparse.vstack([scores.covers, membership(holders, len(candidates.units))], format="csr"),
            weights=np.concatenate([scores.weights, worth * np.array(list(self.weights.values()))]),
            concepts=[*scores.concepts, *(f"{stem} (focus)" for stem in self.weights)],
            contributions=lambda unit: [
                *scores.contributions(unit),
                ("related to the focus", worth * together[unit] / 2),
            ],
        )


def _stem_weights(outline: Outline, focus: str) -> dict[str, float]:
    """The focus's stems that the document has, weighted by how few sentences hold them. They sum to 1."""
    counts = Counter(stem for own in outline.stems for stem in set(own))
    asked = stems(focus, keep_stop_words=False) or stems(focus)
    rarity = {stem: log(1 + len(outline.sentences) / counts[stem]) for stem in asked if counts[stem]}
    if not rarity:
        warn("no word of the focus is in the document, so it has no effect; use the document's own words")
    return {stem: value / sum(rarity.values()) for stem, value in rarity.items()}
