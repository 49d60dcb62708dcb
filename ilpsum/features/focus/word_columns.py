"""What the focus model knows of each word of a parsed sentence, to tell where in it an answer would stand."""

from collections.abc import Iterator

from ilpsum.analysis.codes import DEPS, ENTITIES, TAGS
from ilpsum.analysis.document import Sentence, Token
from ilpsum.features.focus.matches import Matches

CATEGORICAL = ["kind", "tag", "dep", "head_dep", "entity", "kind_and_entity"]
_FAR = 20  # words or arcs


def word_rows(matches: Matches, sentence: Sentence) -> Iterator[dict[str, float]]:
    """A row for each of the sentence's `words()`."""
    question, words = matches.question, sentence.words()
    shares = {token.index: share_of(matches, token) for token in sentence.tokens}
    running = [shares[token.index] for token in words]
    matched = [place for place, share in enumerate(running) if share]
    asked_for = [place for place, token in enumerate(words) if token.stem in question.asked_for]
    arcs, title = _arcs_to_a_match(sentence, shares), matches.titles[matches.stretch_of[sentence.index]]
    for place, token in enumerate(words):
        entity, above = ENTITIES.get(token.entity, 0), list(token.ancestors())
        preposition = next((other for other in above[:3] if other.dep in ("prep", "agent")), None)
        yield {
            "kind": question.kind_code,
            "tag": TAGS.get(token.tag, 0),
            "dep": DEPS.get(token.dep, 0),
            "head_dep": DEPS.get(token.head.dep, 0),
            "entity": entity,
            "kind_and_entity": question.kind_code * (len(ENTITIES) + 1) + entity,
            "share": running[place],
            "head_share": shares[token.head.index],
            "share_above": sum(shares[other.index] for other in above),
            "share_below": sum(shares.get(i, 0) for i in range(token.first, token.stop)),
            "share_of_siblings": sum(shares[other.index] for other in token.head.children),
            "share_beside": sum(running[max(place - 1, 0) : place + 2]),
            "share_just_before": sum(running[max(place - 4, 0) : place]),
            "share_just_after": sum(running[place + 1 : place + 5]),
            "share_before": sum(running[max(place - 12, 0) : place]),
            "share_after": sum(running[place + 1 : place + 13]),
            "share_of_sentence": sum(running),
            "since_match": min((place - other for other in matched if other < place), default=_FAR),
            "until_match": min((other - place for other in matched if other > place), default=_FAR),
            "from_asked_for": min((other - place for other in asked_for), key=abs, default=_FAR),
            "under_asked_for": any(other.stem in question.asked_for for other in above[:2]),
            "arcs_to_match": arcs[token.index],
            "preposition_asked": bool(preposition and preposition.lower in question.text.lower().split()),
            "rarity": matches.statistics.rarity(token.stem),
            "in_title": token.stem in title,
            "capital": token.word[0].isupper(),
            "digits": sum(map(str.isdigit, token.word)),
            "quoted": token.quoted,
            "depth": token.depth,
            "place": place,
            "words_after": len(words) - place,
            "question_terms": len(question.terms),
        }


def share_of(matches: Matches, token: Token) -> float:
    """How much of the question a token matches."""
    if token.stem not in matches.term_of:
        return 0.0
    term, strength = matches.term_of[token.stem]
    return float(strength * matches.shares[term])


def _arcs_to_a_match(sentence: Sentence, shares: dict[int, float]) -> dict[int, int]:
    arcs = dict.fromkeys(shares, _FAR)
    reached, distance = [token for token in sentence.tokens if shares[token.index]], 0
    while reached and distance < _FAR:
        arcs.update((token.index, distance) for token in reached)
        around = {other for token in reached for other in (token.head, *token.children)}
        reached, distance = [token for token in around if arcs[token.index] == _FAR], distance + 1
    return arcs
