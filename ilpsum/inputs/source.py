"""From whatever the user gave to checked text and its blocks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ilpsum.errors import InputError
from ilpsum.inputs.blocks import Block
from ilpsum.inputs.layout import find_blocks, sentence_blocks
from ilpsum.support.limits import check_length

_LONGEST_BLOCK = 5_000  # characters; the parser's memory grows with the blocks it holds at once

_LONGEST_WORD = 2_500  # spaCy's tokenizer takes quadratic time on one unbroken string

_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\ud800-\udfff]")

Content = str | Sequence[str] | Sequence[Mapping[str, Any]]
"""A text, a list of its sentences, or a list of passages that each have `text` and perhaps `id`."""


@dataclass(frozen=True, slots=True)
class Source:
    """Checked input: the text that offsets point into, and its blocks."""

    text: str
    blocks: list[Block]
    passages: tuple[tuple[Any, int], ...] = ()  # each passage's id, and where it starts in `text`

    @property
    def annotated(self) -> bool:
        """Whether the text is a CoNLL-2012 document, which brings its own analysis."""
        return self.text.lstrip("\ufeff \r\n").startswith("#begin document")


def read_source(content: Content) -> Source:
    if isinstance(content, str):
        _check(content)
        return Source(content, [piece for block in find_blocks(content) for piece in _split(content, block)])
    items: list[Any] = list(content) if isinstance(content, list | tuple) else [None]
    if all(isinstance(item, str) for item in items):
        _check("\n".join(items))
        text, blocks = sentence_blocks(items)
        return Source(text, [piece for block in blocks for piece in _split(text, block)])
    if all(isinstance(item, Mapping) and isinstance(item.get("text"), str) for item in items):
        return _read_passages(items)
    raise InputError("a document must be a string, a list of sentences, or a list of passages with 'text'")


def _check(text: str) -> None:
    check_length(len(text))
    if not text.replace("\ufeff", "").strip():
        raise InputError("the text is empty; give a document with at least one word")
    if found := _CONTROL.search(text):
        raise InputError(f"the text holds the non-text character {found.group()!a}; save it as UTF-8 text")
    if max(map(len, text.split())) > _LONGEST_WORD:
        raise InputError(f"the text has over {_LONGEST_WORD:,} characters without a space; give English prose")


def _read_passages(passages: Sequence[Mapping[str, Any]]) -> Source:
    text = "\n\n".join(passage["text"] for passage in passages)
    _check(text)
    blocks: list[Block] = []
    starts, offset = [], 0
    for number, passage in enumerate(passages):
        for block in find_blocks(passage["text"]):
            blocks += _split(text, Block(block.start + offset, block.end + offset, passage=number))
        starts.append((passage.get("id", number + 1), offset))
        offset += len(passage["text"]) + 2
    return Source(text, blocks, tuple(starts))


def _split(text: str, block: Block) -> Iterator[Block]:
    """Break an endless paragraph, after a full stop where there is one."""
    start = block.start
    while block.end - start > _LONGEST_BLOCK:
        window = text[start : start + _LONGEST_BLOCK]
        gaps = list(re.finditer(r"(?<=[a-z]{3}[.!?])\s+(?=[A-Z])", window)) or list(re.finditer(r"\s+", window))
        if gaps[-1].start():
            yield replace(block, start=start, end=start + gaps[-1].start())
        start += gaps[-1].end()
    yield replace(block, start=start)
