"""Pair the quotation marks of a paragraph."""

from ilpsum.analysis.document import Sentence, Token

_BEFORE_OPENING = {"(", "[", "--", "—", "–", "-", ":", "'", '"'}


def mark_quotes(sentences: list[Sentence]) -> None:
    """Set `quote` and `quoted` on a paragraph's tokens, and `open_quotes` on its sentences."""
    tokens = [token for sentence in sentences for token in sentence.tokens]
    running: list[Token] = []
    position = 0
    for sentence in sentences:
        sentence.open_quotes = list(running)
        for token in sentence.tokens:
            token.quoted = bool(running)
            if token.word in ('"', "``", "''", "'", "`"):
                token.quote = _direction(tokens, position, running)
                if token.quote > 0:
                    running.append(token)
                elif token.quote < 0:
                    _close(token, sentence, running)
            position += 1


def is_double(mark: Token) -> bool:
    return mark.word not in ("'", "`")


def _close(mark: Token, sentence: Sentence, running: list[Token]) -> None:
    matching = [i for i, opening in enumerate(running) if is_double(opening) == is_double(mark)]
    if matching:
        del running[matching[-1] :]
    else:  # the quotation began in an earlier paragraph
        for token in sentence.tokens[: mark.index - sentence.start]:
            token.quoted = True


def _direction(tokens: list[Token], i: int, running: list[Token]) -> int:
    mark = tokens[i]
    inside = any(is_double(opening) == is_double(mark) for opening in running)
    if mark.word in ("``", "`"):
        return 1
    leads = i + 1 < len(tokens) and not tokens[i + 1].spaced
    follows = not mark.spaced and (tokens[i - 1].word not in _BEFORE_OPENING or not leads)
    if is_double(mark):
        if follows and not inside and tokens[i - 1].word[-1].isdigit():
            return 0  # inches
        if leads != follows:
            return 1 if leads else -1
        return -1 if inside else 1
    if leads and not follows:
        return int(not inside and any(_may_close_single(tokens, j) for j in range(i + 2, len(tokens))))
    if inside and _may_close_single(tokens, i):
        possessive = mark.tag == "POS" and tokens[i - 1].lower.endswith("s")
        later = next((j for j in range(i + 1, len(tokens)) if tokens[j].word == "'"), None)
        return 0 if possessive and later is not None and not tokens[later].spaced else -1
    return 0


def _may_close_single(tokens: list[Token], i: int) -> bool:
    joined = i + 1 < len(tokens) and not tokens[i + 1].spaced and tokens[i + 1].is_word
    return tokens[i].word == "'" and not joined
