"""Named feature groups."""

from collections.abc import Callable, Iterator, Sequence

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
    "coherence": dense.coherence,
    "neural": dense.neural,
}
PRESETS = {
    "default": ("pronouns", "probabilities", "costs", "confidence", "coherence"),
    "paper": ("lexical", "position", "centrality", "pronouns"),
}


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
