"""What scanning, or copying from a PDF, leaves inside a sentence: page numbers, split words and other lines' pieces."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import starmap

from ilpsum.analysis.document import RawSentence
from ilpsum.analysis.splitting import is_abbreviation
from ilpsum.features.sentences.context import unquoted
from ilpsum.features.sentences.furniture import LIKELY, POSSIBLE
from ilpsum.support.words import STOP_WORDS

_BARE_NUMBER = re.compile(r"\s(?!1[5-9]\d\d|20\d\d)([1-9]\d{1,3})(?=\s)")  # and not a year
_PAGE = range(800, 8_000)  # characters
_NEAR_PAGES = (-2, -1, 1, 2)
_PLAIN_WORD = re.compile(r"\b[A-Za-z][a-z]*+\b")  # and not salePrice
_NEIGHBOURS = re.compile(r"\b([A-Za-z][a-z]++) (?=([a-z]++)(?![\w-]))")
_LONE_CAPITAL = re.compile(r"(?<![\w-])([a-z]++) ([A-Z][a-z]{2,}+)(?= [a-z])")
_STOP_INSIDE = re.compile(r" ([a-z]{3,})\. [a-z]")
_STRAY_MARK = re.compile(
    r"""\ [,:;]\w | \b(?:[Tt]he|an|of)(?:,|\ ')\  | \d\)?\ \(?\d+\)?\ \(?\d | \ [a-z]{2,}-\ (?!and\ |or\ |to\ )[a-z]
    | ^["']\  | \w,[a-z]{2}""",
    re.VERBOSE,
)


class Damage:
    """The rest of the text tells damage from what was meant."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.counts = Counter(map(str.lower, _PLAIN_WORD.findall(text)))

    def of(self, raw: RawSentence) -> Iterator[float]:
        if any(map(self._is_page_number, _BARE_NUMBER.finditer(self.text, raw.start, raw.end))):
            yield LIKELY
        if any(starmap(self._is_split, _NEIGHBOURS.findall(raw.text))):
            yield POSSIBLE
        if raw.text[0].isupper() and not all(map(is_abbreviation, _STOP_INSIDE.findall(raw.text))):
            yield LIKELY
        if any(starmap(self._begins_another, _LONE_CAPITAL.findall(unquoted(raw.text)))):
            yield POSSIBLE
        if _STRAY_MARK.search(raw.text):
            yield POSSIBLE

    def _begins_another(self, before: str, word: str) -> bool:
        """As in "backs the wall Owners fear it": the word has a capital nowhere else, and the text has it without."""
        if before in STOP_WORDS or self.counts[word.lower()] < 2:
            return False
        return self.text.count(word) == 1

    def _is_page_number(self, found: re.Match[str]) -> bool:
        """The numbers next to it stand a page or two away."""
        number, neighbours = int(found[1]), 0
        for pages in _NEAR_PAGES:
            neighbours += any((at - found.start()) // pages in _PAGE for at in self._numbers.get(number + pages, ()))
        return neighbours >= 2

    @cached_property
    def _numbers(self) -> dict[int, list[int]]:
        """Where each number stands. One that recurs is more likely a section's or a quantity."""
        places = defaultdict(list)
        for found in _BARE_NUMBER.finditer(self.text):
            places[int(found[1])].append(found.start())
        return {number: own for number, own in places.items() if len(own) <= 2}

    def _is_split(self, first: str, second: str) -> bool:
        """As in "wheth er": the text has the two as one word, at least as often as it has one of the halves."""
        first = first.lower()
        whole = self.counts.get(first + second)
        if whole is None or (first in STOP_WORDS and second in STOP_WORDS):
            return False
        return min(self.counts[first], self.counts[second]) <= whole
