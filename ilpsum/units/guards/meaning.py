"""Whether a sentence claims no more without a cut than it did with it."""

from ilpsum.analysis.document import Sentence, Token
from ilpsum.support import lexicon
from ilpsum.support.lexicon import SUBJECTS, VERBS
from ilpsum.units.cuts.cut import Cut
from ilpsum.units.guards.modifiers import is_time


def keeps_meaning(sentence: Sentence, cut: Cut, words: list[Token], tops: list[Token]) -> bool:
    if any(word.lower == "according" for word in words) and all(top.dep != "relcl" for top in tops):
        return False
    if any(word.lower in ("if", "unless") for word in words):
        return False  # a parser often hangs a condition on the last of the verbs that it governs
    if cut.kind == "title":
        return not any(word.lower in lexicon.CHANGING_MODIFIERS - {"former", "vice", "deputy"} for word in words)
    for top in tops:
        clause = top.pos in VERBS and top.dep != "amod" and top.dep != "prep"
        inside = [word for word in words if top.first <= word.index < top.stop]
        if not clause and _qualifies(top, inside):
            return False
        if clause and (_is_condition(top) or _is_source(top)):
            return False
        if top.dep == "appos" and top is words[-1] and top.tag == "NNS" and _is_source(top):
            return False  # ", the army claims" taken for a noun
        if _tells_amounts_apart(sentence, top):
            return False
        if top.dep == "cc" and top.index > top.head.index and top.lower not in ("and", "but", "&"):
            return False
        if top.dep == "conj" and any(other.lower == "but" for other in tops) and _is_the_point(top):
            return False
        if top.dep == "conj" and _shares_a_majority(top):
            return False
        if top.dep == "prep" and top.index < top.head.index and not is_time(top) and _sets_scope(top):
            return False
        aside = top.dep in ("appos", "relcl", "acl", "cc", "intj") or top.lower in lexicon.CONNECTIVES
        aside |= cut.kind == "parenthetical" or (top.dep == "conj" and bool(top.child(*SUBJECTS)))
        if not aside and _narrows(top):
            return False
    return True


def _qualifies(top: Token, inside: list[Token]) -> bool:
    """Whether a phrase denies, hedges or changes what it is attached to."""
    if top.dep == "amod":
        return top.tag in ("JJS", "JJR") or any(
            word.lower in lexicon.CHANGING_MODIFIERS | lexicon.RESTRICTING | lexicon.NEGATIONS for word in inside
        )
    near = [word.lower for word in inside if word.depth <= top.depth + 2]
    if (top.lower in lexicon.HEDGES and top.dep != "prep") or not lexicon.RATES.isdisjoint(near):
        return True
    if top.dep == "prep" and not {"theory", "principle", "opinion", "view", "part", "dream", "light", "way"}.isdisjoint(
        near
    ):
        return True
    hedged = len(inside) <= 3 and any(word.tag == "RB" and word.lower in lexicon.HEDGES for word in inside)
    return hedged or not (lexicon.NEGATIONS.isdisjoint(near) and lexicon.CONDITIONS.isdisjoint(near))


def _tells_amounts_apart(sentence: Sentence, top: Token) -> bool:
    """As in "$10 at one school and $40 at another", where each phrase says what its amount is for."""
    labels = [t for t in sentence.tokens[1:] if t.dep == "prep" and _follows_amount(sentence, t)]
    repeated = [label for label in labels if sum(other.lower == label.lower for other in labels) > 1]
    return any(label.index <= top.index < label.stop for label in repeated)


def _follows_amount(sentence: Sentence, token: Token) -> bool:
    return sentence.tokens[token.index - sentence.start - 1].entity in ("MONEY", "PERCENT", "CARDINAL", "QUANTITY")


def _marker(verb: Token) -> set[str]:
    return {child.lower for child in verb.children if child.dep in ("mark", "advmod") and child.index < verb.index}


def _is_condition(verb: Token) -> bool:
    if verb.dep in ("relcl", "conj", "appos", "acl"):
        return False
    marker, opener = _marker(verb), verb.children[0] if verb.children else verb
    if not lexicon.CONDITIONS.isdisjoint(marker | {verb.lower}) or opener.lower in ("should", "had", "were"):
        return True
    general = verb.head.tag in ("VB", "VBP", "VBZ") and not marker & {"as", "while"}
    return (general or _is_unreal(verb.head)) and not lexicon.OPEN_CONDITIONS.isdisjoint(marker)


def _is_unreal(verb: Token) -> bool:
    return any(child.tag == "MD" for child in verb.children)


def _sets_scope(preposition: Token) -> bool:
    """Whether an opening phrase says where a general claim holds, as in "In sport, women are rare"."""
    verb = preposition.head
    state = verb.lemma == "be" or any(child.lower in ("is", "are") for child in verb.children)
    return _is_unreal(verb) or (state and preposition.lower in ("in", "on", "for", "among", "at", "within"))


def _is_the_point(conjunct: Token) -> bool:
    """Whether what follows "but" is the claim itself, as after a concession with "may" or a denial."""
    conceded = any(child.lower in ("may", "might") or child.dep == "neg" for child in conjunct.head.children)
    denied = any(child.dep in ("dobj", "attr") and _is_extreme(child) for child in conjunct.head.children)
    return conceded or denied or not conjunct.child(*SUBJECTS)


def _shares_a_majority(conjunct: Token) -> bool:
    """As in "mostly from Peru and Chile", which need not hold of Peru alone."""
    above = conjunct.head.head
    return any(word.lower in ("mostly", "largely", "mainly") for word in (*above.children, *above.head.children))


def _is_source(verb: Token) -> bool:
    """As in ", police said" or "as the report claims": a speech verb whose content is the rest of the sentence."""
    content = verb.child("ccomp", "dobj", "xcomp")
    return verb.lemma in lexicon.REPORTING and content is None and not verb.child("nsubjpass")


def _narrows(top: Token) -> bool:
    """Whether a modifier limits a denial, a condition or a superlative, which would say more without it."""
    path = top
    for ancestor in top.ancestors():
        if ancestor.lemma in lexicon.DENYING or ancestor.lower in lexicon.NEGATIONS | {"if", "unless", "until"}:
            return True
        for word in (ancestor, *ancestor.children):
            if word is path:
                continue
            if word.dep == "neg" or word.lower in lexicon.NEGATIONS or word.lower in ("if", "unless", "only"):
                return True
            if word.lower in lexicon.RESTRICTING or any(part.tag in ("JJS", "RBS") for part in (word, *word.children)):
                if word.dep in ("det", "predet", "amod", "advmod") or word is ancestor:
                    return True
            elif word.dep in (*SUBJECTS, "dobj", "attr") and _is_extreme(word):
                return True
        if ancestor.pos in VERBS and ancestor.child(*SUBJECTS) and ancestor.dep not in ("relcl", "ccomp"):
            break
        if ancestor.dep == "appos":
            break
        path = ancestor
    return False


def _is_extreme(noun: Token) -> bool:
    limits = lexicon.NEGATIONS | {"first", "only", "most", "all", "every"}
    return any(child.lower in limits or child.tag == "JJS" for child in noun.children)
