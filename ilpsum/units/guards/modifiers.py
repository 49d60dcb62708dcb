"""Whether a word does without a phrase that depends on it."""

from ilpsum.analysis.document import Sentence, Token
from ilpsum.analysis.punctuation import follows_pause, precedes_pause, token_at, word_edges
from ilpsum.support import lexicon
from ilpsum.support.lexicon import SUBJECTS, VERBS

_ARGUMENT_PREPOSITIONS = {"of", "than", "as", "to", "into", "between", "about", "like", "against", "per", "out"}


def is_optional(sentence: Sentence, top: Token, tops: list[Token]) -> bool:
    head = top.head
    if top.dep in ("npadvmod", "advmod") and top.child("prep" if top.entity else "npadvmod"):
        return False  # a date that took a noun's phrase by a wrong parse, or an idiom such as "a step further"
    if (top.dep == "advcl" and head.lemma in lexicon.TIME_UNITS) or (top.lower == "time" and _opens_its_clause(top)):
        return False  # "the years since it fell" and "the next time it falls" each need both halves
    first, last = word_edges(sentence, top)
    set_off = follows_pause(sentence, first)
    if (top.dep == "amod" and top.pos == "NOUN") or (top.lower == "up" and head.child("quantmod")):
        return False  # a noun taken for an adjective, or half of "up to"
    if top.dep == "prep" and head.pos not in VERBS and (top.index < head.index or _is_a_missed_verb(sentence, head)):
        return False
    if top.dep == "cc":
        opens = not any(token.is_word for token in sentence.tokens[: top.index - sentence.start])
        return opens or any(other.dep == "conj" for other in tops)
    if top.dep == "conj":
        return precedes_pause(sentence, last) and _is_spare_conjunct(sentence, top, tops)
    year = token_at(sentence, first - 2)
    if top.dep == "appos" and (head.entity == "DATE" or (year and year.tag == "CD" and len(year.word) == 4)):
        return False  # in "the May 1, 2013, attack" the comma sets off only the year
    if top.dep in ("appos", "relcl", "acl"):
        return set_off and precedes_pause(sentence, last) and not _is_list_item(sentence, top, last)
    if top.dep == "amod":
        bare = head.tag == "NN" and not head.child("det", "poss") and head.dep != "pobj"
        free = head.pos in ("NOUN", "PROPN") and head.dep not in ("attr", "oprd", "npadvmod") and not bare
        return free and _only_describes(sentence, top)
    if top.index < head.index:
        inverted = any(child.dep in SUBJECTS and child.index > head.index for child in head.children)
        joins = top.lower in ("then", "hence") and head.dep != "ROOT" and not head.child(*SUBJECTS)
        participle = head.tag in ("VBN", "VBG") and not head.child("aux", "auxpass", *SUBJECTS)
        degree = top.lower in ("so", "as", "that", "all") and top is not sentence.tokens[0]
        needed = (
            joins or degree or top.tag == "WRB" or top.lower.endswith("where") or (top.dep != "prep" and participle)
        )
        return not needed and not (inverted and not head.child("expl") and head.lemma not in lexicon.REPORTING)
    if set_off:
        return precedes_pause(sentence, last)
    if top.dep == "advcl" and (not precedes_pause(sentence, last) or head.child("acomp")):
        return False  # a clause that something else continues, or the real subject of "it is unclear when ..."
    if top.dep == "prep" and not is_time(top) and any(above.child("expl") for above in (head, head.head)):
        return False  # "there are wolves in the park" says where
    if top.dep == "prep" and top.lower in _ARGUMENT_PREPOSITIONS:
        return False
    if head.pos not in VERBS:
        return head.pos in ("NOUN", "PROPN") and _noun_does_without(top)
    return _verb_does_without(top)


def _opens_its_clause(noun: Token) -> bool:
    return noun.dep == "npadvmod" and noun.index < noun.head.index and noun.head.dep != "ROOT"


def _is_a_missed_verb(sentence: Sentence, noun: Token) -> bool:
    """A bare plural in apposition with no comma before it, as in "air from the Gulf collides with"."""
    return noun.dep == "appos" and noun.tag == "NNS" and not follows_pause(sentence, noun.first)


def _only_describes(sentence: Sentence, adjective: Token) -> bool:
    """An unlisted adjective may name a kind of thing, as in "public servant" or "American audiences"."""
    noun, before = adjective.head, token_at(sentence, adjective.first - 1)
    if before and before.pos in ("NOUN", "PROPN") and before.index >= noun.first:
        return False  # a noun itself, as in "cricket great Shane Warne"
    if adjective.lower in lexicon.PLAIN_ADJECTIVES or adjective.entity == "DATE":
        return True
    if noun.entity and noun.child("poss"):
        return False  # what relates two names, as in "Spain's rival Portugal"
    return noun.child("det", "poss", "nummod") is not None and (noun.index > adjective.stop or bool(adjective.entity))


def _noun_does_without(top: Token) -> bool:
    noun = top.head
    if top.dep != "prep":
        return top.dep != "advmod" or top.lower in lexicon.PLAIN_ADVERBS
    idiom = noun.tag == "NN" and noun.dep == "pobj" and noun.first == noun.index  # "on course for"
    verbs_own = top.lower == "from" and noun.dep == "dobj" and noun.head.lemma in lexicon.NEEDS_A_PHRASE
    office = top.lower == "for" and noun.lower in lexicon.ROLES  # "the vice president for sales"
    needed = idiom or verbs_own or office or noun.head.lower == "with" or noun.lemma in lexicon.LIGHT_NOUNS
    return not needed and top.child("pobj", "pcomp") is not None


def _verb_does_without(top: Token) -> bool:
    verb = top.head
    others = {child.dep for child in verb.children if child.index > verb.index and child is not top}
    earlier = {child.dep for child in verb.children if verb.index < child.index < top.index}
    if top.dep == "advmod" and top.lower not in lexicon.PLAIN_ADVERBS and not top.entity:
        return False
    if is_time(top) or top.dep in ("advmod", "advcl"):
        if verb.lemma == "be" and not (others & {"attr", "acomp"} or earlier & {"prep"}):
            return False
        complete = others & {"dobj", "attr", "acomp", "ccomp", "xcomp", "prep", "oprd", "agent"}
        return bool(complete) or verb.lemma not in lexicon.NEEDS_A_PHRASE | lexicon.NEEDS_A_TIME
    if top.dep == "npadvmod":
        return False
    if verb.lemma in lexicon.NEEDS_A_PHRASE and top.lower not in lexicon.FREE_PREPOSITIONS:
        return bool(earlier & {"prep", "attr", "acomp"})
    passive = verb.child("auxpass") is not None
    return bool(others & {"ccomp"} or earlier & {"dobj", "prep", "agent", "oprd", "xcomp", "acomp"} or passive)


def is_time(token: Token) -> bool:
    """Whether a phrase only says when."""
    if token.dep == "prep":
        target = token.child("pobj")
        return token.lower in lexicon.TIME_PREPOSITIONS and bool(target and target.entity in ("DATE", "TIME"))
    return token.dep in ("npadvmod", "advmod") and token.entity in ("DATE", "TIME")


def _is_list_item(sentence: Sentence, top: Token, last: int) -> bool:
    """Parsers often take the middle of "A, B, and C" for an appositive."""
    following = token_at(sentence, last + 2)
    listed = top.head.dep == "conj" or top.head.child("conj", "cc") or top.child("conj")
    return top.dep == "appos" and (bool(listed) or bool(following and following.dep in ("appos", "conj")))


def _is_spare_conjunct(sentence: Sentence, top: Token, tops: list[Token]) -> bool:
    head, following = top.head, token_at(sentence, word_edges(sentence, top)[1] + 2)
    if following and following.tag == "JJ":
        return False  # the cut's own list goes on after the comma
    linkers = [child for child in head.children if child.dep == "cc" and child.index > head.index]
    if head.dep == "conj" or head.child("preconj") or not linkers or any(c not in tops for c in linkers):
        return False
    if _ends_a_list(sentence, top) or any(c.tag == "NNS" and c.index < head.index for c in head.children):
        return False  # "brothers Joe and Tom" needs both
    if top.pos in VERBS:
        shares_object = top.child("dobj", "prep") and linkers[0].index == head.index + 1
        return head.pos in VERBS and not shares_object
    together = head.head.lemma in ("between", "among", "both", "combine", "compare", "link", "mix", "separate")
    return head.dep in ("dobj", "pobj") and top.pos in ("NOUN", "PROPN") and not together and not _in_subject(head)


def _ends_a_list(sentence: Sentence, conjunct: Token) -> bool:
    """Whether the conjunction also serves an earlier item, which the parser hung somewhere else."""
    between = sentence.tokens[conjunct.head.index - sentence.start : conjunct.first - sentence.start]
    return any(t.dep == "conj" and not t.child("cc") and not t.head.child("cc") for t in between)


def _in_subject(token: Token) -> bool:
    return any(ancestor.dep in (*SUBJECTS, "appos") for ancestor in token.ancestors())
