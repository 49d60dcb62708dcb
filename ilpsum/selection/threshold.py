"""The decoder of CUPS: take the top sentences, then delete what is both plausible and not salient."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ilpsum.analysis.document import Sentence
from ilpsum.decode.problem import Choice
from ilpsum.options import Patterns
from ilpsum.scoring.scorer import ExtractingScorer, Judgements
from ilpsum.selection.context import in_context
from ilpsum.selection.lines import Selection
from ilpsum.selection.offer import guarded
from ilpsum.selection.protection import Protected
from ilpsum.selection.reasons.pieces import unit_piece
from ilpsum.selection.reasons.refusals import Refusals
from ilpsum.selection.reasons.settled import unweighed
from ilpsum.selection.reasons.terms import RATING
from ilpsum.selection.reasons.thresholds import EVERY_SENTENCE, why_ranked, why_thresholded
from ilpsum.summary import Piece
from ilpsum.units.candidates import Candidates, Unit
from ilpsum.units.rules import Rules

_SHORTEST = 6  # tokens in a sentence worth extracting


@dataclass(frozen=True, slots=True)
class Thresholds:
    """A span goes when both models' probabilities of deletion exceed their thresholds."""

    sentences: int = 3
    plausibility: float = 0.6
    salience: float = 0.5
    context: float = 0.0  # the share of salience that a summary takes from the extractor


class Thresholding:
    """One document under a scorer that has an extractor and span models."""

    def __init__(self, scorer: ExtractingScorer, rules: Rules, protect: Patterns = ()) -> None:
        self.scorer, self.document, self.rules = scorer, scorer.outline.parse(), rules
        self.protect = protect

    @cached_property
    def ranked(self) -> list[Sentence]:
        scores, _ = self.scorer.extraction

        def rank(sentence: Sentence) -> tuple[bool, float]:
            return self._is_poor(sentence), -scores[sentence.index]

        return sorted((self.document.numbered[raw.index] for raw in self.scorer.outline.distinct), key=rank)

    def _is_poor(self, sentence: Sentence) -> bool:
        return len(sentence.tokens) < _SHORTEST or (self.rules.guards and _is_fragment(sentence))

    def candidates(self, sentences: list[Sentence]) -> tuple[Candidates, Judgements]:
        spans = guarded(self.scorer, self.rules, self.document, sentences, self.rules.spans(sentences)).cuts
        protected = Protected(self.document, sentences, self.protect)
        spans = [list(filter(protected.may_cut, own)) for own in spans]
        return Candidates.build(self.document, sentences, spans), self.scorer.judge(self.document, sentences, spans)

    def summarize(self, limits: Thresholds, block_trigrams: bool = False, explain: bool = False) -> Selection:
        scores, words = self.scorer.extraction
        chosen = top_sentences(self.ranked, limits.sentences, block_trigrams)
        candidates, judgements = self.candidates(chosen)

        def core_piece(core: Unit) -> Piece:
            sentence = core.sentence
            reason = why_ranked(sentence, self.ranked, chosen, self._is_poor(sentence))
            score = round(float(scores[sentence.index]), 3)
            piece = unit_piece(self.document, core, sentence in chosen, reason, {})
            return replace(piece, score=score, features=((RATING, score),))

        judgements = in_context(candidates, judgements, words, limits.context)
        selection = self._select(candidates, judgements, limits, core_piece, explain)
        if explain:
            others = [sentence for sentence in self.ranked if sentence not in chosen]
            selection.pieces += map(core_piece, Candidates.build(self.document, others, [[] for _ in others]).units)
            selection.settled += unweighed(self.scorer.outline, {sentence.index for sentence in self.ranked})
        return selection

    def compress(self, limits: Thresholds, explain: bool = False) -> Selection:
        def core_piece(core: Unit) -> Piece:
            return unit_piece(self.document, core, True, EVERY_SENTENCE, {})

        selection = self._select(*self.candidates(self.document.sentences), limits, core_piece, explain)
        if explain:
            selection.settled += unweighed(self.scorer.outline, self.document.numbered)
        return selection

    def _select(
        self,
        candidates: Candidates,
        judgements: Judgements,
        limits: Thresholds,
        core_piece: Callable[[Unit], Piece],
        explain: bool,
    ) -> Selection:
        chosen = threshold(candidates, judgements, limits.plausibility, limits.salience)

        def cut_piece(unit: Unit) -> Piece:
            passed = _passes(judgements[unit.start, unit.stop], limits.plausibility, limits.salience)
            reason = why_thresholded(candidates, unit, chosen, *passed)
            return unit_piece(self.document, unit, bool(chosen[unit.index]), reason, judgements)

        pieces = [core_piece(unit) if unit.parent < 0 else cut_piece(unit) for unit in candidates.units if unit.tokens]
        selection = Selection(candidates.render(np.flatnonzero(chosen).tolist()), pieces, optimal=None)
        if explain:
            protected = Protected(self.document, candidates.sentences, self.protect)
            refusals = Refusals(self.scorer, candidates, self.rules, protected.objection)
            selection.settled += refusals.pieces(chosen, high_recall=True)
        return selection


def _is_fragment(sentence: Sentence) -> bool:
    """Neither a statement nor an instruction, or with an ending that only leads into something else."""
    has_verb = sentence.root.tag == "VB" or any(token.tag in ("VBD", "VBZ", "VBP", "MD") for token in sentence.tokens)
    return sentence.tokens[-1].word in (":", ",", ";") or not has_verb


def top_sentences(ranked: Sequence[Sentence], count: int, block_trigrams: bool = False) -> list[Sentence]:
    """The first `count` of the ranked sentences, in document order, less any that repeats a trigram if asked."""
    chosen: list[Sentence] = []
    seen: set[tuple[str, str, str]] = set()
    for sentence in ranked:
        words = [token.lower for token in sentence.tokens if token.is_word]
        trigrams = set(zip(words, words[1:], words[2:], strict=False))
        if not (block_trigrams and trigrams & seen):
            chosen.append(sentence)
            seen |= trigrams
        if len(chosen) == count:
            break
    return sorted(chosen, key=lambda sentence: sentence.index)


def _passes(judgement: tuple[float, float], plausibility: float, salience: float) -> tuple[bool, bool]:
    """Whether a span's deletion passes each of the two thresholds."""
    plausible, salient = judgement
    return plausible > plausibility, 1 - salient > salience


def threshold(candidates: Candidates, judgements: Judgements, plausibility: float, salience: float) -> Choice:
    """Which units stay. A sentence that would lose every word stays whole."""
    chosen = np.ones(len(candidates.units), bool)
    for unit in candidates.units:
        if unit.parent >= 0:
            goes = all(_passes(judgements[unit.start, unit.stop], plausibility, salience))
            chosen[unit.index] = chosen[unit.parent] and not goes
    for clause in candidates.clauses:
        if not clause.holds(chosen):
            sentence = candidates.units[clause.off[0]].sentence
            chosen[[unit.index for unit in candidates.units if unit.sentence is sentence]] = True
    return chosen
