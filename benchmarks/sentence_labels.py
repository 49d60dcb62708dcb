"""Read data/labels/sentences.jsonl, and find its sentences in today's outlines."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from common import documents_by_id

from ilpsum.analysis.document import RawSentence, Sentence
from ilpsum.analysis.outline import Outline
from ilpsum.analysis.pipeline import outline_of
from ilpsum.features.sentences.context import Context

LABELS = Path(__file__).parent.parent / "data" / "labels" / "sentences.jsonl"
LEAST_OVERLAP = 0.8  # of the longer of a labelled sentence and today's


@dataclass(eq=False)
class Labelled:
    document: int
    corpus: str
    context: Context
    sentence: Sentence
    point: str
    need: str | int  # A, T, E, or the number of a sentence
    words: list[int]  # the offsets of those that lean
    has_words: bool  # whether its document's labels name such words
    shown: set[int] = field(repr=False)  # the numbers of its document's labelled sentences

    @property
    def is_news(self) -> bool:
        return self.corpus.startswith("cnn")


def labelled_sentences(corpora: Path) -> Iterator[Labelled]:
    for number, line in enumerate(LABELS.read_text(encoding="utf-8").splitlines()):
        row = json.loads(line)
        outline = outline_of(documents_by_id(corpora, row["corpus"])[row["id"]], store=True)
        found = {start: raw for start, end, *_ in row["sentences"] if (raw := _match(outline, start, end))}
        if not found:
            continue
        parsed, context = outline.parse(found.values()).numbered, Context(outline)
        has_words = any(len(label) > 4 for label in row["sentences"])
        shown = {raw.index for raw in found.values()}
        for start, _, point, need, *words in row["sentences"]:
            if start in found:
                if isinstance(need, int):
                    need = found[need].index if need in found else "E"
                sentence = parsed[found[start].index]
                yield Labelled(number, row["corpus"], context, sentence, point, need, sum(words, []), has_words, shown)


def _match(outline: Outline, start: int, end: int) -> RawSentence | None:
    """A speaker's label may be part of the labelled span."""
    for raw in outline.sentences:
        if raw.end > start and raw.start < end:
            own_start = max(start, raw.block.start) if raw.speaker else start
            overlap = min(raw.end, end) - max(raw.start, own_start)
            if overlap >= LEAST_OVERLAP * max(raw.end - raw.start, end - own_start):
                return raw
    return None
