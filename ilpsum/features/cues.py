"""A linear model over named cues, such as the words of a sentence. Its score becomes a column for boosted trees."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path

from ilpsum.support.folders import read_packed, write_packed


@dataclass(frozen=True, slots=True)
class CueWeights:
    bias: float
    weights: dict[str, float]

    def score(self, cues: Iterable[str]) -> float:
        return self.bias + sum(map(self.weights.get, cues, repeat(0.0)))

    def save(self, path: Path) -> None:
        write_packed(path, json.dumps({"bias": self.bias, "weights": self.weights}, separators=(",", ":")))

    @classmethod
    def load(cls, path: Path) -> "CueWeights":
        return cls(**json.loads(read_packed(path)))
