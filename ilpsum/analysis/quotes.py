"""Pair the quotation marks and brackets of a paragraph, from spelling alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ilpsum.analysis.punctuation import BRACKETS
from ilpsum.inputs.blocks import Range

_MARK = re.compile(r"""``|''|["“”„«»()\[\]{}]|(?<!\w)['‘’`]|['‘’](?!\w)""")
_SINGLE = ("'", "‘", "’", "`")
_NEXT_SINGLE = re.compile(r"(?P<closing>(?<=\S)['’](?!\w))|(?<=\s)['‘`](?=\w)")
_LONGEST_SINGLE = 2_000  # characters in single quotes
_DEEPEST = 6  # marks inside one another
_BEFORE_OPENING = "([—–-:'\"‘“"


@dataclass(slots=True)
class Marks:
    """What a sentence needs to know of its paragraph. Marks are named by their offsets."""

    directions: dict[int, int] = field(default_factory=dict)  # 1 opens a quotation and -1 closes one
    carried: list[str] = field(default_factory=list)  # opened before the sentence, and still running
    left_open: list[str] = field(default_factory=list)  # still running after it


@dataclass(slots=True)
class _Opening:
    mark: str
    at: int
    sentence: int


def pair_marks(text: str, sentences: Sequence[Range], *, one_paragraph: bool) -> list[Marks]:
    """A quotation that is never closed runs to the end of its paragraph, or where none is known, of its sentence."""
    result = [Marks() for _ in sentences]
    running: list[_Opening] = []
    pairs: list[tuple[_Opening, int]] = []  # each with the sentence that closes it

    def leave_unclosed(opening: _Opening, last: int) -> None:
        if opening.mark not in BRACKETS:
            last = last if one_paragraph else opening.sentence
            pairs.append((opening, last))
            result[last].left_open.append(opening.mark)

    for number, (start, end) in enumerate(sentences):
        for found in _MARK.finditer(text, start, end):
            mark = found[0]
            partner = next((opening for opening in reversed(running) if _match(opening.mark, mark)), None)
            direction = _direction(text, found, partner is not None, sentences[-1][1] if one_paragraph else end)
            if direction and not _is_bracket(mark):
                result[number].directions[found.start()] = direction
            if direction > 0:
                if partner and found.start() == start:  # a speech goes on, and its mark is repeated
                    running.remove(partner)
                    leave_unclosed(partner, number - 1)
                running.append(_Opening(mark, found.start(), number))
            elif direction < 0 and partner:
                running.remove(partner)
                pairs.append((partner, number))
            del running[:-_DEEPEST]
    for opening, closing in _misspaced(running):
        running = [other for other in running if other is not opening and other is not closing]
        result[closing.sentence].directions[closing.at] = -1
        pairs.append((opening, closing.sentence))
    for opening in running:
        leave_unclosed(opening, len(sentences) - 1)
    for opening, last in sorted(pairs, key=lambda pair: pair[0].at):
        for number in range(opening.sentence, last):
            result[number].left_open.append(opening.mark)
            result[number + 1].carried.append(opening.mark)
    return result


def _misspaced(unclosed: list[_Opening]) -> list[tuple[_Opening, _Opening]]:
    """Two straight marks that both seem to open are a pair, with a space on the wrong side of the second."""
    straight = [opening for opening in unclosed if opening.mark == '"']
    return list(zip(straight[::2], straight[1::2], strict=False))


def _is_bracket(mark: str) -> bool:
    return mark in "()[]{}"


def _match(opening: str, closing: str) -> bool:
    if _is_bracket(opening) or _is_bracket(closing):
        return BRACKETS.get(opening) == closing
    return (opening in _SINGLE) == (closing in _SINGLE)


def _direction(text: str, found: re.Match[str], inside: bool, limit: int) -> int:
    """1 opens, -1 closes, and 0 is an apostrophe or a sign for inches."""
    mark = found[0]
    if _is_bracket(mark):
        return 1 if mark in BRACKETS else -1
    if mark == "``":
        return -1 if inside and not text[found.start() - 1].isspace() else 1
    before = text[found.start() - 1].strip("\0").strip() if found.start() else ""
    leads = bool(text[found.end() : found.end() + 1].strip())
    follows = bool(before) and (before not in _BEFORE_OPENING or not leads)
    if mark not in _SINGLE:
        if follows and not inside and before.isdigit():
            return 0
        if leads != follows:
            return 1 if leads else -1
        return -1 if inside else 1
    later = _NEXT_SINGLE.search(text, found.end(), min(limit, found.end() + _LONGEST_SINGLE))
    closed_later = later is not None and later["closing"] is not None
    if leads and not follows:
        return int(not inside and closed_later)
    is_possessive = before == "s" and closed_later
    return -1 if inside and not is_possessive else 0
