"""A linear model's weights, by the names of their features."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import murmurhash
import numpy as np

from ilpsum.support.folders import read_packed, write_packed

_BUCKETS = 2**22


@dataclass(frozen=True, slots=True)
class Weights:
    named: dict[str, float] = field(default_factory=dict)
    hashed: dict[int, float] = field(default_factory=dict)  # from format 1, which kept only each name's MurmurHash3

    def __getitem__(self, name: str) -> float:
        if name in self.named or not self.hashed:
            return self.named.get(name, 0.0)
        return self.hashed.get(abs(murmurhash.hash(name)) % _BUCKETS, 0.0)

    def total(self, features: Iterable[tuple[str, float]]) -> float:
        return sum(self[name] * value for name, value in features)

    def save(self, path: Path) -> None:
        stored = {"named": self.named, "hashed": list(self.hashed.items())}
        write_packed(path, json.dumps(stored, sort_keys=True))

    @classmethod
    def load(cls, path: Path) -> "Weights":
        stored = json.loads(read_packed(path))
        return cls(stored["named"], dict(stored["hashed"]))

    @classmethod
    def load_hashed(cls, folder: Path) -> "Weights":
        with np.load(folder / "weights.npz") as arrays:
            return cls(hashed=dict(zip(arrays["columns"].tolist(), arrays["values"].tolist(), strict=True)))
