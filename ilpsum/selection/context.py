"""Salience in context. The salience network does not know what else the summary holds, so this adds it."""

from statistics import fmean

from ilpsum.decode.problem import Floats
from ilpsum.scoring.scorer import Judgements
from ilpsum.units.candidates import Candidates

_REPEATED = 0.3  # what a stem is still worth once the summary has it

_SURELY_SALIENT = 0.5  # a span's mean word probability


def in_context(candidates: Candidates, judgements: Judgements, words: Floats, share: float) -> Judgements:
    """Take `share` of each span's salience from the extractor's probabilities that its words reach the summary.

    A stem counts for less if it came earlier, or stands where no cut can remove it.
    """
    said = {token.stem for unit in candidates.units if unit.parent < 0 for token in unit.tokens}
    worth = {}
    for sentence in candidates.sentences:
        for token in sentence.tokens:
            if token.stem:
                worth[token.index] = float(words[token.index, 0]) * (_REPEATED if token.stem in said else 1)
                said.add(token.stem)
    mixed = {}
    for unit in candidates.units:
        if unit.parent >= 0:
            plausible, salient = judgements[unit.start, unit.stop]
            mean = fmean([worth[i] for i in range(unit.start, unit.stop) if i in worth] or [0])
            mixed[unit.start, unit.stop] = plausible, (1 - share) * salient + share * min(mean / _SURELY_SALIENT, 1)
    return mixed
