"""From whatever the user gave to a `Document`, through the cache."""

from typing import Any

from ilpsum.analysis.assemble import assemble
from ilpsum.analysis.conll import read_conll
from ilpsum.analysis.document import Document
from ilpsum.analysis.language import warn_if_not_english
from ilpsum.analysis.parsers import spacy_parser, stanza_parser
from ilpsum.analysis.parsers.parse import Parse, plain
from ilpsum.inputs.source import (
    Content,
    Source,
    read_source,
)
from ilpsum.support import cache
from ilpsum.support.hashing import digest
from ilpsum.support.words import word_stem

_PARSE_VERSION = 1


def parse_key(source: Source, parser: str) -> str:
    version = f"{parser} {spacy_parser.NAME} {spacy_parser.VERSION} {_PARSE_VERSION}"
    return digest(version, _plain_blocks(source), parser != "spacy" and source.blocks[0].whole)


def _plain_blocks(source: Source) -> list[str]:
    return [plain(source.text[block.start : block.end]) for block in source.blocks]


def parse_source(source: Source, parser: str) -> list[Parse]:
    if parser == "stanza":
        return stanza_parser.parse(_plain_blocks(source), whole=source.blocks[0].whole)
    return list(spacy_parser.parse(_plain_blocks(source)))


def cached_parse(source: Source, parser: str, *, store: bool = False) -> list[Parse]:
    """Parse a source, or take its parse from the cache. Only `store` adds to the cache."""
    key = parse_key(source, parser)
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
    document = assemble(source.text, source.blocks, cached_parse(source, parser, store=store))
    document.passages = source.passages
    return document


def read_document(content: Any, parser: str) -> Document:
    """Analyze a text that a user wants summarized."""
    document = analyze(content, parser=parser)
    warn_if_not_english(document)
    return document


def document_stems(content: Content, parser: str) -> set[str]:
    """Parse into the cache, and return the stems without the cost of building the document."""
    source = read_source(content)
    if source.annotated:
        return {token.stem for token in analyze(source).tokens} - {""}
    words = {word for parse in cached_parse(source, parser, store=True) for word in parse["words"]}
    return {word_stem(word.lower()) for word in words} - {""}
