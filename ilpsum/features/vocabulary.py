"""How common each stem is in a corpus, and how often it reaches the summary."""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from ilpsum.support.folders import read_packed, write_packed


@dataclass(slots=True)
class Vocabulary:
    size: int = 0
    documents: Counter[str] = field(default_factory=Counter)  # how many documents hold the stem
    summaries: Counter[str] = field(default_factory=Counter)  # how many of those have it in the summary too

    def add(self, document: set[str], summary: set[str]) -> None:
        self.size += 1
        self.documents.update(document)
        self.summaries.update(document & summary)

    @classmethod
    def merged(cls, parts: list["Vocabulary"]) -> "Vocabulary":
        """Stems seen once are dropped: they say little, and would only name single documents."""
        documents: Counter[str] = sum((part.documents for part in parts), Counter())
        summaries: Counter[str] = sum((part.summaries for part in parts), Counter())
        common = Counter({stem: count for stem, count in documents.items() if count > 1})
        return cls(sum(part.size for part in parts), common, summaries)

    def save(self, path: Path) -> None:
        counts = {stem: [self.documents[stem], self.summaries[stem]] for stem in sorted(self.documents)}
        write_packed(path, json.dumps({"size": self.size, "counts": counts}, separators=(",", ":")))

    @classmethod
    def load(cls, path: Path) -> "Vocabulary":
        stored = json.loads(read_packed(path))
        columns = [Counter({stem: pair[i] for stem, pair in stored["counts"].items()}) for i in (0, 1)]
        return cls(stored["size"], *columns)
