"""The word trees of format 1, which read each section as a story of its own."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import expit

from ilpsum.analysis.codes import Table
from ilpsum.analysis.document import Document, Sentence
from ilpsum.decode.problem import Floats
from ilpsum.features.format1.sections import sections
from ilpsum.features.format1.token_table import COLUMNS, token_table
from ilpsum.features.targets import TARGETS, stemmed_tokens
from ilpsum.features.vocabulary import Vocabulary
from ilpsum.support.trees import Booster, load_trees, logits, save_trees


@dataclass
class SectionModel:
    """An adapted model corrects the log odds of the `base` that it started from, and sees them as columns."""

    parses_all = True

    vocabulary: Vocabulary
    boosters: list[Booster]
    base: "SectionModel | None" = None

    def table(self, section: list[Sentence]) -> Table:
        table = token_table(section, self.vocabulary)
        return np.hstack([table, self.base.logits(section)], dtype=np.float32) if self.base else table

    def logits(self, section: list[Sentence]) -> Floats:
        table = self.table(section)
        own = np.column_stack([logits(booster, table) for booster in self.boosters])
        return own + table[:, -len(TARGETS) :] if self.base else own

    def probabilities(self, document: Document) -> Floats:
        """A row for each token of the document, and a column for each target."""
        result = np.zeros((len(document.tokens), len(TARGETS)))
        for section in sections(document):
            if rows := [token.index for token in stemmed_tokens(section)]:
                result[rows] = expit(self.logits(section))
        return result * spread(document)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.vocabulary.save(folder / "vocabulary.json.gz")
        for target, booster in zip(TARGETS, self.boosters, strict=True):
            save_trees(booster, folder / f"{target}.lightgbm.gz")
        if self.base:
            self.base.save(folder / "base")

    @classmethod
    def load(cls, folder: Path) -> "SectionModel":
        boosters = [load_trees(folder / f"{target}.lightgbm.gz") for target in TARGETS]
        base = cls.load(folder / "base") if boosters[0].num_feature() > COLUMNS else None
        return cls(Vocabulary.load(folder / "vocabulary.json.gz"), boosters, base)


def spread(document: Document) -> Floats:
    """A column of factors that mark down a stem which only few sections of a long document use."""
    parts = sections(document)
    if len(parts) == 1:
        return np.ones((len(document.tokens), 1))
    counts = Counter(stem for part in parts for stem in {token.stem for token in stemmed_tokens(part)})
    shares = np.array([counts[token.stem] for token in document.tokens]) / len(parts)
    return np.asarray(0.6 + 0.4 * np.sqrt(shares))[:, None]
