"""A whole text as sentences, before any is parsed. It parses those that are asked for, in one batch."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import groupby, pairwise

from ilpsum.analysis.assemble import assemble, locate
from ilpsum.analysis.document import Document, RawSentence, one_line
from ilpsum.analysis.hesitations import Hesitations, is_verbatim
from ilpsum.analysis.parsers import spacy_parser
from ilpsum.analysis.parsers.parse import Parse, for_parser
from ilpsum.analysis.parsers.store import Parses
from ilpsum.analysis.quotes import Marks, pair_marks
from ilpsum.analysis.splitting import SKIPPED, sentence_ranges
from ilpsum.inputs.blocks import Block, Range
from ilpsum.inputs.source import Source
from ilpsum.support.words import stems

_WORD = re.compile(r"\w+")
_UNPUNCTUATED = 450  # characters; in a longer run with hardly a pause, the parser says where sentences end
_LONGEST_SENTENCE = 5_000  # characters; the parser's memory grows with what it holds at once
_PIECE = re.compile(rf"\S.{{0,{_LONGEST_SENTENCE}}}(?<=\S)(?=\s|$)", re.DOTALL)


class Outline:
    def __init__(self, source: Source, parser: str = "spacy", *, store: bool = False) -> None:
        self.source = source
        self.text = _masked(source.text, [part for block in source.blocks for part in block.skipped])
        self.sentences = _sentences(self.text, source.blocks)
        self.verbatim = is_verbatim(self.text)  # speech, written down with its hesitations
        if self.verbatim and not source.blocks[0].whole:  # sentences that were given one by one stay as they are
            self.text, self.sentences = _fluent(self.text, self.sentences)
        self.parses = Parses(source.text, parser, store)
        self.annotated: Document | None = None  # where the input brought its own analysis
        self._last: tuple[list[RawSentence], Document] | None = None

    def parse(self, sentences: Iterable[RawSentence] | None = None) -> Document:
        """A document that holds these sentences, or all. It is the same whatever else has been parsed."""
        if self.annotated:
            return self.annotated
        wanted = self.sentences if sentences is None else sorted(set(sentences), key=lambda raw: raw.index)
        if self._last is None or self._last[0] != wanted:
            parses = self.parses.of([raw.text for raw in wanted])
            self._last = wanted, assemble(self.text, wanted, parses, self.marks(wanted))
        return self._last[1]

    def around(self, document: Document) -> Document:
        """Every sentence as tokens. Those of `document` keep their analysis, and the others get none."""
        if len(document.sentences) == len(self.sentences):
            return document
        parses = [
            self.parses.of([raw.text])[0] if raw.index in document.numbered else _only_words(raw.text)
            for raw in self.sentences
        ]
        return assemble(self.text, self.sentences, parses, self.marks(self.sentences))

    def marks(self, sentences: list[RawSentence]) -> list[Marks]:
        """Quotations are paired within a paragraph. A list of sentences shows none, so it is taken as a whole."""
        is_list = sentences[0].block.whole
        paragraphs = {raw.paragraph for raw in sentences}
        found: dict[int, Marks] = {}
        for paragraph, group in groupby(self.sentences, key=lambda raw: None if is_list else raw.paragraph):
            if is_list or paragraph in paragraphs:
                members = list(group)
                marks = pair_marks(self.text, [(raw.start, raw.end) for raw in members], one_paragraph=not is_list)
                found.update(zip((raw.index for raw in members), marks, strict=True))
        return [found[raw.index] for raw in sentences]

    @cached_property
    def distinct(self) -> list[RawSentence]:
        """Each sentence where it first appears. Under another speaker or lead-in, it says something else."""
        first: dict[object, RawSentence] = {}
        for raw in self.sentences:
            words = " ".join(_WORD.findall(raw.text.lower())) or raw.text
            first.setdefault((words, raw.speaker, raw.block.lead_in), raw)
        return list(first.values())

    @cached_property
    def stems(self) -> list[list[str]]:
        """Each sentence's words, as ROUGE sees them."""
        return [stems(raw.text) for raw in self.sentences]

    def lead_in(self, item: RawSentence) -> RawSentence | None:
        """The sentence that introduces a list item's list."""
        return self._last_of_block.get(item.block.lead_in[1]) if item.block.lead_in else None

    @cached_property
    def _last_of_block(self) -> dict[int, RawSentence]:
        return {raw.block.end: raw for raw in self.sentences}


def _only_words(text: str) -> Parse:
    words = spacy_parser.split_words(for_parser(text))
    blank, heads = [""] * len(words), [0] * len(words)
    return Parse(
        words=words, tags=blank, pos=blank, lemmas=blank, morphs=blank, deps=blank, heads=heads, entities=blank
    )


def _masked(text: str, skipped: list[Range]) -> str:
    pieces, at = [], 0
    for start, end in skipped:
        pieces += [text[at:start], SKIPPED * (end - start)]
        at = end
    return "".join([*pieces, text[at:]])


def _fluent(text: str, sentences: list[RawSentence]) -> tuple[str, list[RawSentence]]:
    """The text and its sentences without their hesitations. A sentence keeps its opening capital."""
    hesitations = Hesitations(text)
    masked = _masked(text, [part for raw in sentences for part in hesitations.within(raw.start, raw.end)])
    fluent: list[RawSentence] = []
    for raw in sentences:
        if spelled := one_line(masked[raw.start : raw.end]):
            if raw.text[0].isupper() and spelled[0].isascii() and spelled.split()[0].islower():
                spelled = spelled[0].upper() + spelled[1:]
            fluent.append(replace(raw, index=len(fluent), text=spelled))
    return (masked, fluent) if fluent else (text, sentences)


def _sentences(text: str, blocks: list[Block]) -> list[RawSentence]:
    sentences: list[RawSentence] = []
    has_body = any(block.kind != "heading" for block in blocks)
    paragraph, section, heading = 0, 0, ""
    for previous, block in pairwise([*blocks[:1], *blocks]):
        is_heading = has_body and block.kind == "heading"
        if is_heading or previous.passage != block.passage:
            heading = one_line(text[block.start : block.end]) if is_heading else ""
            section = sentences[-1].section + 1 if sentences else 0
        if is_heading:
            continue
        speaker = one_line(text[slice(*block.speaker)]) if block.speaker else ""
        for start, end in _ranges(text, block):
            if spelled := one_line(text[start:end]):
                sentences.append(
                    RawSentence(len(sentences), start, end, spelled, block, paragraph, section, heading, speaker)
                )
        paragraph += 1
    return sentences


def _ranges(text: str, block: Block) -> Iterator[Range]:
    own = text[block.start : block.end]
    for start, end in [(0, len(own))] if block.whole else sentence_ranges(own):
        start, end = block.start + start, block.start + end
        if end - start <= (_LONGEST_SENTENCE if block.whole else _UNPUNCTUATED):
            yield start, end
        else:
            for piece in _PIECE.finditer(text, start, end):
                yield from _split_run(text, *piece.span())


def _split_run(text: str, start: int, end: int) -> Iterator[Range]:
    run = one_line(text[start:end])
    pauses = sum(map(run.count, ",;:"))
    if not run or pauses * _UNPUNCTUATED > len(run):
        yield start, end
        return
    at = start
    for words in spacy_parser.guess_sentences(for_parser(run)):
        ranges = locate(text, at, words)
        if at > start and ranges[0][0] > at and words[0][0].isalnum():
            yield start, at
            start = ranges[0][0]
        at = ranges[-1][1]
    yield start, end
