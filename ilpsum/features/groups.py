"""Named feature groups, and their vectorizing."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher

from ilpsum.decode.problem import Ints
from ilpsum.errors import UsageError
from ilpsum.features import dense, paper
from ilpsum.features.evidence import Evidence
from ilpsum.units.candidates import Candidates

Named = list[tuple[str, float]]

GROUPS: dict[str, Callable[[Candidates, Evidence], Iterator[paper.Firing]]] = {
    "lexical": paper.lexical,
    "position": paper.position,
    "centrality": paper.centrality,
    "pronouns": paper.pronouns,
    "probabilities": dense.probabilities,
    "costs": dense.costs,
    "confidence": dense.confidence,
    "neural": dense.neural,
}
PRESETS = {
    "default": ("pronouns", "probabilities", "costs"),
    "paper": ("lexical", "position", "centrality", "pronouns"),
}
DIMENSIONS = 2**22  # part of the model format: a weight is stored under its feature's MurmurHash3
_HASHER = FeatureHasher(DIMENSIONS, input_type="pair", alternate_sign=False)


def parse_groups(text: str) -> tuple[str, ...]:
    asked = {group for name in text.split(",") for group in PRESETS.get(name.strip(), (name.strip(),))}
    choices = [group for group in GROUPS if group != "neural"]
    if unknown := sorted(asked - set(choices)):
        raise UsageError(f"there is no feature group '{unknown[0]}'; choose from {', '.join([*PRESETS, *choices])}")
    return tuple(group for group in choices if group in asked)


def unit_features(candidates: Candidates, evidence: Evidence, groups: Sequence[str]) -> list[Named]:
    features: list[Named] = [[] for _ in candidates.units]
    for group in groups:
        for unit, name, value in GROUPS[group](candidates, evidence):
            features[unit].append((name, value))
    return features


def vectorize(features: list[Named]) -> sparse.csr_array:
    return sparse.csr_array(_HASHER.transform(features))


def columns(names: Iterable[str]) -> Ints:
    rows = [[(name, 1.0)] for name in names]
    return vectorize(rows).indices.astype(np.int64) if rows else np.zeros(0, np.int64)
