"""Models by reference, so that a task stays small and each worker loads a model once."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ilpsum.summarizer import Summarizer, open_model
from ilpsum.support.folders import model_folder
from ilpsum.support.hashing import fingerprint

COPIES: dict[str, Path] = {}
"""On a cluster's worker: where the model with a given fingerprint was unpacked."""


@dataclass(frozen=True, slots=True)
class ModelRef:
    name: str
    version: str
    device: str = "auto"
    remember: bool = False

    @classmethod
    def of(cls, name: str, device: str = "auto", *, remember: bool = False) -> "ModelRef":
        folder = model_folder(name)
        return cls(name, fingerprint(folder) if (folder / "model.json").exists() else "", device, remember)

    def load(self) -> Summarizer:
        return _load(self)


@cache  # a comparison takes its models in turn for every row, so under any limit each would push out the next
def _load(ref: ModelRef) -> Summarizer:
    return open_model(COPIES.get(ref.version, ref.name), ref.device, remember=ref.remember)
