"""Dashes, brackets and pauses around the words of a sentence."""

from ilpsum.analysis.document import Sentence, Token

DASHES = {"--", "---", "—", "–", "―"}


BRACKETS = {"(": ")", "[": "]", "{": "}"}
LOOSE_MARKS = {",", ";", ":", ".", "!", "?", "...", "…"}


def is_dash(token: Token) -> bool:
    return token.word in DASHES or (token.word == "-" and token.spaced)


def token_at(sentence: Sentence, index: int) -> Token | None:
    return sentence.tokens[index - sentence.start] if sentence.start <= index < sentence.stop else None


def word_edges(sentence: Sentence, token: Token) -> tuple[int, int]:
    """The first and the last word of a token's subtree."""
    first, last, tokens, base = token.first, token.stop - 1, sentence.tokens, sentence.start
    while first < token.index and not tokens[first - base].is_word:
        first += 1
    while last > token.index and not tokens[last - base].is_word:
        last -= 1
    return first, last


def follows_pause(sentence: Sentence, index: int) -> bool:
    """Whether a comma, dash or bracket sets the token at `index` off from the word before it."""
    token = token_at(sentence, index - 1)
    while token and (token.quote or token.tag == "$"):
        token = token_at(sentence, token.index - 1)
    return token is not None and (token.word in (",", ";", "(") or is_dash(token))


def precedes_pause(sentence: Sentence, index: int) -> bool:
    """Whether punctuation or the end of the sentence comes after the token at `index`."""
    token = token_at(sentence, index + 1)
    while token and (token.quote or token.word == "%"):
        token = token_at(sentence, token.index + 1)
    return token is None or token.word in LOOSE_MARKS or token.word == ")" or is_dash(token)
