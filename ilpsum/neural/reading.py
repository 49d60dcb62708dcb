"""What the networks make of some or all of a text's sentences."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ilpsum.analysis.document import Document
from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Floats
from ilpsum.features.format1.word_model import spread
from ilpsum.neural.items import Item, Spans
from ilpsum.neural.model import CupsModel, Predictions
from ilpsum.neural.questions import extractor_items, span_items


class NetworkReading:
    """The encoders read only `document`, but each word's counts and its place are those in the whole text."""

    def __init__(self, networks: CupsModel, outline: Outline, document: Document) -> None:
        self.networks, self.read, self.whole = networks, set(document.numbered), outline.around(document)
        self.predictions: Predictions | None = None

    @cached_property
    def items(self) -> list[Item]:
        """The extractor's windows. `extract_together` answers them in `predictions`."""
        part, _ = self.networks.part("extractor")
        return extractor_items(part.windows, part.vocabulary, self.whole, self.read)

    @cached_property
    def _extraction(self) -> tuple[Floats, Floats]:
        extract_together([self])
        sentences, words = np.zeros(len(self.whole.sentences)), np.zeros((len(self.whole.tokens), 2))
        for item, (scores, probabilities) in zip(self.items, self.predictions or [], strict=True):
            np.maximum.at(sentences, item.span_keys, scores[:, 0])
            words[item.word_keys] = probabilities.reshape(-1, 2)
        factors = spread(self.whole)
        sentences *= [factors[sentence.start : sentence.stop].mean() for sentence in self.whole.sentences]
        return sentences, words * factors

    @property
    def sentences(self) -> Floats:
        """The probability that each sentence of the text is extracted. Those that were not read have 0."""
        return self._extraction[0]

    def words(self, document: Document) -> Floats:
        """The word and bigram probabilities of each token of a document whose sentences were all read."""
        return self._extraction[1][[token.sentence in document.numbered for token in self.whole.tokens]]

    def span_items(self, name: str, spans: Spans) -> list[Item]:
        part, _ = self.networks.part(name)
        return span_items(name, part.architecture, part.windows, self.whole, self.read, spans)


def extract_together(readings: Sequence[NetworkReading]) -> None:
    """Run the extractor in one go for those of the readings that have not had it."""
    if waiting := [reading for reading in readings if reading.predictions is None]:
        predictions = waiting[0].networks.predict("extractor", [reading.items for reading in waiting])
        for reading, own in zip(waiting, predictions, strict=True):
            reading.predictions = own


def in_span_order(items: Sequence[Item], predictions: Predictions) -> Floats:
    """A span model's outputs, as a row for each of the `Spans` that the items were made from."""
    keys = [key for item in items for key in item.span_keys]
    return np.vstack([spans for spans, _ in predictions])[np.argsort(keys)] if keys else np.zeros((0, 2))
