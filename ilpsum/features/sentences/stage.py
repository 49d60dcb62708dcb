"""One step of the sentence models: linear scores of words, and boosted trees over those and named columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax

from ilpsum.features.cues import CueWeights
from ilpsum.features.sentences.context import Row
from ilpsum.support.trees import Booster, load_trees, logits


@dataclass(frozen=True, slots=True)
class Stage:
    trees: Booster
    names: list[str]  # of the trees' columns
    slope: float  # calibrates the trees' log odds, with `shift`
    shift: NDArray[np.float64]  # one for each class

    @classmethod
    def load(cls, path: Path, calibration: dict[str, Any]) -> "Stage":
        trees = load_trees(path)
        return cls(trees, trees.feature_name(), calibration["slope"], np.array(calibration["shift"]))

    def odds(self, rows: Sequence[Row]) -> NDArray[np.float64]:
        return self.slope * logits(self.trees, table_of(rows, self.names)) + self.shift

    def probabilities(self, rows: Sequence[Row]) -> list[Any]:
        """A number for each row, or with more than two classes a list."""
        if not rows:
            return []
        odds = self.odds(rows)
        return list((expit(odds) if odds.ndim == 1 else softmax(odds, axis=1)).tolist())


def table_of(rows: Sequence[Row], names: list[str]) -> NDArray[np.float32]:
    return np.array(list(map(itemgetter(*names), rows)), dtype=np.float32)


def cue_columns(weights: dict[str, CueWeights], cues: list[str]) -> Row:
    return {name: own.score(cues) for name, own in weights.items()}
