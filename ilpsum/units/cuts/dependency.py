"""Durrett et al.'s syntactic cuts on dependency trees, widened where the guards keep that safe."""

from collections.abc import Iterator

from ilpsum.analysis.document import Sentence, Token
from ilpsum.analysis.punctuation import BRACKETS, follows_pause, is_dash, precedes_pause, word_edges
from ilpsum.support import lexicon
from ilpsum.units.cuts.cut import Cut, make_cut

_PLACES = {"GPE", "LOC", "FAC", "ORG", "EVENT"}


def dependency_cuts(sentence: Sentence) -> Iterator[Cut | None]:
    yield from parentheticals(sentence)
    yield attribution(sentence)
    for token in sentence.tokens:
        if token.is_word and token.head is not token and (kind := _kind(sentence, token)):
            yield subtree_cut(sentence, token, kind)
        if token.entity == "PERSON" and token.begins_entity:
            yield title(sentence, token)


def subtree_cut(sentence: Sentence, token: Token, kind: str) -> Cut | None:
    """A token's subtree. A later conjunct takes its conjunction along."""
    start = token.first
    if token.dep == "conj":
        linkers = [c.index for c in token.head.children if c.dep == "cc" and token.head.index < c.index < start]
        start = linkers[-1] if linkers else start
    return make_cut(sentence, start, token.stop, kind)


def parentheticals(sentence: Sentence) -> Iterator[Cut | None]:
    opened: list[Token] = []
    for token in sentence.tokens:
        if token.word in BRACKETS:
            opened.append(token)
        elif opened and token.word == BRACKETS[opened[-1].word]:
            yield make_cut(sentence, opened.pop().index, token.index + 1, "parenthetical")
    dashes = [token.index for token in sentence.tokens if is_dash(token)]
    if len(dashes) in (1, 2):
        yield make_cut(sentence, dashes[0], [*dashes, sentence.stop][1], "parenthetical")


def attribution(sentence: Sentence) -> Cut | None:
    """The "officials said" before or after a claim. The guards refuse it; the papers cut it."""
    verb = sentence.root
    claim = verb.child("ccomp")
    if verb.lemma not in lexicon.REPORTING or claim is None:
        return None
    first, last = word_edges(sentence, claim)
    if claim.index < verb.index:
        return make_cut(sentence, last + 1, sentence.stop, "attribution")
    return make_cut(
        sentence, sentence.start, first + (sentence.tokens[first - sentence.start].lower == "that"), "attribution"
    )


def title(sentence: Sentence, first: Token) -> Cut | None:
    """The "Police Chief" before a full name."""
    name = first.head
    if first.dep != "compound" or name.entity != "PERSON" or name.child("det", "poss") or name.dep == "compound":
        return None
    role = sentence.tokens[first.index - sentence.start - 1]
    if name.first >= first.index or role.dep != "compound" or role.entity == "PERSON":
        return None
    return make_cut(sentence, name.first, first.index, "title") if role.lower in lexicon.ROLES else None


def _kind(sentence: Sentence, token: Token) -> str | None:
    head, dep = token.head, token.dep
    if dep in ("cc", "advmod", "intj") and token.lower in lexicon.CONNECTIVES and token is sentence.tokens[0]:
        return "connective"
    if _is_time(token):
        return "time"
    if dep == "advmod":
        return "adverb" if token.lower in lexicon.PLAIN_ADVERBS else None
    if dep == "amod":
        aged = token.lower == "old" and token.entity == "DATE"
        plain = token.lower in lexicon.PLAIN_ADJECTIVES and head.lemma not in lexicon.LIGHT_NOUNS
        return "adjective" if aged or (plain and token.word[1:].islower()) else None
    if dep == "conj":
        if token.pos in ("VERB", "AUX"):
            return "clause conjunct" if token.child("nsubj", "nsubjpass", "expl") else "verb conjunct"
        return "noun conjunct" if token.child("det", "poss", "nummod") else None
    if dep not in ("appos", "relcl", "acl", "advcl", "prep"):
        return None
    first, last = word_edges(sentence, token)
    set_off = follows_pause(sentence, first) and precedes_pause(sentence, last)
    fronted = token.index < head.index and head.pos in ("VERB", "AUX")
    if dep == "prep":
        return "fronted phrase" if fronted else "side phrase" if set_off else _phrase_kind(token)
    if dep == "advcl":
        opener = sentence.tokens[first - sentence.start].lower
        if fronted:
            return "fronted clause" if precedes_pause(sentence, last) else None
        return "side clause" if set_off else "clause" if opener in lexicon.SUBORDINATORS - {"as"} else None
    return {"appos": "appositive", "relcl": "relative clause", "acl": "side clause"}[dep] if set_off else None


def _is_time(token: Token) -> bool:
    """Whether a phrase only says when."""
    if token.dep == "prep":
        target = token.child("pobj")
        return token.lower in lexicon.TIME_PREPOSITIONS and bool(target and target.entity in ("DATE", "TIME"))
    return token.dep in ("npadvmod", "advmod") and token.entity in ("DATE", "TIME")


def _phrase_kind(preposition: Token) -> str | None:
    target, word = preposition.child("pobj", "pcomp"), preposition.lower
    on_verb = preposition.head.pos in ("VERB", "AUX")
    if word == "including" or (word in lexicon.FREE_PREPOSITIONS and target):
        return "circumstance"
    if target is None or word not in lexicon.PLACE_PREPOSITIONS:
        return None
    if target.entity in _PLACES and word not in ("on", "from", "off"):
        return "place"
    if on_verb and target.lemma in lexicon.OCCASIONS:
        return "occasion"
    return "verb phrase" if on_verb and word in ("in", "at", "near", "outside") else None
