"""CUPS on one document, for either decoder."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.special import expit, logit

from ilpsum.analysis.document import Document, RawSentence, Sentence
from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Floats
from ilpsum.features.evidence import Evidence
from ilpsum.neural.items import Spans, spans_of
from ilpsum.neural.model import CupsModel
from ilpsum.neural.reading import NetworkReading, in_span_order
from ilpsum.scoring.linear import LinearScorer
from ilpsum.scoring.model import LinearModel
from ilpsum.scoring.scorer import ExtractingScorer, Judgements
from ilpsum.scoring.shortlist import best_sentences
from ilpsum.units.cuts.cut import Cut

SPAN_MODELS = ("plausibility", "salience")
_WORDS_A_PIECE = 0.68  # so that the longer list nearly always fits one window
_SAY = 2  # the best sentence has about 1 from the ranker, and about half of that from the extractor
_SHARE_OF_RISK = 0.5  # of a cut's log odds of a fault, what comes from plausibility and not from the learned guard
_SURE = 1e-4


class NeuralScorer(LinearScorer, ExtractingScorer):
    """The networks give probabilities, and the combiner's weights turn those into scores for the ILP.

    They read only the shortlist of the combiner's ranker. A frozen extractor first reads a longer list, and has a say
    in the short one. Where the combiner has no ranker, the networks read all and draw that list up.
    """

    def __init__(self, networks: CupsModel, combiner: LinearModel, outline: Outline) -> None:
        super().__init__(combiner, outline)
        self.networks, self.unpruned = networks, 0
        self.counted = None if self.reading else 10
        self.judgements: dict[tuple[int, int], tuple[float, float]] = {}
        self._read: NetworkReading | None = None
        self.odds: dict[str, dict[tuple[int, int, int], Floats]] = {name: {} for name in SPAN_MODELS}

    @cached_property
    def wide(self) -> list[RawSentence]:
        """What the extractor reads before the shortlist is drawn up, if anything."""
        if self.reading and (extractor := self.networks.architecture("extractor")).frozen:
            return best_sentences(self.outline, self.reading.worth, _WORDS_A_PIECE * extractor.window)
        return []

    def read(self, document: Document) -> NetworkReading:
        raws = {*self.wide, *(sentence.raw for sentence in document.sentences)}
        if self._read is None or self._read.read != {raw.index for raw in raws}:
            parsed = document if len(raws) == len(document.sentences) else self.outline.parse(raws)
            self._read = NetworkReading(self.networks, self.outline, parsed)
            self.odds["salience"].clear()
        return self._read

    @cached_property
    def extraction(self) -> tuple[Floats, Floats]:
        document = self.outline.parse()
        reading = self.read(document)
        return reading.sentences, reading.words(document)

    def gather(self, document: Document) -> Evidence:
        evidence, reading = super().gather(document), self.read(document)
        evidence.extraction, evidence.probabilities["encoder"] = reading.sentences, reading.words(document)
        evidence.judgements = self.judgements
        return evidence

    def worth(self) -> Floats:
        if not self.reading:
            sources = len(self.evidence(self.outline.parse()).probabilities)
            return self.likely_words() / sources + 0.1 * self.extraction[0]
        if not self.wide:
            return super().worth()
        return super().worth() + _SAY * self.read(self.outline.parse(self.wide)).sentences

    def judge(self, document: Document, sentences: Sequence[Sentence], cuts: Sequence[Sequence[Cut]]) -> Judgements:
        plausible, needless = (self._span_odds(name, document, sentences, cuts) for name in SPAN_MODELS)
        flat = [cut for own in cuts for cut in own]
        for cut, plausibility, needlessness in zip(flat, plausible, needless, strict=True):
            self.judgements[cut.start, cut.stop] = float(plausibility[0]), float(1 - needlessness[0])
        return self.judgements

    def cut_risks(
        self, document: Document, sentences: Sequence[Sentence], cuts: Sequence[Sequence[Cut]]
    ) -> list[list[float]]:
        """The guard knows the parse and plausibility the wording. Together they judge better than either."""
        by_guard = super().cut_risks(document, sentences, cuts)
        if not self.networks.architecture("plausibility").judges_faults:
            return by_guard
        by_network = iter(self._span_odds("plausibility", document, sentences, cuts))
        return [[blended_risk(risk, next(by_network)[1]) for risk in own] for own in by_guard]

    def _span_odds(
        self, name: str, document: Document, sentences: Sequence[Sentence], cuts: Sequence[Sequence[Cut]]
    ) -> list[Floats]:
        """One span model's outputs for each cut, in order. A cut goes through it once, however often it is asked."""
        spans = spans_of(sentences, cuts)
        ask_together(name, [(self, document, spans)])
        return [self.odds[name][key] for key in _keys(spans)]


def ask_together(name: str, questions: Sequence[tuple[NeuralScorer, Document, Spans]]) -> None:
    """Run one span model on the spans of several texts at once. Each scorer keeps its answers."""
    asked = []
    for scorer, document, spans in questions:
        reading, known = scorer.read(document), scorer.odds[name]
        new = {number: [span for span in own if (number, *span) not in known] for number, own in spans.items()}
        if any(new.values()):
            asked.append((known, new, reading.span_items(name, new)))
    if asked:
        predictions = questions[0][0].networks.predict(name, [items for _, _, items in asked])
        for (known, new, items), own in zip(asked, predictions, strict=True):
            known.update(zip(_keys(new), in_span_order(items, own), strict=True))


def _keys(spans: Spans) -> list[tuple[int, int, int]]:
    return [(number, *span) for number, own in spans.items() for span in own]


def blended_risk(by_guard: float, by_network: float) -> float:
    guard, network = logit(np.clip([by_guard, by_network], _SURE, 1 - _SURE))
    return float(expit((1 - _SHARE_OF_RISK) * guard + _SHARE_OF_RISK * network))
