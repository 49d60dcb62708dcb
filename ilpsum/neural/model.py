"""A loaded CUPS model: the three networks' probabilities for a document."""

from collections.abc import Sequence
from functools import cache, cached_property
from importlib import metadata
from pathlib import Path

import numpy as np

from ilpsum.analysis.document import Document, Sentence
from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Floats
from ilpsum.errors import ModelError, warn
from ilpsum.features.format1.sections import sections
from ilpsum.features.format1.word_model import spread
from ilpsum.neural.devices import pick_device, uses_bfloat16
from ilpsum.neural.folder import describe, locate_parts, read_thresholds
from ilpsum.neural.items import Item
from ilpsum.neural.part import Part, section_items
from ilpsum.neural.settings import NETWORKS
from ilpsum.options import DEFAULT_PARSER
from ilpsum.scoring.model import LinearModel
from ilpsum.selection.threshold import Thresholds
from ilpsum.support import cache as store
from ilpsum.support.folders import reading_model
from ilpsum.support.hashing import digest, fingerprint
from ilpsum.support.version import __version__
from ilpsum.units.cuts.cut import Cut

_LIBRARIES = ("torch", "transformers", "peft")
_PRECISION = 10_000  # probabilities are rounded, so that a cached one equals a fresh one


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
        part = Part.load(self._place(name), name).frozen(self.device)
        libraries = [metadata.version(library) for library in _LIBRARIES]
        arithmetic = str(self.device), uses_bfloat16(self.device)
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

    def _predict(self, name: str, items: Sequence[Item]) -> list[list[Floats]]:
        part, version = self.part(name)
        key = digest(version, [item.inputs() for item in items])
        stored = store.get("scores", key)
        if stored is None:
            stored = [[np.rint(out * _PRECISION).astype(int).tolist() for out in pair] for pair in part.predict(items)]
            if self.remember:
                store.put("scores", key, stored)
        return [[np.array(out) / _PRECISION for out in pair] for pair in stored]

    def extract(self, outline: Outline, document: Document) -> tuple[Floats, Floats]:
        """Probabilities for a document that holds some or all of the outline's sentences.

        The first array has the probability that each sentence of the outline is extracted, and 0 for those that the
        document lacks. The second has the word and bigram probabilities of each token of the document.
        The encoder reads only the document, but each word's counts and its place are those in the whole text.
        """
        part, _ = self.part("extractor")
        whole = outline.around(document)
        items = []
        for section in sections(whole):
            read = [sentence for sentence in section if sentence.index in document.numbered]
            items += section_items(part.windows, section, part.vocabulary, read)

        sentences, words = np.zeros(len(whole.sentences)), np.zeros((len(whole.tokens), 2))
        for item, (scores, probabilities) in zip(items, self._predict("extractor", items), strict=True):
            np.maximum.at(sentences, item.span_keys, scores)
            words[item.word_keys] = probabilities.reshape(-1, 2)
        factors = spread(whole)
        sentences *= [factors[sentence.start : sentence.stop].mean() for sentence in whole.sentences]
        is_read = [token.sentence in document.numbered for token in whole.tokens]
        return sentences, (words * factors)[is_read]

    def deletion_odds(self, name: str, sentences: Sequence[Sentence], cuts: Sequence[Sequence[Cut]]) -> list[float]:
        """One span model's probability of deleting each cut, sentence after sentence."""
        windows = self.part(name)[0].windows
        groups = zip(sentences, windows.pieces(sentences), cuts, strict=True)
        items = [item for group in groups for item in windows.of_cuts(*group)]
        return [float(p) for scores, _ in self._predict(name, items) for p in scores]
