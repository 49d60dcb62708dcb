"""How a CUPS part is built and trained. This module needs no torch."""

from dataclasses import dataclass, replace
from typing import Any

NETWORKS = ("extractor", "plausibility", "salience")
PARTS = (*NETWORKS, "thresholds", "combiner")
NEURAL_WORKERS = 2  # by default; each holds a gigabyte, and on a GPU a context. With two, one parses while one scores


@dataclass(frozen=True, slots=True)
class Architecture:
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    revision: str | None = None
    lora_rank: int = 16  # 0 fine-tunes the whole encoder
    window: int = 256  # wordpieces
    side_features: bool = True  # the extractor's heads also see each token's counts, prior and tags


@dataclass(frozen=True, slots=True)
class Schedule:
    rate: float | None = None  # None suits the kind of fine-tuning
    batch: int | None = None  # None suits the part
    epochs: int | None = None  # None suits the size of the data
    steps: int | None = None  # overrides `epochs`
    check_every: int | None = None
    patience: int = 5
    decay: bool = True  # warm up, then fall linearly
    dropout: bool = False  # it triples the cost of attention on a CPU, and short training does without it
    seed: int = 0
    preset: str = "small"  # the one that it started from


PRESETS = {
    "small": (Architecture(), Schedule()),
    "paper": (
        Architecture("google/electra-base-discriminator", lora_rank=0, window=512, side_features=False),
        Schedule(rate=1e-5, batch=16, steps=10_000, check_every=1_000, decay=False, dropout=True, preset="paper"),
    ),
}


def overridden(settings: Any, given: dict[str, Any]) -> Any:
    """A copy of an `Architecture` or a `Schedule` with those of the given values that it has."""
    return replace(settings, **{k: v for k, v in given.items() if v is not None and hasattr(settings, k)})
