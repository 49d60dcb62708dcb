"""Sentences as encoder windows. Text past one window goes into the next, and is never cut off."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ilpsum.analysis.document import Sentence
from ilpsum.units.cuts.cut import Cut

_LONGEST_WORD = 12  # wordpieces


@dataclass(slots=True)
class Item:
    """One encoder input, and the places in it that the heads read."""

    ids: list[int] = field(default_factory=list)
    segments: list[int] = field(default_factory=list)
    spans: list[tuple[int, int]] = field(default_factory=list)  # wordpieces of each sentence or cut
    span_keys: list[int] = field(default_factory=list)  # which sentence, or which of the sentence's cuts
    words: list[int] = field(default_factory=list)  # the first wordpiece of each stemmed token
    word_keys: list[int] = field(default_factory=list)  # which token
    side: NDArray[np.float16] | None = None  # a row for each of `words`
    span_labels: list[bool] = field(default_factory=list)
    word_labels: NDArray[np.bool_] | None = None

    def inputs(self) -> list[object]:
        """All that a network reads to score this item, as plain values."""
        side = None if self.side is None else self.side.tobytes().hex()
        return [self.ids, self.segments, self.spans, self.words, side]


class Windows:
    def __init__(self, tokenizer: Any, size: int) -> None:
        self.tokenizer, self.room = tokenizer, size - 2
        self.opening = tokenizer.cls_token_id if tokenizer.cls_token_id is not None else tokenizer.eos_token_id
        self.closing = tokenizer.sep_token_id if tokenizer.sep_token_id is not None else tokenizer.eos_token_id

    def pieces(self, sentences: Sequence[Sentence]) -> list[list[list[int]]]:
        """For each sentence, the wordpieces of each token."""
        words = sorted({token.word for sentence in sentences for token in sentence.tokens})
        encoded = self.tokenizer([f" {word}" for word in words], add_special_tokens=False, verbose=False)["input_ids"]
        limit = min(_LONGEST_WORD, self.room)
        known = {word: ids[:limit] or [self.closing] for word, ids in zip(words, encoded, strict=True)}
        return [[known[token.word] for token in sentence.tokens] for sentence in sentences]

    def _runs(self, pieces: list[list[int]]) -> Iterator[range]:
        """A sentence's tokens, in as few runs as fit a window."""
        first = used = 0
        for i, ids in enumerate(pieces):
            if used + len(ids) > self.room:
                yield range(first, i)
                first, used = i, 0
            used += len(ids)
        yield range(first, len(pieces))

    def _append(self, item: Item, pieces: list[list[int]], run: range) -> list[int]:
        """Add [CLS] tokens [SEP]. Return where each token starts, and where the last one ends."""
        starts = np.cumsum([len(item.ids) + 1, *(len(pieces[i]) for i in run)]).tolist()
        added = [self.opening, *(piece for i in run for piece in pieces[i]), self.closing]
        segment = 1 - item.segments[-1] if item.segments else 0  # sentences alternate
        item.segments += [segment] * len(added)
        item.ids += added
        return list(starts)

    def of_sentences(self, sentences: list[Sentence]) -> list[Item]:
        """The extractor's windows: whole sentences, each opened by its own [CLS]."""
        items = [Item()]
        for sentence, pieces in zip(sentences, self.pieces(sentences), strict=True):
            for run in self._runs(pieces):
                if items[-1].ids and len(items[-1].ids) + sum(len(pieces[i]) for i in run) > self.room:
                    items.append(Item())
                item = items[-1]
                starts = self._append(item, pieces, run)
                item.spans.append((starts[0] - 1, starts[-1]))
                item.span_keys.append(sentence.index)
                for i, start in zip(run, starts, strict=False):
                    if sentence.tokens[i].stem:
                        item.words.append(start)
                        item.word_keys.append(sentence.start + i)
        return items

    def of_cuts(self, sentence: Sentence, pieces: list[list[int]], cuts: Sequence[Cut]) -> list[Item]:
        """The span models' windows. A cut is judged in the window where it begins."""
        items = []
        for run in self._runs(pieces):
            item = Item()
            starts = self._append(item, pieces, run)
            for key, cut in enumerate(cuts):
                first, stop = cut.start - sentence.start, min(cut.stop - sentence.start, run.stop)
                if first in run:
                    item.spans.append((starts[first - run.start], starts[stop - run.start]))
                    item.span_keys.append(key)
            if item.spans:
                items.append(item)
        return items
