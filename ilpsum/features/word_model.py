"""The two stages that judge words. A ranker reads the whole text unparsed, and trees read its shortlist, parsed."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.special import expit, logit

from ilpsum.analysis.document import Document
from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Floats
from ilpsum.features.cues import CueWeights
from ilpsum.features.format1.word_model import SectionModel
from ilpsum.features.ranker_table import ranker_columns, ranker_cues
from ilpsum.features.statistics import Statistics
from ilpsum.features.targets import TARGETS, stemmed_tokens
from ilpsum.features.vocabulary import Vocabulary
from ilpsum.features.word_table import word_columns
from ilpsum.support.trees import Booster, load_trees, predict, save_trees

BASE_COLUMNS = [f"base_{target}" for target in TARGETS]
_RANKER = "ranker.lightgbm.gz"
_SURE = 1e-6


@dataclass
class WordModel:
    """An adapted model corrects the log odds of the `base` that it started from, and sees them as columns.

    While it is trained, a model lacks the parts that are not fitted yet.
    """

    vocabulary: Vocabulary
    cues: CueWeights
    ranker: Booster | None
    boosters: list[Booster]
    base: "WordModel | SectionModel | None" = None

    @property
    def parses_all(self) -> bool:
        return self.base is not None and self.base.parses_all

    def save(self, folder: Path) -> None:
        assert self.ranker is not None
        folder.mkdir(parents=True, exist_ok=True)
        self.vocabulary.save(folder / "vocabulary.json.gz")
        self.cues.save(folder / "cues.json.gz")
        save_trees(self.ranker, folder / _RANKER)
        for target, booster in zip(TARGETS, self.boosters, strict=True):
            save_trees(booster, folder / f"{target}.lightgbm.gz")
        if self.base:
            self.base.save(folder / "base")


def load_word_model(folder: Path, *, two_stages: bool | None = None) -> WordModel | SectionModel:
    """Where `two_stages` is not given, as for a base, the folder's files tell."""
    if not ((folder / _RANKER).exists() if two_stages is None else two_stages):
        return SectionModel.load(folder)
    boosters = [load_trees(folder / f"{target}.lightgbm.gz") for target in TARGETS]
    base = load_word_model(folder / "base") if BASE_COLUMNS[0] in boosters[0].feature_name() else None
    vocabulary, cues = Vocabulary.load(folder / "vocabulary.json.gz"), CueWeights.load(folder / "cues.json.gz")
    return WordModel(vocabulary, cues, load_trees(folder / _RANKER), boosters, base)


class Reading:
    """One model's view of one text."""

    def __init__(self, model: WordModel, outline: Outline) -> None:
        self.model, self.outline = model, outline
        self.statistics = Statistics(outline, model.vocabulary)
        self.base = Reading(model.base, outline) if isinstance(model.base, WordModel) else model.base

    @cached_property
    def ranker_table(self) -> dict[str, Floats]:
        columns = ranker_columns(self.statistics)
        columns["cues"] = np.array([self.model.cues.score(cues) for cues in ranker_cues(self.outline)])
        if isinstance(self.base, Reading):
            columns["base_worth"] = self.base.worth
        return columns

    @cached_property
    def worth(self) -> Floats:
        """For each sentence, how much of the summary it holds for its length. The text's best would have about 1."""
        assert self.model.ranker is not None
        return predict(self.model.ranker, self.ranker_table)

    def word_table(self, document: Document) -> dict[str, np.ndarray]:
        """A row for each of the document's `stemmed_tokens`, of which there must be some."""
        tokens = stemmed_tokens(document.sentences)
        columns = word_columns(document, tokens, self.statistics, self.ranker_table, self.worth)
        if self.base:
            earlier = self.base.probabilities(document)[[token.index for token in tokens]]
            columns.update(zip(BASE_COLUMNS, logit(earlier.clip(_SURE, 1 - _SURE)).T, strict=True))
        return columns

    def probabilities(self, document: Document) -> Floats:
        """A row for each token of the document: that its stem, and the bigram it begins, are in the summary."""
        result = np.zeros((len(document.tokens), len(TARGETS)))
        if rows := [token.index for token in stemmed_tokens(document.sentences)]:
            table = self.word_table(document)
            for target, booster in enumerate(self.model.boosters):
                result[rows, target] = expit(predict(booster, table) + table.get(BASE_COLUMNS[target], 0))
        return result
