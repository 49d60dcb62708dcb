"""Cuts after which a sentence surely claims something else."""

from ilpsum.analysis.document import Token
from ilpsum.support.lexicon import NEGATIONS, QUALIFIERS, REPORTING, UNDOING, VERBS
from ilpsum.units.guards.site import Site


def is_inside_a_quotation(site: Site) -> bool:
    """A quotation is printed as it was said."""
    return site.tokens[0].quoted


def takes_the_source(site: Site) -> bool:
    """As in ", police said" or "according to the report"."""
    if site.cut.kind == "attribution":
        return True
    if site.top.dep != "relcl" and any(word.lower == "according" for word in site.words):
        return True
    return any(_reports_the_rest(top) for top in site.tops)


def _reports_the_rest(word: Token) -> bool:
    is_verb = word.pos in VERBS or (word.dep == "appos" and word.tag == "NNS")  # "ISIS claims" passes for a noun
    if not is_verb or word.dep == "amod" or word.lemma not in REPORTING:
        return False
    return word.child("ccomp", "dobj", "xcomp", "nsubjpass", "det") is None


def takes_a_condition(site: Site) -> bool:
    """Wherever it is in the cut, since a parser often hangs a condition on the last of the verbs that it governs."""
    return site.cut.kind == "condition" or any(word.lower in ("if", "unless") for word in site.words)


def takes_a_negation(site: Site) -> bool:
    """A whole clause may go with its own negation."""
    top = site.top
    if site.is_aside or (top.pos in VERBS and top.dep != "amod"):
        return False
    return any(word.lower in NEGATIONS and word.depth <= top.depth + 2 for word in site.words)


def takes_a_reversal(site: Site) -> bool:
    """As in "he was convicted, which was later overturned"."""
    return any(word.lemma in UNDOING and word.pos == "VERB" for word in site.words)


def widens_a_denial(site: Site) -> bool:
    """As in "did not meet on Tuesday", which does not say that they never met."""
    if site.is_aside or site.cut.kind in ("title", "connective"):
        return False
    for governor in site.governors():
        denials = [word for word in (governor, *governor.children) if word.lower in NEGATIONS]
        if any(not site.takes(word) for word in denials):
            return True
    return False


def widens_a_superlative(site: Site) -> bool:
    """As in "the largest market in Europe"."""
    noun = site.top.head
    if site.is_aside or site.top.index < noun.index or noun.pos in VERBS:
        return False
    return any(word.tag in ("JJS", "RBS") for child in noun.children for word in (child, *child.children))


def takes_a_qualifier(site: Site) -> bool:
    """As in "allegedly stole", "nearly 200", "a fake passport" or "the second largest"."""
    if site.top.dep not in ("advmod", "amod", "quantmod"):
        return False
    return any(
        word.lower in QUALIFIERS or word.tag in ("JJS", "RBS") or word.entity == "ORDINAL" for word in site.words
    )
