"""Noun phrases, and the links between them that spelling and apposition make plain."""

from ilpsum.analysis.coreference.agreement import pronoun_class
from ilpsum.analysis.document import Document, Token

_NOT_THINGS = {"DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL"}
_NEARBY = 12  # sentences within which "the company" repeats "a company"


def is_mention(token: Token) -> bool:
    if token.pos in ("NOUN", "PROPN"):
        return token.dep not in ("compound", "npadvmod", "nmod", "amod") and token.entity not in _NOT_THINGS
    counted = token.tag in ("CD", "DT", "JJ", "NN") and token.dep in ("nsubj", "nsubjpass", "dobj")
    return pronoun_class(token) is not None or (counted and token.lower not in ("this", "that"))


def name_span(document: Document, head: Token) -> tuple[int, int]:
    """The name that a proper noun ends or lies in, without a title or a possessive mark."""
    tokens, start, stop = document.tokens, head.index, head.index + 1
    if not head.entity:
        while (
            start
            and tokens[start - 1].pos == "PROPN"
            and not tokens[start - 1].entity
            and tokens[start - 1].head is head
        ):
            start -= 1
        return start, stop
    while start and not tokens[start].begins_entity:
        start -= 1
    while stop < len(tokens) and tokens[stop].entity and not tokens[stop].begins_entity:
        stop += 1
    while stop - 1 > head.index and (tokens[stop - 1].tag == "POS" or not tokens[stop - 1].is_word):
        stop -= 1
    return start, stop


def link_nouns(document: Document, mentions: list[Token]) -> dict[int, int]:
    """For each noun mention, the first mention of its entity."""
    first: dict[int, int] = {}
    names: dict[tuple[int, str], list[tuple[frozenset[str], Token]]] = {}  # each passage has its own
    nouns: dict[tuple[int, str, str], Token] = {}
    for token in mentions:
        earlier: Token | None = None
        passage = document.numbered[token.sentence].raw.block.passage
        if token.pos == "PROPN":
            start, stop = name_span(document, token)
            words = frozenset(t.lower for t in document.tokens[start:stop] if t.pos == "PROPN")
            known = names.setdefault((passage, token.lower), [])
            earlier = next((other for spelled, other in known if words <= spelled or spelled <= words), None)
            if earlier is None and len(known) < 8:
                known.append((words, token))
                if token.entity == "PERSON" and document.tokens[start].lower != token.lower:
                    names.setdefault((passage, document.tokens[start].lower), []).append((words, token))
        elif token.pos == "NOUN":
            key = passage, token.lemma, token.tag
            earlier, nouns[key] = nouns.get(key), token
            if earlier and not _repeats(token, earlier):
                earlier = None
        if earlier is None and token.head.index in first and _renames(token):
            earlier = token.head
        first[token.index] = first[earlier.index] if earlier else token.index
    return first


def _repeats(noun: Token, earlier: Token) -> bool:
    def modifiers(token: Token) -> set[str]:
        return {child.lower for child in token.children if child.dep in ("amod", "compound", "nummod", "prep", "relcl")}

    definite = any(child.dep == "det" and child.lower in ("the", "this", "these") for child in noun.children)
    return definite and noun.sentence - earlier.sentence <= _NEARBY and modifiers(noun) <= modifiers(earlier)


def _renames(token: Token) -> bool:
    """An appositive that sets a name beside a description."""
    places = token.entity in ("GPE", "LOC") or token.head.entity in ("GPE", "LOC")
    return (
        token.dep == "appos"
        and {token.pos, token.head.pos} == {"NOUN", "PROPN"}
        and not places
        and not token.child("conj")
    )
