"""CUPS on one document, for either decoder."""

from functools import cached_property

import numpy as np

from ilpsum.analysis.document import Document, Sentence
from ilpsum.decode.problem import Floats
from ilpsum.decode.threshold import Judgements, threshold, top_sentences
from ilpsum.explain.reasons import unit_piece
from ilpsum.features.evidence import Evidence
from ilpsum.linear import LinearModel, LinearScorer
from ilpsum.neural.context import in_context
from ilpsum.neural.folder import Thresholds
from ilpsum.neural.model import CupsModel
from ilpsum.selection import Selection
from ilpsum.units.candidates import Candidates
from ilpsum.units.coherence import distinct_sentences, is_fragment
from ilpsum.units.cups_rules import cups_cuts
from ilpsum.units.cuts import Cut
from ilpsum.units.guards import is_safe
from ilpsum.units.rules import Rules

GATE = 0.6  # the plausibility above which the ILP may make a cut that only CUPS's high-recall rules propose
_TRUSTED = 0.25  # the share of that gate which suffices where the syntactic rules propose the cut too
_SHORTEST = 6  # tokens in a sentence worth extracting


class Reading:
    """The networks' view of one document. Spans are judged only for the sentences that are asked about."""

    def __init__(self, model: CupsModel, document: Document, rules: Rules) -> None:
        self.model, self.document, self.rules = model, document, rules
        self.cuts: dict[int, list[Cut]] = {}
        self.judgements: dict[tuple[int, int], tuple[float, float]] = {}

    @cached_property
    def extraction(self) -> tuple[Floats, Floats]:
        return self.model.extract(self.document)

    def judge(self, sentences: list[Sentence]) -> None:
        new = [sentence for sentence in sentences if sentence.index not in self.cuts]
        cuts = [cups_cuts(sentence) if self.rules.syntax else [] for sentence in new]
        if self.rules.guards:
            cuts = [[cut for cut in group if is_safe(s, cut)] for s, group in zip(new, cuts, strict=True)]
        if any(cuts):
            plausible, needless = (self.model.deletion_odds(name, new, cuts) for name in ("plausibility", "salience"))
            keys = [(cut.start, cut.stop) for group in cuts for cut in group]
            self.judgements.update(zip(keys, zip(plausible, (1 - p for p in needless), strict=True), strict=True))
        self.cuts.update(zip((sentence.index for sentence in new), cuts, strict=True))

    @cached_property
    def ranked(self) -> list[Sentence]:
        def rank(sentence: Sentence) -> tuple[bool, float]:
            poor = len(sentence.tokens) < _SHORTEST or (self.rules.guards and is_fragment(sentence))
            return poor, -self.extraction[0][sentence.index]

        return sorted(distinct_sentences(self.document), key=rank)

    def candidates(self, sentences: list[Sentence]) -> Candidates:
        self.judge(sentences)
        return Candidates.build(self.document, sentences, lambda sentence: self.cuts[sentence.index])

    def summarize(self, limits: Thresholds, block_trigrams: bool = False, explain: bool = False) -> Selection:
        chosen = top_sentences(self.ranked, limits.sentences, block_trigrams)
        candidates, (scores, words) = self.candidates(chosen), self.extraction
        judgements = in_context(candidates, self.judgements, words, limits.context)
        selection = self._select(candidates, judgements, limits, scores)
        others = Candidates.build(self.document, [s for s in self.ranked if explain and s not in chosen], lambda _: [])
        for unit in others.units:
            selection.pieces.append(unit_piece(self.document, unit, False, None, scores[unit.sentence.index]))
        return selection

    def compress(self, sentences: list[Sentence], limits: Thresholds) -> Selection:
        return self._select(self.candidates(sentences), self.judgements, limits)

    def _select(
        self, candidates: Candidates, judgements: Judgements, limits: Thresholds, scores: Floats | None = None
    ) -> Selection:
        chosen = threshold(candidates, judgements, limits.plausibility, limits.salience)
        pieces = [
            unit_piece(self.document, unit, bool(chosen[unit.index]), judgements[unit.start, unit.stop])
            if unit.parent >= 0
            else unit_piece(self.document, unit, True, None, None if scores is None else scores[unit.sentence.index])
            for unit in candidates.units
            if unit.tokens
        ]
        return Selection(candidates.render(np.flatnonzero(chosen).tolist()), pieces, optimal=None)


class NeuralScorer(LinearScorer):
    """Plausibility gates the cuts, and the combiner's weights turn the other probabilities into scores."""

    shortlist = 10

    def __init__(
        self, model: CupsModel, combiner: LinearModel, document: Document, rules: Rules, gate: float | None = None
    ) -> None:
        super().__init__(combiner, document, rules)
        self.reading = Reading(model, document, rules)
        self.gate = GATE if gate is None else gate

    @cached_property
    def evidence(self) -> Evidence:
        evidence = self.model.evidence(self.document)
        evidence.extraction, evidence.probabilities["encoder"] = self.reading.extraction
        evidence.judgements = self.reading.judgements
        return evidence

    def worth(self, sentence: Sentence) -> float:
        return (
            super().worth(sentence) / len(self.evidence.probabilities)
            + 0.1 * self.reading.extraction[0][sentence.index]
        )

    def look_ahead(self, sentences: list[Sentence]) -> None:
        self.reading.judge(sentences)

    def cuts(self, sentence: Sentence) -> list[Cut]:
        trusted = {(cut.start, cut.stop) for cut in self.rules.cuts(sentence)}
        return [
            cut
            for cut in self.reading.cuts[sentence.index]
            if self.reading.judgements[cut.start, cut.stop][0]
            > self.gate * (_TRUSTED if (cut.start, cut.stop) in trusted else 1)
        ]

    def judgement(self, start: int, stop: int) -> tuple[float, float] | None:
        return self.reading.judgements.get((start, stop))
