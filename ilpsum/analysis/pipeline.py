"""From whatever the user gave to a `Document`, through the cache."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ilpsum import cache
from ilpsum.analysis import spacy_parser
from ilpsum.analysis.assemble import assemble
from ilpsum.analysis.conll import BEGIN, read_conll
from ilpsum.analysis.document import Document
from ilpsum.analysis.layout import Block, find_blocks, sentence_blocks
from ilpsum.analysis.parse import Parse, plain
from ilpsum.errors import InputError
from ilpsum.limits import check_length
from ilpsum.storage import digest
from ilpsum.words import word_stem

_LONGEST_BLOCK = 5_000  # characters; the parser's memory grows with the blocks it holds at once
_LONGEST_WORD = 2_500  # spaCy's tokenizer takes quadratic time on one unbroken string
_PARSE_VERSION = 1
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
        return self.text.lstrip("\ufeff \r\n").startswith(BEGIN)

    def key(self, parser: str) -> str:
        version = f"{parser} {spacy_parser.NAME} {spacy_parser.VERSION} {_PARSE_VERSION}"
        return digest(version, self.plain_blocks(), parser != "spacy" and self.blocks[0].whole)

    def plain_blocks(self) -> list[str]:
        return [plain(self.text[block.start : block.end]) for block in self.blocks]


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


def parse_source(source: Source, parser: str) -> list[Parse]:
    if parser == "stanza":
        from ilpsum.analysis import stanza_parser

        return stanza_parser.parse(source.plain_blocks(), whole=source.blocks[0].whole)
    return list(spacy_parser.parse(source.plain_blocks()))


def cached_parse(source: Source, parser: str, *, store: bool = False) -> list[Parse]:
    """Parse a source, or take its parse from the cache. Only `store` adds to the cache."""
    key = source.key(parser)
    parses: list[Parse] | None = cache.get("parses", key)
    if parses is None:
        parses = parse_source(source, parser)
        if store:
            cache.put("parses", key, parses)
    return parses


def analyze(content: Content | Source, *, parser: str = "spacy", store: bool = False) -> Document:
    source = content if isinstance(content, Source) else read_source(content)
    if source.annotated:
        return read_conll(source.text)
    return assemble(source.text, source.blocks, cached_parse(source, parser, store=store))


def document_stems(content: Content, parser: str) -> set[str]:
    """Parse into the cache, and return the stems without the cost of building the document."""
    source = read_source(content)
    if source.annotated:
        return {token.stem for token in analyze(source).tokens} - {""}
    words = {word for parse in cached_parse(source, parser, store=True) for word in parse["words"]}
    return {word_stem(word.lower()) for word in words} - {""}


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
