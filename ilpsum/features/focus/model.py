"""The learned `words` focus: which sentences answer a question, and which of their words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from ilpsum.analysis.document import Sentence
from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Floats
from ilpsum.features.focus.matches import Matches
from ilpsum.features.focus.question import TermStatistics
from ilpsum.features.focus.sentence_columns import sentence_columns
from ilpsum.features.focus.word_columns import word_rows
from ilpsum.support.folders import SHIPPED, reading_model
from ilpsum.support.trees import Booster, load_trees, predict

FOLDER = SHIPPED / "focus-words"
_STRAY_SHARE, _STRAY_WEIGHT = 0.2, 12  # to match less of a question than both is chance; a rare word weighs about 8


@dataclass(frozen=True, slots=True)
class FocusModel:
    statistics: TermStatistics
    sentence_trees: Booster
    word_trees: Booster


@cache
def load_focus_model(folder: Path = FOLDER) -> FocusModel:
    with reading_model(folder, "focus-words"):
        trees = [load_trees(folder / f"{name}.lightgbm.gz") for name in ("sentences", "words")]
        return FocusModel(TermStatistics.load(folder / "terms.json.gz"), *trees)


class Answers:
    """Where one text answers one question, judged by their words."""

    least_probability = 0.03  # where no sentence is this likely to answer, nothing bears on the question

    def __init__(self, outline: Outline, question: str, model: FocusModel | None = None) -> None:
        self.model = model or load_focus_model()
        self.matches = Matches(outline, question, self.model.statistics)
        self.columns = sentence_columns(self.matches)
        self.odds: Floats = predict(self.model.sentence_trees, self.columns)
        """For each sentence of the outline, the log odds that it holds the answer."""
        self.has_evidence = bool(self.matches.in_stretch.any())
        """Whether the odds depend on the question at all."""

    @property
    def bears(self) -> bool:
        """Whether anything in the text seems to bear on the question."""
        weights = self.matches.question.weights
        matched = (self.matches.in_stretch @ weights).max()
        is_stray = matched < min(_STRAY_SHARE * weights.sum(), _STRAY_WEIGHT)
        return bool(self.has_evidence and not is_stray and expit(self.odds.max()) >= self.least_probability)

    def word_odds(self, sentences: Sequence[Sentence]) -> list[Floats]:
        """For each of a sentence's `words()`, the log odds that it is in the answer, if the sentence holds that."""
        rows = [row for sentence in sentences for row in word_rows(self.matches, sentence)]
        odds = predict(self.model.word_trees, {name: [row[name] for row in rows] for name in rows[0]})
        return np.split(odds, np.cumsum([len(sentence.words()) for sentence in sentences[:-1]], dtype=int))
