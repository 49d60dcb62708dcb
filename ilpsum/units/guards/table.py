"""The checks that every cut must pass, whoever proposed it: sentences stay whole, and meaning is kept."""

from ilpsum.analysis.document import Sentence
from ilpsum.support.lexicon import SUBJECTS, VERBS
from ilpsum.units.cuts.cut import Cut
from ilpsum.units.guards.grammar import keeps_grammar
from ilpsum.units.guards.meaning import keeps_meaning


def is_safe(sentence: Sentence, cut: Cut) -> bool:
    tokens = cut.tokens(sentence)
    words = [token for token in tokens if token.is_word]
    tops = [token for token in words if not cut.start <= token.head.index < cut.stop]
    if not tops:
        return False  # a sign heads the phrase, as in "10%", and the checks below know only words
    if tokens[0].quoted or sentence.root in words or cut.kind in ("attribution", "condition"):
        return False  # a quotation is printed as it was said, and a claim keeps its source
    if not (_has_main_clause(sentence) and keeps_meaning(sentence, cut, words, tops)):
        return False
    if tokens[0].word in "([" and tokens[-1].word in ")]":
        return tokens[0].spaced and all(top.dep not in (*SUBJECTS, "dobj", "pobj") for top in tops)
    return keeps_grammar(sentence, cut, words, tops)


def _has_main_clause(sentence: Sentence) -> bool:
    """A root that is no finite main verb with one subject usually means a wrong parse, on which no cut is safe."""
    root = sentence.root
    helped = root.child("aux", "auxpass") is not None
    finite = helped or (root.tag != "VBG" and (root.tag != "VBN" or root.child(*SUBJECTS) is not None))
    if root is sentence.tokens[0] and root.pos == "AUX" and not root.child("attr", "acomp", "prep"):
        return False  # a question whose real verb the parser missed
    opening = sentence.tokens[0]
    subordinate = root.child("mark") or (opening.lower == "when" and opening.head is root and not root.child("aux"))
    subjects = sum(child.dep in SUBJECTS and child.pos in ("NOUN", "PROPN") for child in root.children)
    return root.pos in VERBS and finite and not subordinate and subjects < 2
