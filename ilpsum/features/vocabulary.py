"""How common each stem is in a corpus, and how often it reaches the summary."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ilpsum.support.folders import read_packed, write_packed
from ilpsum.support.words import STOP_WORDS, stem

USUAL_SHARE = 0.1  # of a news story's stems that reach its summary
_MOST_STEMS = 80_000


@dataclass
class Vocabulary:
    size: int = 0
    documents: dict[str, int] = field(default_factory=dict)  # how many documents hold the stem
    summaries: dict[str, float] = field(default_factory=dict)  # how many of those have it in the summary too
    stop_words: frozenset[str] = STOP_WORDS

    @cached_property
    def stop_stems(self) -> frozenset[str]:
        return frozenset(map(stem, self.stop_words))

    def add(self, document: set[str], summary: set[str]) -> None:
        """To reach a long summary counts for less, so that the counts describe the word and not the genre."""
        reached = document & summary
        credit = min(USUAL_SHARE * len(document) / max(len(reached), 1), 2.0)
        self.size += 1
        for own in document:
            self.documents[own] = self.documents.get(own, 0) + 1
        for own in reached:
            self.summaries[own] = self.summaries.get(own, 0) + credit

    @classmethod
    def merged(cls, parts: list["Vocabulary"]) -> "Vocabulary":
        """Stems seen once are dropped: they say little, and would only name single documents."""
        documents: dict[str, int] = defaultdict(int)
        for part in parts:
            for own, count in part.documents.items():
                documents[own] += count
        ranked = sorted((own for own in documents if documents[own] > 1), key=lambda own: (-documents[own], own))
        common = {own: documents[own] for own in ranked[:_MOST_STEMS]}
        summaries = {own: round(sum(part.summaries.get(own, 0) for part in parts), 1) for own in common}
        return cls(sum(part.size for part in parts), common, summaries)

    def save(self, path: Path) -> None:
        counts = {own: [self.documents[own], self.summaries.get(own, 0)] for own in sorted(self.documents)}
        stored = {"size": self.size, "stop_words": sorted(self.stop_words), "counts": counts}
        write_packed(path, json.dumps(stored, separators=(",", ":")))

    @classmethod
    def load(cls, path: Path) -> "Vocabulary":
        stored = json.loads(read_packed(path))
        documents = {own: pair[0] for own, pair in stored["counts"].items()}
        summaries = {own: pair[1] for own, pair in stored["counts"].items()}
        return cls(stored["size"], documents, summaries, frozenset(stored.get("stop_words", STOP_WORDS)))
