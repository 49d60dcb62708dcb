"""The decoder of CUPS: take the top sentences, then delete what is both plausible and not salient."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ilpsum.analysis.document import Sentence
from ilpsum.decode.problem import Choice, Floats
from ilpsum.scoring.scorer import ExtractingScorer, Judgements
from ilpsum.selection.context import in_context
from ilpsum.selection.lines import Selection
from ilpsum.selection.offer import guarded
from ilpsum.selection.reasons import unit_piece
from ilpsum.units.candidates import Candidates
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

    def __init__(self, scorer: ExtractingScorer, rules: Rules) -> None:
        self.scorer, self.document, self.rules = scorer, scorer.outline.parse(), rules

    @cached_property
    def ranked(self) -> list[Sentence]:
        scores, _ = self.scorer.extraction

        def rank(sentence: Sentence) -> tuple[bool, float]:
            poor = len(sentence.tokens) < _SHORTEST or (self.rules.guards and _is_fragment(sentence))
            return poor, -scores[sentence.index]

        return sorted((self.document.numbered[raw.index] for raw in self.scorer.outline.distinct), key=rank)

    def candidates(self, sentences: list[Sentence]) -> tuple[Candidates, Judgements]:
        spans = guarded(self.rules, self.document, sentences, self.rules.spans(sentences)).cuts
        return Candidates.build(self.document, sentences, spans), self.scorer.judge(sentences, spans)

    def summarize(self, limits: Thresholds, block_trigrams: bool = False, explain: bool = False) -> Selection:
        scores, words = self.scorer.extraction
        chosen = top_sentences(self.ranked, limits.sentences, block_trigrams)
        candidates, judgements = self.candidates(chosen)
        selection = self._select(candidates, in_context(candidates, judgements, words, limits.context), limits, scores)
        if explain:
            others = [sentence for sentence in self.ranked if sentence not in chosen]
            for unit in Candidates.build(self.document, others, [[] for _ in others]).units:
                selection.pieces.append(unit_piece(self.document, unit, False, None, scores[unit.sentence.index]))
        return selection

    def compress(self, limits: Thresholds) -> Selection:
        return self._select(*self.candidates(self.document.sentences), limits)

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


def threshold(candidates: Candidates, judgements: Judgements, plausibility: float, salience: float) -> Choice:
    """Which units stay. A sentence that would lose every word stays whole."""
    chosen = np.ones(len(candidates.units), bool)
    for unit in candidates.units:
        if unit.parent >= 0:
            plausible, salient = judgements[unit.start, unit.stop]
            chosen[unit.index] = chosen[unit.parent] and not (plausible > plausibility and 1 - salient > salience)
    for clause in candidates.clauses:
        if not clause.holds(chosen):
            sentence = candidates.units[clause.off[0]].sentence
            chosen[[unit.index for unit in candidates.units if unit.sentence is sentence]] = True
    return chosen
