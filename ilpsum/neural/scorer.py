"""CUPS on one document, for either decoder."""

from collections.abc import Sequence
from functools import cached_property

from ilpsum.analysis.document import Document, Sentence
from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Floats
from ilpsum.features.evidence import Evidence
from ilpsum.neural.model import CupsModel
from ilpsum.scoring.linear import LinearScorer
from ilpsum.scoring.model import LinearModel
from ilpsum.scoring.scorer import ExtractingScorer, Judgements
from ilpsum.units.cuts.cut import Cut


class NeuralScorer(LinearScorer, ExtractingScorer):
    """The networks give probabilities, and the combiner's weights turn those into scores for the ILP.

    They read only the shortlist of the combiner's ranker. Where it has none, they read all and draw that list up.
    """

    def __init__(self, networks: CupsModel, combiner: LinearModel, outline: Outline) -> None:
        super().__init__(combiner, outline)
        self.networks, self.unpruned = networks, 0
        self.counted = None if self.reading else 10
        self.judgements: dict[tuple[int, int], tuple[float, float]] = {}

    @cached_property
    def extraction(self) -> tuple[Floats, Floats]:
        return self.networks.extract(self.outline, self.outline.parse())

    def gather(self, document: Document) -> Evidence:
        evidence = super().gather(document)
        evidence.extraction, evidence.probabilities["encoder"] = self.networks.extract(self.outline, document)
        evidence.judgements = self.judgements
        return evidence

    def worth(self) -> Floats:
        if self.reading:
            return super().worth()
        evidence = self.evidence(self.outline.parse())
        assert evidence.extraction is not None
        return self.likely_words() / len(evidence.probabilities) + 0.1 * evidence.extraction

    def judge(self, sentences: Sequence[Sentence], cuts: Sequence[Sequence[Cut]]) -> Judgements:
        """Each cut goes through the networks once, however often it is asked about."""
        new = [[cut for cut in own if (cut.start, cut.stop) not in self.judgements] for own in cuts]
        if any(new):
            plausible = self.networks.deletion_odds("plausibility", sentences, new)
            needless = self.networks.deletion_odds("salience", sentences, new)
            flat = [cut for own in new for cut in own]
            for cut, plausibility, needlessness in zip(flat, plausible, needless, strict=True):
                self.judgements[cut.start, cut.stop] = plausibility, 1 - needlessness
        return self.judgements
