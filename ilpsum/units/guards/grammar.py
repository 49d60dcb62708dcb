"""Cuts after which a sentence is surely not whole."""

from itertools import pairwise

from ilpsum.analysis.document import Token
from ilpsum.analysis.punctuation import is_dash
from ilpsum.support.lexicon import SUBJECTS, VERBS
from ilpsum.units.guards.site import Site

_MODIFIERS = {"prep", "advmod", "npadvmod", "amod", "appos", "relcl", "acl", "advcl", "conj", "cc", "intj"}
_NEVER_LAST = ("DT", "CC", "TO", "PRP$", "MD", "IN", "WDT")


def takes_the_main_verb(site: Site) -> bool:
    return site.takes(site.sentence.root)


def takes_an_argument(site: Site) -> bool:
    """A subject, an object or a complement, or anything else that is not a modifier."""
    if site.cut.kind == "title":
        return False
    if site.in_brackets:
        return not site.tokens[0].spaced or any(top.dep in (*SUBJECTS, "dobj", "pobj") for top in site.tops)
    if not site.tops or any(top.dep not in _MODIFIERS for top in site.tops):
        return True
    completes = site.top.lower == "of" or site.top.head.dep == "prep"  # "the mayor of", "according to"
    return (completes and site.top.dep == "prep" and not site.pause_before) or _is_the_predicate(site.top)


def _is_the_predicate(phrase: Token) -> bool:
    """As in "the office is in Paris"."""
    verb = phrase.head
    if verb.lemma != "be" or phrase.index < verb.index or phrase.dep not in ("prep", "advmod"):
        return False
    others = [child for child in verb.children if child.index > verb.index and child is not phrase]
    return not any(
        other.dep in ("attr", "acomp") or (other.dep == "prep" and other.index < phrase.index) for other in others
    )


def splits_a_name(site: Site) -> bool:
    edges = [site.words[0], site.after]
    return any(token and token.entity and not token.begins_entity for token in edges)


def strands_a_dependent(site: Site) -> bool:
    """A word stays, though the word that it depends on goes."""
    if site.in_brackets or site.cut.kind == "title":
        return False
    if site.after and site.after.lower in ("of", "than", "ago", ":"):
        return True
    return any(child.is_word and not site.takes(child) for word in site.words for child in word.children)


def takes_a_clauses_opener(site: Site) -> bool:
    """As with the "in which" or the "when" of a clause that stays."""
    for word in site.words:
        if word.tag.startswith("W"):
            verb = next((above for above in word.ancestors() if above.pos in VERBS), word)
            if not site.takes(verb):
                return True
    return False


def leaves_a_word_hanging(site: Site) -> bool:
    """What is left would stop at a word such as "the", "to" or "and"."""
    last = site.before
    if last is None or not site.pause_after or site.in_brackets or is_dash(site.tokens[0]):
        return False
    return last.tag in _NEVER_LAST or last.word == ":" or is_dash(last)


def unjoins_a_list(site: Site) -> bool:
    """Without its last member, "to cut taxes, sell land and borrow" would have no "and"."""
    if not site.tops or site.top.dep != "conj":
        return False
    earlier = [child for child in site.top.head.children if child.dep == "conj" and child.index < site.top.index]
    previous = earlier[-1] if earlier else site.top.head
    if previous.dep != "conj":
        return False
    return not any(child.dep == "cc" and child.index < previous.index for child in previous.head.children)


def breaks_a_pair(site: Site) -> bool:
    """The halves of "more ... than", "as ... as", "both ... and" and "between ... and" need each other."""
    if site.top.dep == "conj":
        first = site.top.head
        if first.child("preconj") or first.head.lower == "between":
            return True
    if site.before and site.before.lower == "as" and site.words[0].pos in ("ADV", "ADJ"):
        return True
    marks = [token for token in site.sentence.tokens if token.tag in ("JJR", "RBR") or token.lower in ("than", "as")]
    for opening, closing in pairwise(marks):
        paired = closing.lower == "than" or (closing.lower == opening.lower == "as" and opening.tag == "RB")
        if paired and site.takes(opening) != site.takes(closing):
            return True
    return False
