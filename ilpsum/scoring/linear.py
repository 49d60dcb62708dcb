"""A linear model's scores for one text."""

from collections import defaultdict

import numpy as np

from ilpsum.analysis.document import Document, Sentence
from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Floats
from ilpsum.features.coverage import Concepts
from ilpsum.features.dense import PER_WORD, SCALE
from ilpsum.features.evidence import Evidence
from ilpsum.features.faults import BAD_CUT
from ilpsum.features.format1.sections import sections
from ilpsum.features.format1.word_model import SectionModel
from ilpsum.features.groups import unit_features
from ilpsum.features.word_model import Reading, WordModel
from ilpsum.scoring.budgets import TIGHT, roominess
from ilpsum.scoring.model import LinearModel
from ilpsum.scoring.scorer import Scorer, Scores
from ilpsum.units.candidates import Candidates

_FILLING = 0.8  # what a word earns in a roomy budget, besides having its cost waived
_SPARING = 0.12  # what it earns in any summary for readers, who miss a phrase that was cut while there was room


def two_stage_room(words: float) -> float:
    """The words of the shortlist that a ranker draws up."""
    return 130 + 2 * words


class LinearScorer(Scorer):
    def __init__(self, model: LinearModel, outline: Outline) -> None:
        super().__init__(outline)
        self.model = model
        self.reading = Reading(model.words, outline) if isinstance(model.words, WordModel) else None
        self.parses_all = model.words is None or model.words.parses_all
        self.weighs_faults = self.finds_main_point = "coherence" in model.groups
        if self.reading:
            self.unpruned = 0
        self._last: tuple[Document, Evidence] | None = None

    def room(self, words: float) -> float:
        return two_stage_room(words) if self.reading else super().room(words)

    def worth(self) -> Floats:
        return self.reading.worth if self.reading else self.likely_words()

    def likely_words(self) -> Floats:
        """Each sentence's likely words for its length; without probabilities, its frequent words. It parses all."""
        document = self.outline.parse()
        evidence = self.evidence(document)
        return np.array([_likely_words(sentence, evidence) for sentence in document.sentences])

    def evidence(self, document: Document) -> Evidence:
        if self._last is None or self._last[0] is not document:
            self._last = document, self.gather(document)
        return self._last[1]

    def gather(self, document: Document) -> Evidence:
        stories = sections(document) if self.model.format == 1 else [document.sentences]
        evidence = Evidence(stories, self.model.vocabulary)
        if trees := self.model.words if isinstance(self.model.words, SectionModel) else self.reading:
            evidence.probabilities["trees"] = trees.probabilities(document)
        return evidence

    def concepts(self, candidates: Candidates) -> Concepts:
        concepts = Concepts.build(candidates, self.evidence(candidates.document))
        return concepts.with_main_point(candidates) if self.weighs_faults else concepts

    def score(self, candidates: Candidates, words: float) -> Scores:
        weights, concepts = self.model.weights, self.concepts(candidates)
        features = unit_features(candidates, self.evidence(candidates.document), self.model.groups)
        linear = np.array([weights.total(own) for own in features], float)
        gains = concepts.values @ np.array([weights[name] for name in concepts.names])
        sizes = np.array([sum(token.is_word for token in unit.tokens) for unit in candidates.units])
        bonus = sizes * self._easing(words, float(np.abs(gains).sum()) / max(len(candidates.unit_of), 1))

        def contributions(unit: int) -> list[tuple[str, float]]:
            totals: dict[str, float] = defaultdict(float)
            for name, value in features[unit]:
                totals[name] += value * weights[name]
            return [*totals.items(), ("room in the budget", bonus[unit])]

        return Scores(linear + bonus, concepts.covers, gains, list(map(" ".join, concepts.grams)), contributions)

    def _easing(self, words: float, usual_gain: float) -> float:
        """A bonus for each word. The learned costs would stop a summary near the trained length, however much fits."""
        if self.model.format == 1:
            return max(1 - self.model.budget / max(words, 1), 0) * usual_gain
        share = roominess(words, min(self.model.budget, TIGHT))
        least = _SPARING if words and self.model.weights[BAD_CUT] else 0
        return max(share * (_FILLING + max(-SCALE * self.model.weights[PER_WORD], 0)), least)


def _likely_words(sentence: Sentence, evidence: Evidence) -> float:
    values = {}
    for token in sentence.tokens:
        if not token.stem or token.stem in evidence.vocabulary.stop_stems:
            continue
        if evidence.probabilities:
            values[token.stem] = sum(table[token.index, 0] for table in evidence.probabilities.values())
        else:
            values[token.stem] = SCALE * np.log1p(evidence.counts[sentence.index][token.lower])
    return float(sum(values.values())) / (len(sentence.tokens) + 10)
