"""The checks that every cut must pass, whoever proposed it: sentences stay whole, and meaning is kept."""

from ilpsum.analysis.document import Sentence, Token
from ilpsum.units import lexicon
from ilpsum.units.cuts import Cut, follows_pause, is_dash, precedes_pause, token_at, word_edges

_OPTIONAL = {"prep", "advmod", "npadvmod", "amod", "appos", "relcl", "acl", "advcl", "conj", "cc", "intj"}
_VERBS = ("VERB", "AUX")
_FINITE = ("VBD", "VBZ", "VBP", "MD")
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_ARGUMENT_PREPOSITIONS = {"of", "than", "as", "to", "into", "between", "about", "like", "against", "per", "out"}


def is_safe(sentence: Sentence, cut: Cut) -> bool:
    tokens = cut.tokens(sentence)
    words = [token for token in tokens if token.is_word]
    tops = [token for token in words if not cut.start <= token.head.index < cut.stop]
    if tokens[0].quoted or sentence.root in words or cut.kind in ("attribution", "condition"):
        return False  # a quotation is printed as it was said, and a claim keeps its source
    if not (_has_main_clause(sentence) and _keeps_meaning(sentence, cut, words, tops)):
        return False
    if tokens[0].word in "([" and tokens[-1].word in ")]":
        return tokens[0].spaced and all(top.dep not in (*_SUBJECTS, "dobj", "pobj") for top in tops)
    return _keeps_grammar(sentence, cut, words, tops)


def _has_main_clause(sentence: Sentence) -> bool:
    """A root that is no finite verb usually means a wrong parse, on which no cut can be trusted."""
    root = sentence.root
    finite = root.tag not in ("VBG", "VBN") or root.child("aux", "auxpass", *_SUBJECTS) is not None
    return root.pos in _VERBS and finite and root.child("mark") is None


def _keeps_grammar(sentence: Sentence, cut: Cut, words: list[Token], tops: list[Token]) -> bool:
    if any(c.is_word and not cut.start <= c.index < cut.stop for word in words for c in word.children):
        return False
    if any(word.tag.startswith("W") and not _clause_is_inside(word, cut) for word in words):
        return False  # as with the "in which" of a clause that stays
    before, after = token_at(sentence, cut.start - 1), token_at(sentence, cut.stop)
    if _splits_name(words[0]) or (after and _splits_name(after)):
        return False
    if cut.kind == "title":
        return True
    if after and after.word == "," and tops[-1].dep != "appos" and _opens_appositive(sentence, cut):
        return False  # the name after the comma may belong to the cut, whatever the parser says
    at_end = precedes_pause(sentence, cut.stop - 1)
    if (
        before
        and at_end
        and (before.tag in ("DT", "CC", "TO", "PRP$", "MD", "IN", "WDT") or before.word == ":" or is_dash(before))
    ):
        return False
    if not before and after and (after.tag in _FINITE or after is sentence.root) and sentence.tokens[-1].word != "?":
        return False  # as in "So began the story"
    if after and (after.word == ":" or after.lower in ("of", "than") or (is_dash(after) and not before)):
        return False
    return all(top.dep in _OPTIONAL and _is_optional(sentence, top, tops) for top in tops)


def _opens_appositive(sentence: Sentence, cut: Cut) -> bool:
    following = token_at(sentence, cut.stop + 1)
    if following and following.quote > 0 and cut.kind in ("fronted phrase", "phrase"):
        return True  # a title
    return any(t.dep == "appos" and t.head.index < cut.start and t.first == cut.stop + 1 for t in sentence.tokens)


def _clause_is_inside(word: Token, cut: Cut) -> bool:
    verb = next((above for above in word.ancestors() if above.pos in _VERBS), word)
    return cut.start <= verb.index < cut.stop


def _splits_name(token: Token) -> bool:
    return bool(token.entity) and not token.begins_entity


def _is_optional(sentence: Sentence, top: Token, tops: list[Token]) -> bool:
    head = top.head
    if top.dep in ("npadvmod", "advmod") and top.child("prep" if top.entity else "npadvmod"):
        return False  # a date that took a noun's phrase by a wrong parse, or an idiom such as "a step further"
    first, last = word_edges(sentence, top)
    set_off = follows_pause(sentence, first)
    if top.dep == "cc":
        opens = not any(token.is_word for token in sentence.tokens[: top.index - sentence.start])
        return opens or any(other.dep == "conj" for other in tops)
    if top.dep == "conj":
        return precedes_pause(sentence, last) and _is_spare_conjunct(top, tops)
    if top.dep == "appos" and head.entity == "DATE":
        return False  # in "the May 1, 2013, attack" the comma sets off only the year
    if top.dep in ("appos", "relcl", "acl"):
        return set_off and precedes_pause(sentence, last) and not _is_list_item(sentence, top, last)
    if top.dep == "amod":
        bare = head.tag == "NN" and not head.child("det", "poss") and head.dep != "pobj"
        return head.pos in ("NOUN", "PROPN") and head.dep not in ("attr", "oprd", "npadvmod") and not bare
    if top.index < head.index:
        inverted = any(child.dep in _SUBJECTS and child.index > head.index for child in head.children)
        joins = top.lower == "then" and head.dep != "ROOT" and not head.child(*_SUBJECTS)
        needed = joins or top.tag == "WRB" or (top.dep != "prep" and head.dep == "amod" and head.tag in ("VBN", "VBG"))
        return not needed and not (inverted and not head.child("expl") and head.lemma not in lexicon.REPORTING)
    if set_off:
        return precedes_pause(sentence, last)
    if top.dep == "advcl" and (not precedes_pause(sentence, last) or head.child("acomp")):
        return False  # a clause that something else continues, or the real subject of "it is unclear when ..."
    if top.dep == "prep" and not is_time(top) and any(above.child("expl") for above in (head, head.head)):
        return False  # "there are wolves in the park" says where
    if top.dep == "prep" and top.lower in _ARGUMENT_PREPOSITIONS:
        return False
    if head.pos not in _VERBS:
        return head.pos in ("NOUN", "PROPN") and (top.dep != "prep" or head.lemma not in lexicon.LIGHT_NOUNS)
    return _verb_does_without(top)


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


def _is_spare_conjunct(top: Token, tops: list[Token]) -> bool:
    head = top.head
    linkers = [child for child in head.children if child.dep == "cc" and child.index > head.index]
    if head.dep == "conj" or head.child("preconj") or not linkers or any(c not in tops for c in linkers):
        return False
    if top.pos in _VERBS:
        shares_object = top.child("dobj", "prep") and linkers[0].index == head.index + 1
        return head.pos in _VERBS and not shares_object
    together = head.head.lemma in ("between", "among", "both", "combine", "compare", "link", "mix", "separate")
    return head.dep in ("dobj", "pobj") and top.pos in ("NOUN", "PROPN") and not together and not _in_subject(head)


def _in_subject(token: Token) -> bool:
    return any(ancestor.dep in (*_SUBJECTS, "appos") for ancestor in token.ancestors())


def _keeps_meaning(sentence: Sentence, cut: Cut, words: list[Token], tops: list[Token]) -> bool:
    if any(word.lower == "according" for word in words) and all(top.dep != "relcl" for top in tops):
        return False
    if cut.kind == "title":
        return not any(word.lower in lexicon.CHANGING_MODIFIERS - {"former", "vice", "deputy"} for word in words)
    for top in tops:
        clause = top.pos in _VERBS and top.dep != "amod" and top.dep != "prep"
        inside = [word for word in words if top.first <= word.index < top.stop]
        if not clause and _qualifies(top, inside):
            return False
        if clause and (_is_condition(top) or _is_source(top)):
            return False
        if top.dep == "cc" and top.index > top.head.index and top.lower not in ("and", "but", "&"):
            return False
        if top.dep == "conj" and any(other.lower == "but" for other in tops) and _is_the_point(top):
            return False
        if top.dep == "prep" and top.index < top.head.index and not is_time(top) and _sets_scope(top):
            return False
        aside = top.dep in ("appos", "relcl", "acl", "cc", "intj") or top.lower in lexicon.CONNECTIVES
        aside |= cut.kind == "parenthetical" or (top.dep == "conj" and bool(top.child(*_SUBJECTS)))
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
    if top.dep == "prep" and not {"theory", "principle", "opinion", "view", "part", "dream"}.isdisjoint(near):
        return True
    hedged = len(inside) <= 3 and any(word.tag == "RB" and word.lower in lexicon.HEDGES for word in inside)
    return hedged or not (lexicon.NEGATIONS.isdisjoint(near) and lexicon.CONDITIONS.isdisjoint(near))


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
    return conceded or not conjunct.child(*_SUBJECTS)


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
            elif word.dep in (*_SUBJECTS, "dobj", "attr") and _is_extreme(word):
                return True
        if ancestor.pos in _VERBS and ancestor.child(*_SUBJECTS) and ancestor.dep not in ("relcl", "ccomp"):
            break
        if ancestor.dep == "appos":
            break
        path = ancestor
    return False


def _is_extreme(noun: Token) -> bool:
    limits = lexicon.NEGATIONS | {"first", "only", "most", "all", "every"}
    return any(child.lower in limits or child.tag == "JJS" for child in noun.children)
