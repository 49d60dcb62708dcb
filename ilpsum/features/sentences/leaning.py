"""The words of a sentence that may lean on earlier text, and what tells whether each does."""

from ilpsum.analysis.codes import DEPS, ENTITIES, TAGS
from ilpsum.analysis.document import Sentence, Token
from ilpsum.features.sentences.context import Context, Row
from ilpsum.features.sentences.surface import surface

_PHRASE_HEADS = ("NOUN", "PROPN", "PRON", "NUM", "ADJ", "DET")
_MODIFIERS = ("det", "predet", "amod", "compound", "nummod", "nmod", "quantmod")
_DETERMINERS = {"the": 1, "this": 2, "these": 2, "that": 2, "those": 2, "such": 2, "another": 3, "both": 3}
_DETERMINERS |= {"a": 4, "an": 4}
_POSSESSED, _OTHER_DETERMINER = 5, 6
_RESTRICTING = ("prep", "relcl", "acl", "appos", "ccomp")
_FAR = 12  # sentences


def leaning_sites(sentence: Sentence) -> list[Token]:
    """Heads of phrases, adverbs, the main verb, an opening conjunction and the first quotation mark."""
    first_word = next((token for token in sentence.tokens if token.is_word), None)
    first_mark = next((token for token in sentence.tokens if token.quote), None)
    return [
        token
        for token in sentence.tokens
        if token is sentence.root
        or token is first_mark
        or (token.pos == "ADV" and token.is_word)
        or (token is first_word and token.pos in ("CCONJ", "INTJ"))
        or (token.pos in _PHRASE_HEADS and token.dep not in _MODIFIERS and token.tag[0] != "W" and token.is_word)
    ]


def site_of(token: Token) -> Token:
    """The word that stands for this one: "plan" for any word of "this new plan"."""
    while token.dep in _MODIFIERS and token.head is not token:
        token = token.head
    return token


def describe_sites(context: Context, sentence: Sentence, sites: list[Token]) -> tuple[list[Row], list[list[str]]]:
    whole = surface(context, sentence.index)
    shared = {name: whole[name] for name in ("position", "in_paragraph", "words", "quoted_share", "own_capitals")}
    shared["new_share"] = whole["new_share"]
    rows, cues = [], []
    nouns = names = plurals = 0  # so far in the sentence; a pronoun may mean one of these
    for token in sites:
        modifiers = [child for child in token.children if child.dep in _MODIFIERS or child.dep == "poss"]
        restrictors = [child for child in token.children if child.dep in _RESTRICTING]
        determiner = _determiner(modifiers)
        mentions, first, last = context.earlier(token.stem, sentence.index)
        named = [child for child in modifiers if child.stem in context.places]
        own = {
            "tag": TAGS.get(token.tag, 0),
            "dep": DEPS.get(token.dep, 0),
            "entity": ENTITIES.get(token.entity, 0),
            "determiner": determiner,
            "offset": token.first - sentence.start,
            "depth": token.depth,
            "phrase_size": token.stop - token.first,
            "modifiers": len(named),
            "new_modifiers": sum(context.places[child.stem][0] == sentence.index for child in named),
            "proper_modifiers": sum(child.pos == "PROPN" for child in named),
            "restrictors": len(restrictors),
            "quoted": token.quoted,
            "is_acronym": token.word.isupper() and len(token.word) > 1,
            "mentions": min(mentions, 6),
            "since_first": min(sentence.index - first, _FAR) if mentions else 0,
            "since_last": min(sentence.index - last, _FAR) if mentions else 0,
            "weight": context.weights.get(token.stem, -1.0),
            "nouns_before": nouns,
            "names_before": names,
            "plurals_before": plurals,
        }
        rows.append(own | shared)
        cues.append(_cues(token, determiner, modifiers, restrictors, "seen" if mentions else "new", nouns + names))
        nouns += token.pos == "NOUN"
        names += token.pos == "PROPN"
        plurals += token.tag in ("NNS", "NNPS")
    return rows, cues


def _determiner(modifiers: list[Token]) -> int:
    for child in modifiers:
        if child.dep == "poss":
            return _POSSESSED
        if child.lower in _DETERMINERS:
            return _DETERMINERS[child.lower]
        if child.dep == "det":
            return _OTHER_DETERMINER
    return 0


def _cues(
    token: Token, determiner: int, modifiers: list[Token], restrictors: list[Token], seen: str, nouns_before: int
) -> list[str]:
    word, kind = token.lower, f"{determiner}{'r' if restrictors else ''}"
    return [
        word,
        f"{kind} {token.lemma}",
        f"{kind} {token.tag} {seen}",
        f"{kind} {token.pos} {token.dep} {len(modifiers)}",
        f"{word} {token.dep}",
        f"{word} @{min(nouns_before, 2)}{'q' if token.quoted else ''}",
        f"{word} <{token.head.lemma}",
        f"{token.dep} <{token.head.lemma}",
        *[f"+{child.lower}" for child in modifiers],
        *[f">{child.lower if child.dep == 'prep' else child.dep}" for child in restrictors],
    ]
