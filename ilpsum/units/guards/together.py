"""Cuts that are each safe alone, but not all together."""

from collections.abc import Sequence

from ilpsum.analysis.document import Sentence, Token
from ilpsum.support.lexicon import VERBS
from ilpsum.units.cuts.cut import Cut

_COMPLEMENTS = ("dobj", "attr", "acomp", "ccomp", "xcomp", "oprd", "agent")
_CIRCUMSTANCES = ("prep", "advmod", "npadvmod", "advcl")


def rival_cuts(sentence: Sentence, cuts: Sequence[Cut]) -> list[list[int]]:
    """Groups of positions in `cuts`. Of each group, at least one cut must not be made while its verb is kept.

    In "she was born [in Perth] [in 1980]", either phrase may go, but without both the verb is left bare.
    """
    groups = []
    for verb in sentence.tokens:
        if verb.pos not in VERBS or verb.child(*_COMPLEMENTS):
            continue
        phrases = [child for child in verb.children if child.dep in _CIRCUMSTANCES and child.index > verb.index]
        takers = {_outermost_cut(phrase, verb, cuts) for phrase in phrases}
        group = sorted(position for position in takers if position is not None)
        if len(group) > 1 and None not in takers:
            groups.append(group)
    return groups


def _outermost_cut(phrase: Token, verb: Token, cuts: Sequence[Cut]) -> int | None:
    """The position of the first cut, in preorder, that takes the phrase and leaves the verb."""
    return next((i for i, cut in enumerate(cuts) if verb.index < cut.start <= phrase.index < cut.stop), None)
