"""What is known of a whole text without a parser. It is gathered once, so that each sentence costs the same."""

import math
import re
from bisect import bisect_left
from collections import Counter, defaultdict

from ilpsum.analysis.outline import Outline
from ilpsum.support.words import STOP_WORDS, stem

Row = dict[str, float]

OPENING = 20  # sentences; most labels lie within it, so any later position counts as its end
_TOP_WORDS = 10
_STOP_STEMS = frozenset(map(stem, STOP_WORDS)) | {"said", "say", "told", "year", "uh", "um"}
_QUOTATION = re.compile(r'["“][^"“”]*(?:["”]|$)|^[^"“”]*\S["”]')


class Context:
    def __init__(self, outline: Outline) -> None:
        self.sentences = outline.sentences
        self.stems = outline.stems
        self.content = [set(own) - _STOP_STEMS for own in self.stems]
        self.places: dict[str, list[int]] = defaultdict(list)  # the sentences that have each content word
        for number, words in enumerate(self.content):
            for word in words:
                self.places[word].append(number)
        self.weights = {word: math.log(len(places)) for word, places in self.places.items()}
        self.top = set(sorted(self.weights, key=lambda word: (-self.weights[word], word))[:_TOP_WORDS])
        self.top_weight = math.fsum(self.weights[word] for word in self.top) or 1.0

        self.passages = _runs([raw.block.passage for raw in self.sentences])
        self.sections = _runs([raw.section for raw in self.sentences])
        self.paragraphs = _runs([raw.paragraph for raw in self.sentences])
        self.repeats = Counter(raw.text for raw in self.sentences)
        self.lead_ins = {raw.index: lead.index for raw in self.sentences if (lead := outline.lead_in(raw))}
        self.surface: dict[int, Row] = {}  # filled as sentences are asked for

    def opening(self, number: int) -> range:
        """The first sentences of this sentence's passage."""
        return self.passages[number][:OPENING]

    def earlier(self, word: str, number: int) -> tuple[int, int, int]:
        """How many sentences before this one have the word, and the first and last of them; those are -1 if none."""
        places = self.places.get(word, ())
        start, stop = bisect_left(places, self.passages[number].start), bisect_left(places, number)
        return (stop - start, places[start], places[stop - 1]) if stop > start else (0, -1, -1)

    def overlap(self, number: int, other: int) -> float:
        """The share of a sentence's content words that another sentence of its passage has too."""
        if other == number or other not in self.passages[number]:
            return -1.0
        return len(self.content[number] & self.content[other]) / (len(self.content[number]) + 1)


def unquoted(text: str) -> str:
    return _QUOTATION.sub("", text) if '"' in text or "“" in text or "”" in text else text


def _runs(keys: list[int]) -> list[range]:
    """For each position, the run of equal keys that it lies in."""
    runs: list[range] = []
    for stop in range(1, len(keys) + 1):
        if stop == len(keys) or keys[stop] != keys[stop - 1]:
            runs += [range(len(runs), stop)] * (stop - len(runs))
    return runs
