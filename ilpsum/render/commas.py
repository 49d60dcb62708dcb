"""Which commas still have work to do once phrases are deleted."""

from collections.abc import Container

from ilpsum.analysis.document import Sentence, Token
from ilpsum.analysis.punctuation import follows_pause, precedes_pause, word_edges

_INTRODUCTORY = {"advcl", "prep", "ccomp", "advmod", "npadvmod", "intj", "parataxis", "dep"}
_ALWAYS_SET_OFF = {"cc", "conj", "advcl", "relcl", "appos", "acl", "parataxis"}


def comma_survives(sentence: Sentence, comma: Token, kept: Container[int]) -> bool:
    """A comma belongs to the phrases that it opens or closes, and stays while any of them does."""
    at = comma.index - sentence.start
    left = next((token for token in reversed(sentence.tokens[:at]) if token.is_word), None)
    right = next((token for token in sentence.tokens[at + 1 :] if token.is_word), None)
    if left is None or right is None or (left.index in kept and right.index in kept):
        return True
    if left.dep == right.dep == "amod":
        return False
    closed = [phrase for phrase in _phrases(sentence, left, 1) if _closes_with_comma(sentence, phrase)]
    opened = _phrases(sentence, right, 0)[-1:]
    owners = closed + [phrase for phrase in opened if _opens_with_comma(sentence, phrase, bool(closed))]
    return not owners or any(owner.index in kept for owner in owners)


def _phrases(sentence: Sentence, word: Token, edge: int) -> list[Token]:
    """The heads of the phrases that begin (edge 0) or end (edge 1) at a word, smallest first."""
    heads = (word, *word.ancestors())
    return [head for head in heads if word_edges(sentence, head)[edge] == word.index and head.head is not head]


def _closes_with_comma(sentence: Sentence, phrase: Token) -> bool:
    if phrase.index < phrase.head.index:
        return phrase.dep in _INTRODUCTORY
    return phrase.dep != "conj" and follows_pause(sentence, word_edges(sentence, phrase)[0])


def _opens_with_comma(sentence: Sentence, phrase: Token, also_closes: bool) -> bool:
    if phrase.index < phrase.head.index:
        return phrase.dep in _INTRODUCTORY and precedes_pause(sentence, word_edges(sentence, phrase)[1])
    return not also_closes or phrase.dep in _ALWAYS_SET_OFF or phrase.lower in ("according", "including")
