"""Characters that are layout and not text: control codes, quoting prefixes, and hyphens that end a line."""

import re
from bisect import bisect_left
from dataclasses import replace
from functools import cache

from ilpsum.inputs.blocks import Block, Range

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff]")
_TERMINAL_CODE = re.compile(
    r"\x1b\[[0-?]{0,40}[ -/]?[@-~]"  # a colour or a cursor movement
    r"|\x1b\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)"  # a title or a link
    r"|\x1b\([0B]"
    r"|[^\s\x08]\x08"  # overstriking, as in manual pages
)
_STRAY = re.compile(rf"{_TERMINAL_CODE.pattern}|{_INVISIBLE.pattern}")
_QUOTING = re.compile(r"(?:^|(?<=\r))[ \t]{0,8}(?:>[ \t]?)+", re.MULTILINE)
_LINE_END_HYPHEN = re.compile(r"[-\u2010\xad](?<=\w.)[ \t]*[\r\n][\s>]{0,200}(\w+)")
_LAST_WORD = re.compile(r"\w+$")
_WORD = re.compile(r"\w+(?:-\w+)*")
_LONGEST_WORD = 40
_CONJUNCTIONS = ("and", "or")  # after a hanging hyphen, as in "pre- and post-war"


def is_binary(text: str) -> bool:
    """Whether control characters are too many to be strays."""
    if not _CONTROL.search(text):
        return False
    sample = _TERMINAL_CODE.sub("", text[:100_000])
    count = len(_CONTROL.findall(sample))
    return count > len(sample) / 50 and (count > 3 or "\0" in sample)


def strays(text: str) -> list[Range]:
    """Control characters, terminal codes and characters of no width."""
    return [match.span() for match in _STRAY.finditer(text)] if _INVISIBLE.search(text) else []


def quoting(text: str) -> list[Range]:
    """The "> " before quoted lines. A lone one before a number means "more than"."""
    found = [match.span() for match in _QUOTING.finditer(text)] if ">" in text else []
    return found if len(found) > 1 else [(start, end) for start, end in found if text[end : end + 1].isalpha()]


def without(text: str, ranges: list[Range]) -> str:
    starts, ends = [0, *(end for _, end in ranges)], [*(start for start, _ in ranges), len(text)]
    return "".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def blanked(text: str, ranges: list[Range]) -> str:
    """The text with spaces over these ranges, so that every offset still holds."""
    pieces, done = [], 0
    for start, end in ranges:
        pieces += [text[done:start], " " * (end - start)]
        done = end
    return "".join([*pieces, text[done:]])


def broken_words(text: str) -> list[Range]:
    """What to skip to rejoin each word that a line end split: the line break, and the hyphen unless it is spelling."""
    breaks = list(_LINE_END_HYPHEN.finditer(text))
    if not breaks:
        return []
    used = set(_WORD.findall(text.lower()))
    ranges = []
    for match in breaks:
        hyphen, resumes = match.start(), match.start(1)
        before = _LAST_WORD.search(text, max(hyphen - _LONGEST_WORD, 0), hyphen)
        if text[hyphen] == "\xad" or (before and _is_one_word(before[0], match[1], used)):
            ranges.append((hyphen, resumes))
        elif match[1] not in _CONJUNCTIONS:
            ranges.append((hyphen + 1, resumes))
    return ranges


def rejoined(text: str) -> str:
    return without(text, broken_words(text))


def _is_one_word(first: str, second: str, used: set[str]) -> bool:
    """The document's own spelling decides, and otherwise a dictionary."""
    if not (first + second).isalpha() or len(first) < 2 or (second[0].isupper() != first.isupper()):
        return False
    first, second = first.lower(), second.lower()
    if f"{first}-{second}" in used:
        return False
    if first + second in used or first + second in _dictionary():
        return True
    return second not in _CONJUNCTIONS and (first not in _dictionary() or second not in _dictionary())


@cache
def _dictionary() -> frozenset[str]:
    from spellchecker import SpellChecker

    return frozenset(SpellChecker(language="en").word_frequency.dictionary)


def merged(ranges: list[Range]) -> list[Range]:
    """The same characters, as sorted ranges that do not touch."""
    result: list[Range] = []
    for start, end in sorted(ranges):
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        else:
            result.append((start, end))
    return result


def with_skipped(blocks: list[Block], ranges: list[Range]) -> list[Block]:
    """Give each block those of the sorted ranges that lie inside it."""
    if not ranges:
        return blocks
    result = []
    for block in blocks:
        near = ranges[bisect_left(ranges, (block.start,)) : bisect_left(ranges, (block.end,))]
        inside = tuple((start, end) for start, end in near if end <= block.end)
        result.append(replace(block, skipped=inside) if inside else block)
    return result
