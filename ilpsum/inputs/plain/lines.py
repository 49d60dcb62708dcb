"""Lines, and the paragraphs that they make where the text was wrapped."""

import re
from collections import Counter
from collections.abc import Container
from itertools import pairwise
from typing import NamedTuple

from ilpsum.inputs.plain.boilerplate import after_dateline, is_credit

BULLET = re.compile(r"(?:[-*+•‣◦▪●·–—]+|\d{1,2}[.)]|\(?[a-z]\)|\([a-z\d]{2}\))\s+(?=\S)|[•‣◦▪●](?=\S)")
MARKED_HEADING = re.compile(r"(#{1,6})[ \t]+(?!of )(?=\S)")
RULE = re.compile(r"([-=~_*#^+])\1{2,}$")
_LINE = re.compile(r"\S[^\n\r\v\f\x85\u2028\u2029]*")
_BREAK = re.compile(r"\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")
_WRAP_WIDTHS = range(28, 133)
_NEVER_LAST = frozenset("a an the of and or but nor than whose its their Mr. Mrs. Ms. Dr.".split())
_RARELY_LAST = frozenset("at by for from in into on to with that is are was were not".split())  # a heading may end so


class Line(NamedTuple):
    """A line or a paragraph, without the white space around it."""

    start: int
    end: int
    text: str
    gap: int  # line breaks since the one before
    indent: int


def is_ended(line: str) -> bool:
    """Whether the line closes with punctuation, apart from quotation marks, brackets and a citation mark."""
    if line.endswith("]") and (mark := re.search(r"(?:\[[^\[\]]{1,20}\]){1,9}$", line[-100:])):
        line = line[: -len(mark[0])] or line
    return line.rstrip("\"'”’)]»*_").endswith((".", "!", "?", "…", ":", ";", ",", "。"))


def find_lines(text: str, start: int, end: int) -> list[Line]:
    lines = []
    for match in _LINE.finditer(text, start, end):
        content = match[0].rstrip()
        *breaks, margin = _BREAK.split(text[start : match.start()])
        start = match.start() + len(content)
        lines.append(Line(match.start(), start, content, len(breaks), len(margin.expandtabs(4))))
    return lines


def unwrap(lines: list[Line], openings: Container[int]) -> list[Line]:
    """Join lines into paragraphs, with one space at each break. A line that starts at one of `openings` opens one."""
    width, spacing = _wrapping(lines)
    groups: list[list[Line]] = []
    for line in lines:
        if groups and line.start not in openings and _continues(groups[-1], line, width, spacing, len(groups) <= 3):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [
        group[0]._replace(end=group[-1].end, text=" ".join(line.text for line in group)) if group[1:] else group[0]
        for group in groups
    ]


def _wrapping(lines: list[Line]) -> tuple[int | None, int]:
    """The column at which the text was wrapped, and its line spacing, judged by lines that break mid-sentence."""
    broken = [
        (len(line.text), following.gap)
        for line, following in pairwise(lines)
        if following.text[0].islower() and not is_ended(line.text) and not BULLET.match(following.text)
    ]
    if not broken:
        return None, 1
    usual = sorted(length for length, _ in broken)[len(broken) * 9 // 10]
    near = [len(line.text) for line in lines if len(line.text) <= usual + 8]
    if usual not in _WRAP_WIDTHS or len(near) < 0.8 * len(lines):
        return None, 1
    spacing, count = Counter(gap for _, gap in broken).most_common(1)[0]
    is_even = count >= len(lines) / 4 or (count > 3 and all(line.gap >= spacing for line in lines[1:]))
    return max(near), spacing if is_even else 1


def _continues(paragraph: list[Line], line: Line, width: int | None, spacing: int, near_top: bool) -> bool:
    previous = paragraph[-1].text
    if width is None and line.gap > 1:
        return False
    if any(MARKED_HEADING.match(text) or RULE.match(text) for text in (previous, line.text)):
        return False
    unfinished = not is_ended(previous)
    hanging = max(paragraph[-1].indent - paragraph[0].indent, 0)
    full = width is not None and (
        len(previous) + 1 + len(line.text.split(None, 1)[0]) + hanging > width
        or (unfinished and len(previous) > 0.85 * width)  # proportional type wraps at no fixed column
    )
    lower = line.text[0].islower()
    if bullet := BULLET.match(line.text):  # or a dash or a number that the wrapping brought to the front
        opens_list = bullet[0][0] in "*•‣◦▪●·" or bullet[0].strip("(.) ") in ("1", "a")
        return full and unfinished and line.gap <= spacing and not opens_list and not BULLET.match(paragraph[0].text)
    if line.gap > spacing:
        return full and unfinished and lower  # a page break
    if lower and unfinished:
        return True
    if full:
        credit = len(paragraph) == 1 and is_credit(previous)
        return not credit and not (near_top and after_dateline(line.text, 0, len(line.text)))
    words = previous.split()
    return previous.endswith(",") or words[-1] in _NEVER_LAST or (len(words) > 6 and words[-1] in _RARELY_LAST)
