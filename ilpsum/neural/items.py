"""Sentences as encoder windows. Text past one window goes into the next, and is never cut off."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ilpsum.analysis.document import Sentence, Token
from ilpsum.units.cuts.cut import Cut

_LONGEST_WORD = 12  # wordpieces

Spans = Mapping[int, Sequence[tuple[int, int]]]
"""By a sentence's number, the first and the stopping token of its cuts, counted from the sentence's start."""


@dataclass(slots=True)
class Item:
    """One encoder input, and the places in it that the heads read."""

    ids: list[int] = field(default_factory=list)
    segments: list[int] = field(default_factory=list)
    spans: list[tuple[int, int]] = field(default_factory=list)  # wordpieces of each sentence or cut
    span_keys: list[int] = field(default_factory=list)  # which sentence, or which of all the `Spans`
    words: list[int] = field(default_factory=list)  # the first wordpiece of each stemmed token
    word_keys: list[int] = field(default_factory=list)  # which token
    side: NDArray[np.float16] | None = None  # a row for each of `words`
    span_labels: NDArray[np.floating] | None = None  # a row for each span, a column for each output; NaN is unknown
    word_labels: NDArray[np.floating] | None = None

    def inputs(self) -> list[object]:
        """All that a network reads to score this item, as plain values."""
        side = None if self.side is None else self.side.tobytes().hex()
        return [self.ids, self.segments, self.spans, self.words, side]


def spans_of(sentences: Sequence[Sentence], cuts: Sequence[Sequence[Cut]]) -> Spans:
    return {
        sentence.index: [(cut.start - sentence.start, cut.stop - sentence.start) for cut in own]
        for sentence, own in zip(sentences, cuts, strict=True)
    }


@dataclass(frozen=True, slots=True)
class _Placed:
    """A run of a sentence's tokens in a window."""

    item: Item
    sentence: Sentence
    run: range
    starts: list[int]  # the wordpiece at which each token starts, and where the last one ends


class Windows:
    """Each sentence stands between a [CLS] and a [SEP] of its own, or as `running` text between the window's."""

    def __init__(self, tokenizer: Any, size: int, running: bool = False) -> None:
        self.tokenizer, self.room, self.running = tokenizer, size - 2, running
        self.opening = tokenizer.cls_token_id if tokenizer.cls_token_id is not None else tokenizer.eos_token_id
        self.closing = tokenizer.sep_token_id if tokenizer.sep_token_id is not None else tokenizer.eos_token_id

    def of_sentences(self, groups: Sequence[Sequence[Sentence]]) -> list[Item]:
        """The extractor's windows. No window holds sentences of two groups."""
        placements = list(self._place(groups))
        for placed in placements:
            item, sentence = placed.item, placed.sentence
            item.spans.append((placed.starts[0] - (not self.running), placed.starts[-1]))
            item.span_keys.append(sentence.index)
            for i, start in zip(placed.run, placed.starts, strict=False):
                if sentence.tokens[i].stem:
                    item.words.append(start)
                    item.word_keys.append(sentence.start + i)
        return _with_spans(placements)

    def of_cuts(self, groups: Sequence[Sequence[Sentence]], spans: Spans) -> list[Item]:
        """The span models' windows. A cut is judged in the window where it begins."""
        first_keys = dict(zip(spans, np.cumsum([0, *map(len, spans.values())]).tolist(), strict=False))
        placements = list(self._place(groups))
        for placed in placements:
            run, number = placed.run, placed.sentence.index
            for position, (first, stop) in enumerate(spans.get(number, ())):
                if first in run:
                    edges = first - run.start, min(stop, run.stop) - run.start
                    placed.item.spans.append((placed.starts[edges[0]], placed.starts[edges[1]]))
                    placed.item.span_keys.append(first_keys[number] + position)
        return _with_spans(placements)

    def _place(self, groups: Sequence[Sequence[Sentence]]) -> Iterator[_Placed]:
        known = self._wordpieces(token for group in groups for sentence in group for token in sentence.tokens)
        for group in groups:
            item = Item()
            for sentence in group:
                pieces = [known[self._spelling(token)] for token in sentence.tokens]
                for run in self._runs(pieces):
                    own = pieces[run.start : run.stop]
                    if item.ids and len(item.ids) + sum(map(len, own)) > self.room:
                        item = Item()
                    yield _Placed(item, sentence, run, self._append(item, own))

    def _spelling(self, token: Token) -> str:
        return token.word if self.running and not token.spaced else f" {token.word}"

    def _wordpieces(self, tokens: Iterable[Token]) -> dict[str, list[int]]:
        words = sorted(set(map(self._spelling, tokens)))
        encoded = self.tokenizer(words, add_special_tokens=False, verbose=False)["input_ids"] if words else []
        limit = min(_LONGEST_WORD, self.room)
        return {word: ids[:limit] or [self.closing] for word, ids in zip(words, encoded, strict=True)}

    def _runs(self, pieces: list[list[int]]) -> Iterator[range]:
        """A sentence's tokens, in as few runs as fit a window."""
        first = used = 0
        for i, ids in enumerate(pieces):
            if used + len(ids) > self.room:
                yield range(first, i)
                first, used = i, 0
            used += len(ids)
        yield range(first, len(pieces))

    def _append(self, item: Item, pieces: list[list[int]]) -> list[int]:
        """Add tokens to a window. Return where each starts, and where the last one ends."""
        if self.running and item.ids:
            item.ids.pop()  # the closing mark moves to the new end
        else:
            item.ids.append(self.opening)
        starts = np.cumsum([len(item.ids), *map(len, pieces)]).tolist()
        item.ids += [*(piece for own in pieces for piece in own), self.closing]
        segment = 1 - item.segments[-1] if item.segments and not self.running else 0  # sentences alternate
        item.segments += [segment] * (len(item.ids) - len(item.segments))
        return list(starts)


def _with_spans(placements: list[_Placed]) -> list[Item]:
    items = {id(placed.item): placed.item for placed in placements}
    return [item for item in items.values() if item.spans]
