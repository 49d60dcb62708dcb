"""The linear model: weights over unit features and coverage terms, and its folder."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ilpsum.analysis.document import Document, Sentence
from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Floats
from ilpsum.features.coverage import STOP_STEMS, Concepts
from ilpsum.features.dense import SCALE
from ilpsum.features.evidence import Evidence
from ilpsum.features.format1.word_model import WordModel
from ilpsum.features.groups import DIMENSIONS, GROUPS, columns, unit_features, vectorize
from ilpsum.features.vocabulary import Vocabulary
from ilpsum.scoring.scorer import Scorer, Scores
from ilpsum.support.folders import reading_model, write_metadata
from ilpsum.units.candidates import Candidates
from ilpsum.units.rules import Rules


@dataclass(slots=True)
class LinearModel:
    rules: Rules
    groups: tuple[str, ...]
    vocabulary: Vocabulary
    words: WordModel | None
    weights: Floats = field(default_factory=lambda: np.zeros(DIMENSIONS))
    budget: int = 50  # in words; what the weights were trained for
    training: dict[str, Any] = field(default_factory=dict)

    def evidence(self, document: Document) -> Evidence:
        probabilities = {"trees": self.words.probabilities(document)} if self.words else {}
        return Evidence(document, self.vocabulary, probabilities)

    def save(self, folder: Path) -> None:
        settings = {"rules": asdict(self.rules), "features": self.groups, "budget": self.budget}
        bases = self.words.depth if self.words else None
        write_metadata(folder, "ilp", **settings, word_model_bases=bases, training=self.training)
        used = np.flatnonzero(self.weights)
        np.savez_compressed(folder / "weights.npz", columns=used.astype(np.int32), values=self.weights[used])
        if self.words:
            self.words.save(folder)
        else:
            self.vocabulary.save(folder / "vocabulary.json.gz")

    @classmethod
    def load(cls, folder: Path) -> "LinearModel":
        with reading_model(folder, "ilp") as stored:
            if unknown := set(stored["features"]) - set(GROUPS):
                raise ValueError(f"unknown feature groups {sorted(unknown)}")
            bases = stored["word_model_bases"]
            words = None if bases is None else WordModel.load(folder, bases)
            vocabulary = words.vocabulary if words else Vocabulary.load(folder / "vocabulary.json.gz")
            weights = np.zeros(DIMENSIONS)
            with np.load(folder / "weights.npz") as arrays:
                weights[arrays["columns"]] = arrays["values"]
            rules, groups = Rules(**stored["rules"]), tuple(stored["features"])
            return cls(rules, groups, vocabulary, words, weights, int(stored["budget"]), stored["training"])


class LinearScorer(Scorer):
    parses_all = True

    def __init__(self, model: LinearModel, outline: Outline) -> None:
        super().__init__(outline)
        self.model, self.document = model, outline.parse()

    @cached_property
    def evidence(self) -> Evidence:
        return self.model.evidence(self.document)

    def score(self, candidates: Candidates, words: float) -> Scores:
        weights = self.model.weights
        features = unit_features(candidates, self.evidence, self.model.groups)
        concepts = Concepts.build(candidates, self.evidence)
        linear, gains = vectorize(features) @ weights, concepts.values @ weights[columns(concepts.names)]
        # The learned costs stop a summary near the trained length. Past it, they are eased to fill the budget.
        easing = max(1 - self.model.budget / max(words, 1), 0) * np.abs(gains).sum() / max(len(candidates.unit_of), 1)
        bonus = easing * np.array([sum(token.is_word for token in unit.tokens) for unit in candidates.units])

        def contributions(unit: int) -> list[tuple[str, float]]:
            totals: Counter[str] = Counter()
            for (name, value), column in zip(features[unit], columns(name for name, _ in features[unit]), strict=True):
                totals[name] += value * weights[column]
            return [*totals.items(), ("room in the budget", bonus[unit])]

        return Scores(linear + bonus, concepts.covers, gains, list(map(" ".join, concepts.grams)), contributions)

    def worth(self) -> Floats:
        return np.array([self._worth_of(sentence) for sentence in self.document.sentences])

    def _worth_of(self, sentence: Sentence) -> float:
        """The likely words of a sentence for its length; without probabilities, its frequent words."""
        tables, counts = (list(self.evidence.probabilities.values()), self.evidence.places[sentence.index].counts)
        values = {
            token.stem: sum(table[token.index, 0] for table in tables)
            if tables
            else SCALE * np.log1p(counts[token.lower])
            for token in sentence.tokens
            if token.stem and token.stem not in STOP_STEMS
        }
        return float(sum(values.values())) / (len(sentence.tokens) + 10)
