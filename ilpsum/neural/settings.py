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
    frozen: bool = False  # the encoder stays as it is and reads running text; two small layers are trained on top
    edges: bool = True  # a span model also sees the wordpieces on both sides of a span's two edges
    in_document: bool = True  # salience reads a sentence among its neighbours, and not alone
    judges_faults: bool = False  # plausibility has learned from labelled cuts which of them a reader objects to

    @classmethod
    def stored(cls, values: dict[str, Any]) -> "Architecture":
        """A part that does not record one of these settings was trained without it."""
        values = {"edges": False, "in_document": False} | values
        return cls(**values)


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
    every_window: bool = False  # otherwise each document of a large corpus gives one window
    seed: int = 0
    preset: str = "small"  # the one that it started from


PRESETS = {
    "small": (Architecture(), Schedule()),
    "large": (
        Architecture("facebook/bart-large-cnn", lora_rank=0, window=512, frozen=True),
        Schedule(dropout=True, preset="large"),
    ),
    "paper": (
        Architecture(
            "google/electra-base-discriminator",
            lora_rank=0,
            window=512,
            side_features=False,
            edges=False,
            in_document=False,
        ),
        Schedule(rate=1e-5, batch=16, steps=10_000, check_every=1_000, decay=False, dropout=True, preset="paper"),
    ),
}


def overridden(settings: Any, given: dict[str, Any]) -> Any:
    """A copy of an `Architecture` or a `Schedule` with those of the given values that it has."""
    return replace(settings, **{k: v for k, v in given.items() if v is not None and hasattr(settings, k)})
