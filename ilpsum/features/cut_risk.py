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

MOST_RISK = 0.08  # a riskier cut is not offered


@dataclass(frozen=True, slots=True)
class CutGuard:
    cues: dict[str, CueWeights]  # by the column that their score fills
    trees: Booster
    names: list[str]  # of the trees' columns
    slope: float  # with `shift`, calibrates the trees' log odds
    shift: float

    def risks(self, rows: list[Row], cues: list[list[str]]) -> NDArray[np.float64]:
        columns = by_column(rows)
        for name, weights in self.cues.items():
            columns[name] = [weights.score(own) for own in cues]
        odds = self.slope * logits(self.trees, as_table(columns, self.names)) + self.shift
        return 1 / (1 + np.exp(-odds))


@cache
def load_cut_guard(folder: Path = SHIPPED / "cuts") -> CutGuard:
    with reading_model(folder, "cuts") as stored:
        cues = {name: CueWeights.load(folder / f"{name}.json.gz") for name in stored["cues"]}
        trees = load_trees(folder / "risk.lightgbm.gz")
        return CutGuard(cues, trees, trees.feature_name(), stored["slope"], stored["shift"])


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
