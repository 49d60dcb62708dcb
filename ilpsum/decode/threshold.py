"""The decoder of CUPS: take the top sentences, then delete what is both plausible and not salient."""

from collections.abc import Mapping, Sequence

import numpy as np

from ilpsum.analysis.document import Sentence
from ilpsum.decode.problem import Choice
from ilpsum.units.candidates import Candidates

Judgements = Mapping[tuple[int, int], tuple[float, float]]  # plausibility and salience, by a span's tokens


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
