"""A cut is a run of tokens that may be deleted. This module gives cuts clean edges and nests them."""

from collections.abc import Iterable
from dataclasses import dataclass

from ilpsum.analysis.document import Sentence, Token
from ilpsum.analysis.punctuation import BRACKETS, LOOSE_MARKS, is_dash


@dataclass(frozen=True, slots=True)
class Cut:
    """Document tokens[start:stop]. Commas at the edges stay outside: the renderer decides on them."""

    start: int
    stop: int
    kind: str

    def tokens(self, sentence: Sentence) -> list[Token]:
        return sentence.tokens[self.start - sentence.start : self.stop - sentence.start]


def make_cut(sentence: Sentence, start: int, stop: int, kind: str) -> Cut | None:
    """Fit a span to its punctuation. None if it would split a word or a pair of marks, or leave no word."""
    tokens = sentence.tokens
    left, right = start - sentence.start, stop - sentence.start
    while left < right and _is_mark(tokens[left]):
        left += 1
    while left < right and _is_mark(tokens[right - 1]):
        right -= 1
    if not any(token.is_word for token in tokens[left:right]):
        return None
    left, right = _take_in_pairs(tokens, left, right)
    ends = not any(token.is_word for token in tokens[right:])
    if left and is_dash(tokens[left - 1]) and sum(map(is_dash, tokens[:left])) % 2:
        if ends:
            left -= 1
        elif is_dash(tokens[right]):
            left, right = left - 1, right + 1
    if _unpaired(tokens[left:right]) != (0, 0) or not (_is_gap(tokens, left) and _is_gap(tokens, right)):
        return None
    if not ends and sum(map(is_dash, tokens[left:right])) % 2 and any(map(is_dash, tokens[right:])):
        return None
    if ends and not any(token.is_word for token in tokens[:left]):
        return None
    return Cut(sentence.start + left, sentence.start + right, kind)


def cut_between(sentence: Sentence, start: int, end: int, kind: str) -> Cut | None:
    """The cut from one character of the text to another. None unless both are edges of the sentence's tokens."""
    starts = {token.start: token.index for token in sentence.tokens}
    stops = {token.end: token.index + 1 for token in sentence.tokens}
    return Cut(starts[start], stops[end], kind) if start in starts and end in stops else None


def nest(cuts: Iterable[Cut | None]) -> list[Cut]:
    """The cuts in preorder, without any that repeats or crosses an earlier one."""
    kept: list[Cut] = []
    for cut in cuts:
        if cut and not any(_clash(cut, other) for other in kept):
            kept.append(cut)
    return sorted(kept, key=lambda cut: (cut.start, -cut.stop))


def _clash(a: Cut, b: Cut) -> bool:
    same = (a.start, a.stop) == (b.start, b.stop)
    return same or a.start < b.start < a.stop < b.stop or b.start < a.start < b.stop < a.stop


def _side(token: Token) -> int:
    return token.quote or (token.word in BRACKETS) - (token.word in BRACKETS.values())


def _is_mark(token: Token) -> bool:
    return token.word in LOOSE_MARKS or is_dash(token) or _side(token) != 0


def _unpaired(tokens: list[Token]) -> tuple[int, int]:
    """How many closing marks lack their opening, and how many opening marks their closing."""
    closing = opening = 0
    for token in tokens:
        opening += _side(token)
        if opening < 0:
            closing, opening = closing + 1, 0
    return closing, opening


def _take_in_pairs(tokens: list[Token], left: int, right: int) -> tuple[int, int]:
    while True:
        closing, opening = _unpaired(tokens[left:right])
        after = right + (right + 1 < len(tokens) and tokens[right].word in LOOSE_MARKS and _side(tokens[right + 1]) < 0)
        opens, closes = (left > 0 and _side(tokens[left - 1]) > 0, after < len(tokens) and _side(tokens[after]) < 0)
        if closing and opens:
            left -= 1
        elif opening and closes:
            right = after + 1
        elif opens and closes and not (closing or opening):
            left, right = left - 1, after + 1
        else:
            return left, right


def _is_gap(tokens: list[Token], i: int) -> bool:
    """Whether a cut may begin or end before tokens[i] without splitting a written word."""
    if i in (0, len(tokens)) or tokens[i].spaced:
        return True
    before, after = tokens[i - 1], tokens[i]
    if "–" in (before.word, after.word):
        return False  # a range or a compound
    final = i + 1 == len(tokens) or tokens[i + 1].spaced or not tokens[i + 1].is_word
    return is_dash(before) or is_dash(after) or _side(before) > 0 or (_is_mark(after) and final)
