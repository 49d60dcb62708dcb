"""The learned guard: how likely a cut is to break its sentence, make it false or leave a stub."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ilpsum.analysis.document import Document, Sentence
from ilpsum.features.cues import CueWeights
from ilpsum.features.cut_columns import Outline, Row, cut_columns
from ilpsum.features.cut_cues import cut_cues
from ilpsum.support.folders import SHIPPED, reading_model
from ilpsum.support.trees import Booster, as_table, load_trees, logits
from ilpsum.units.cuts.cut import Cut
from ilpsum.units.guards.site import Site

MOST_RISK = 0.27  # a riskier cut is not offered
MOST_RISK_PER_WORD = 0.025  # nor is one that saves too few words for its risk


@dataclass(frozen=True, slots=True)
class CutGuard:
    """Boosted trees judge a cut's structure, and cue weights its words. A logistic regression blends their log odds."""

    trees: Booster
    names: list[str]  # of the trees' columns
    cues: CueWeights
    tree_weight: float
    cue_weight: float
    bias: float

    def risks(self, rows: list[Row], cues: list[list[str]]) -> NDArray[np.float64]:
        by_trees = logits(self.trees, as_table(by_column(rows), self.names))
        by_cues = np.array([self.cues.score(own) for own in cues])
        odds = self.tree_weight * by_trees + self.cue_weight * by_cues + self.bias
        return 1 / (1 + np.exp(-odds))


@cache
def load_cut_guard(folder: Path = SHIPPED / "cuts") -> CutGuard:
    with reading_model(folder, "cuts") as stored:
        trees = load_trees(folder / "structure.lightgbm.gz")
        return CutGuard(trees, trees.feature_name(), CueWeights.load(folder / "cues.json.gz"), **stored["blend"])


def describe(sentences: Sequence[Sentence], cuts: Sequence[Sequence[Cut]]) -> tuple[list[Row], list[list[str]]]:
    """The columns and the cues of every cut, in order."""
    rows, cues = [], []
    for sentence, own in zip(sentences, cuts, strict=True):
        if not own:
            continue
        outline = Outline.of(sentence)
        for cut in own:
            site = Site.of(sentence, cut)
            rows.append(cut_columns(site, outline))
            cues.append(cut_cues(site))
    return rows, cues


def by_column(rows: list[Row]) -> dict[str, Sequence[float]]:
    values = zip(*(row.values() for row in rows), strict=True)
    return dict(zip(rows[0], values, strict=True))


def cut_risks(document: Document, sentences: Sequence[Sentence], cuts: Sequence[Sequence[Cut]]) -> list[list[float]]:
    """For each sentence's cuts, the probability of a fault. It is meant for cuts that pass the table of guards."""
    rows, cues = describe(sentences, cuts)
    risks = iter(load_cut_guard().risks(rows, cues).tolist() if rows else [])
    return [[next(risks) for _ in own] for own in cuts]


def is_worth_its_risk(sentence: Sentence, cut: Cut, risk: float) -> bool:
    """Whether to offer a cut. One long cut does less harm than the many short ones that would save as much."""
    return risk <= min(MOST_RISK, MOST_RISK_PER_WORD * words_saved(sentence, cut))


def words_saved(sentence: Sentence, cut: Cut) -> int:
    return max(sum(token.spaced for token in cut.tokens(sentence)), 1)
