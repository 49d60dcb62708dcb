"""A loaded CUPS model: its parts, and their probabilities for encoder windows."""

from collections.abc import Sequence
from functools import cache, cached_property
from importlib import metadata
from pathlib import Path

import numpy as np

from ilpsum.decode.problem import Floats
from ilpsum.errors import ModelError, warn
from ilpsum.neural.devices import pick_device, uses_bfloat16, uses_int8
from ilpsum.neural.folder import describe, locate_parts, read_thresholds
from ilpsum.neural.items import Item
from ilpsum.neural.part import Part
from ilpsum.neural.settings import NETWORKS, Architecture
from ilpsum.options import DEFAULT_PARSER
from ilpsum.scoring.model import LinearModel
from ilpsum.selection.threshold import Thresholds
from ilpsum.support import cache as store
from ilpsum.support.folders import reading_model
from ilpsum.support.hashing import digest, fingerprint
from ilpsum.support.version import __version__

_LIBRARIES = ("torch", "transformers", "peft")
_PRECISION = 10_000  # probabilities are rounded, so that a cached one equals a fresh one

Predictions = list[tuple[Floats, Floats]]
"""For each item, the probabilities of its spans and of its words."""


class CupsModel:
    """Parts load on first use. With `remember`, their outputs go into the cache, which makes ablations cheap."""

    def __init__(self, folder: Path, device: str = "auto", *, remember: bool = False, init: Path | None = None) -> None:
        self.device, self.remember = pick_device(device), remember
        self.places, borrowed = locate_parts(folder, init)
        if borrowed and folder.exists() and not remember:
            warn(f"{folder}: {describe(borrowed)}")
        self.part = cache(self._load)

    def _place(self, name: str) -> Path:
        if name not in self.places:
            raise ModelError(f"the model has no {name}; run ilpsum train --mode cups --part {name}")
        return self.places[name]

    def _load(self, name: str) -> tuple[Part, str]:
        """The part, and a name for all that decides its scores apart from their input."""
        part = Part.load(self._place(name), name).ready(self.device)
        libraries = [metadata.version(library) for library in _LIBRARIES]
        arithmetic = str(self.device), uses_bfloat16(self.device), uses_int8()
        return part, digest(fingerprint(self._place(name)), arithmetic, libraries, __version__)

    def check(self) -> None:
        for name, place in self.places.items():
            with reading_model(place, "ilp" if name == "combiner" else name):
                pass

    @cached_property
    def thresholds(self) -> Thresholds:
        return read_thresholds(self.places["thresholds"]) if "thresholds" in self.places else Thresholds()

    @cached_property
    def parser(self) -> str:
        """The combiner's, whose weights and trees are the parts that depend most on it."""
        with reading_model(self._place("combiner"), "ilp") as stored:
            return str(stored.get("parser") or stored["training"].get("parser", DEFAULT_PARSER))

    @cached_property
    def follows_paper(self) -> bool:
        """Whether a network was trained under the paper's preset, which implies no coherence."""
        presets = []
        for name in self.places.keys() & NETWORKS:
            with reading_model(self.places[name], name) as stored:
                presets.append(stored["training"].get("preset"))
        return "paper" in presets

    @cached_property
    def combiner(self) -> LinearModel:
        return LinearModel.load(self._place("combiner"))

    def architecture(self, name: str) -> Architecture:
        return self.part(name)[0].architecture

    def predict(self, name: str, texts: Sequence[Sequence[Item]]) -> list[Predictions]:
        """For the items of each of several texts. Those that are not in the cache are batched together, by length."""
        part, version = self.part(name)
        keys = [digest(version, [item.inputs() for item in items]) for items in texts]
        stored = [store.get("scores", key) for key in keys]
        missing = [number for number, found in enumerate(stored) if found is None]
        fresh = iter(part.predict([item for number in missing for item in texts[number]]))
        for number in missing:
            pairs = [next(fresh) for _ in texts[number]]
            stored[number] = [[np.rint(out * _PRECISION).astype(int).tolist() for out in pair] for pair in pairs]
            if self.remember:
                store.put("scores", keys[number], stored[number])
        return [
            [(np.array(spans) / _PRECISION, np.array(words) / _PRECISION) for spans, words in own] for own in stored
        ]
