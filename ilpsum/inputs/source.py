"""From whatever the user gave to checked text and its blocks."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import isfinite
from numbers import Real
from typing import Any

from ilpsum.errors import InputError
from ilpsum.inputs.blocks import Block, Range
from ilpsum.inputs.plain.layout import find_blocks, sentence_blocks
from ilpsum.inputs.plain.noise import is_binary
from ilpsum.support.limits import check_length

_LONGEST_WORD = 2_500  # spaCy's tokenizer takes quadratic time on one unbroken string

_SURROGATE = re.compile("[\ud800-\udfff]")

Content = str | Sequence[str] | Sequence[Mapping[str, Any]]
"""A text, a list of its sentences, or a list of passages with `text` and perhaps `id`, `title` and `score`."""


@dataclass(frozen=True, slots=True)
class Source:
    """Checked input: the text that offsets point into, and its blocks."""

    text: str
    blocks: list[Block]
    passages: tuple[tuple[Any, int], ...] = ()  # each passage's id, and where it starts in `text`
    titles: tuple[str, ...] = ()  # each passage's, or ""
    scores: tuple[float, ...] = ()  # a retriever's, where every passage has one

    @property
    def prose(self) -> str:
        """The text of every block but the headings."""
        return "\n\n".join(self.text[block.start : block.end] for block in self.blocks if block.kind != "heading")

    @property
    def annotated(self) -> bool:
        """Whether the text is a CoNLL-2012 document, which brings its own analysis."""
        return self.text.lstrip("\ufeff \r\n").startswith("#begin document")


def read_source(content: Content | Source) -> Source:
    if isinstance(content, Source):
        return content
    if isinstance(content, str):
        check_text(content)
        return _checked(Source(content, find_blocks(content)))
    items: list[Any] = list(content) if isinstance(content, list | tuple) else [None]
    if all(isinstance(item, str) for item in items):
        check_text("\n".join(items))
        return _checked(Source(*sentence_blocks(items)))
    if all(isinstance(item, Mapping) and isinstance(item.get("text"), str) for item in items):
        return _checked(_read_passages(items))
    raise InputError("a document must be a string, a list of sentences, or a list of passages with 'text'")


def check_text(text: str) -> None:
    check_length(len(text))
    if is_binary(text):
        raise InputError("the text is full of non-text characters; save it as UTF-8 text")
    if found := _SURROGATE.search(text):
        raise InputError(f"the text holds the non-text character {found.group()!a}; save it as UTF-8 text")
    if max(map(len, text.split()), default=0) > _LONGEST_WORD:
        raise InputError(f"the text has over {_LONGEST_WORD:,} characters without a space; give English prose")


def _checked(source: Source) -> Source:
    if not source.blocks:
        raise InputError("the text is empty; give a document with at least one word")
    return source


def _read_passages(passages: Sequence[Mapping[str, Any]]) -> Source:
    text = "\n\n".join(passage["text"] for passage in passages)
    check_text(text)
    blocks: list[Block] = []
    starts, offset = [], 0
    for number, passage in enumerate(passages):
        blocks += [_moved(block, offset, number) for block in find_blocks(passage["text"])]
        starts.append((passage.get("id", number + 1), offset))
        offset += len(passage["text"]) + 2
    return Source(text, blocks, tuple(starts), tuple(map(_title, passages)), _scores(passages))


def _title(passage: Mapping[str, Any]) -> str:
    title = passage.get("title")
    return _SURROGATE.sub("", title) if isinstance(title, str) else ""


def _scores(passages: Sequence[Mapping[str, Any]]) -> tuple[float, ...]:
    scores = [passage.get("score") for passage in passages]
    numbers = tuple(float(score) for score in scores if isinstance(score, Real) and isfinite(score))
    return numbers if len(numbers) == len(scores) else ()


def _moved(block: Block, offset: int, passage: int) -> Block:
    def move(part: Range) -> Range:
        return part[0] + offset, part[1] + offset

    return replace(
        block,
        start=block.start + offset,
        end=block.end + offset,
        lead_in=block.lead_in and move(block.lead_in),
        speaker=block.speaker and move(block.speaker),
        skipped=tuple(map(move, block.skipped)),
        passage=passage,
    )
