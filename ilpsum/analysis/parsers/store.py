"""Pick a parser by name, and keep its answers for one text, in memory and perhaps in the cache."""

import time
from functools import cached_property

from ilpsum.analysis.parsers import spacy_parser, stanza_parser
from ilpsum.analysis.parsers.parse import Parse, for_parser
from ilpsum.support import cache
from ilpsum.support.hashing import digest

_LAYOUT = 2  # of a cache entry


class Parses:
    """The cache is always read. Only with `store` is it added to."""

    def __init__(self, text: str, parser: str, store: bool = False) -> None:
        self.text, self.parser, self.store = text, parser, store
        self.device = "auto"  # for Stanza
        self.seconds = 0.0  # spent in the parser

    @cached_property
    def key(self) -> str:
        versions = [spacy_parser.version(), stanza_parser.version() if self.parser == "stanza" else ""]
        return digest(_LAYOUT, versions, self.text)

    @cached_property
    def known(self) -> dict[str, Parse]:
        """By the sentence as the parser saw it."""
        return cache.get("parses", self.key) or {}

    def missing(self, sentences: list[str]) -> list[str]:
        return [text for text in dict.fromkeys(map(for_parser, sentences)) if text not in self.known]

    def of(self, sentences: list[str]) -> list[Parse]:
        """Those that are not known yet are parsed in one batch."""
        if missing := self.missing(sentences):
            started = time.perf_counter()
            self.add(missing, run_parser(self.parser, missing, self.device))
            self.seconds += time.perf_counter() - started
        return [self.known[for_parser(text)] for text in sentences]

    def add(self, sentences: list[str], parses: list[Parse]) -> None:
        self.known.update(zip(sentences, parses, strict=True))
        if self.store:
            cache.put("parses", self.key, self.known)


def run_parser(parser: str, sentences: list[str], device: str = "auto") -> list[Parse]:
    return stanza_parser.parse(sentences, device) if parser == "stanza" else list(spacy_parser.parse(sentences))
