"""The few checks that are certain, which every cut must pass, whoever proposed it.

What is only likely is left to the learned guard in `features/cut_risk.py`.
"""

from collections.abc import Callable

from ilpsum.analysis.document import Sentence
from ilpsum.units.cuts.cut import Cut
from ilpsum.units.guards import grammar, meaning
from ilpsum.units.guards.site import Site

GUARDS: dict[str, Callable[[Site], bool]] = {
    "quotation": meaning.is_inside_a_quotation,
    "source": meaning.takes_the_source,
    "condition": meaning.takes_a_condition,
    "negation": meaning.takes_a_negation,
    "qualifier": meaning.takes_a_qualifier,
    "reversal": meaning.takes_a_reversal,
    "main verb": grammar.takes_the_main_verb,
    "argument": grammar.takes_an_argument,
    "scope of a denial": meaning.widens_a_denial,
    "scope of a superlative": meaning.widens_a_superlative,
    "name": grammar.splits_a_name,
    "stranded dependent": grammar.strands_a_dependent,
    "clause opener": grammar.takes_a_clauses_opener,
    "hanging word": grammar.leaves_a_word_hanging,
    "list": grammar.unjoins_a_list,
    "pair": grammar.breaks_a_pair,
}


def refusal(sentence: Sentence, cut: Cut) -> str | None:
    """The name of the first guard that refuses the cut, if any does."""
    site = Site.of(sentence, cut)
    return next((name for name, refuses in GUARDS.items() if refuses(site)), None)


def is_safe(sentence: Sentence, cut: Cut) -> bool:
    return refusal(sentence, cut) is None
