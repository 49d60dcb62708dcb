"""The parser-neutral document that every later stage reads."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from ilpsum.analysis.splitting import SKIPPED
from ilpsum.inputs.blocks import Block
from ilpsum.support.words import word_stem


@dataclass(slots=True, eq=False)
class RawSentence:
    """A sentence as it is known without a parser."""

    index: int  # its number in the whole text
    start: int  # offsets into the text
    end: int
    text: str  # on one line, with single spaces
    block: Block
    paragraph: int
    section: int  # each heading and each passage begins one
    heading: str  # of its section, or empty
    speaker: str = ""  # of its turn, in a transcript


@dataclass(slots=True, eq=False)
class Token:
    """One token. `word` has plain quotes; `start` and `end` locate its real spelling in the source."""

    index: int
    start: int
    end: int
    word: str
    tag: str
    pos: str
    lemma: str
    morph: str
    dep: str
    entity: str
    begins_entity: bool
    spaced: bool = True  # whitespace, or the start of a paragraph, comes before it
    head: Token = field(init=False, repr=False)  # the root is its own head
    children: list[Token] = field(init=False, repr=False, default_factory=list)
    first: int = 0  # the subtree lies in tokens[first:stop]
    stop: int = 0
    depth: int = 0
    sentence: int = 0
    quote: int = 0  # 1 opens a quotation and -1 closes one
    quoted: bool = False
    lower: str = field(init=False)
    stem: str = field(init=False)
    is_word: bool = field(init=False)

    def __post_init__(self) -> None:
        self.head = self
        self.lower = self.word.lower()
        self.stem = word_stem(self.lower)
        self.is_word = bool(self.stem) or any(map(str.isalnum, self.word))

    def child(self, *deps: str) -> Token | None:
        return next((child for child in self.children if child.dep in deps), None)

    def ancestors(self) -> Iterator[Token]:
        token = self
        while token.head is not token:
            token = token.head
            yield token


@dataclass(slots=True, eq=False)
class Constituent:
    """A node of a phrase-structure tree over tokens[start:stop]. Part-of-speech nodes have no children."""

    label: str
    start: int
    stop: int
    children: list[Constituent] = field(default_factory=list)

    def walk(self) -> Iterator[Constituent]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(slots=True, eq=False)
class Sentence:
    raw: RawSentence
    tokens: list[Token]
    root: Token
    tree: Constituent | None = None
    carried: list[str] = field(default_factory=list)  # quotation marks and brackets that were opened before it
    left_open: list[str] = field(default_factory=list)  # and those that it does not close

    @property
    def index(self) -> int:
        return self.raw.index

    @property
    def paragraph(self) -> int:
        return self.raw.paragraph

    @property
    def start(self) -> int:
        return self.tokens[0].index

    @property
    def stop(self) -> int:
        return self.tokens[-1].index + 1

    def words(self) -> list[Token]:
        """One token for each run of text between spaces: its first word, or else its first mark."""
        words: list[Token] = []
        for token in self.tokens:
            if token.spaced or not words:
                words.append(token)
            elif token.is_word and not words[-1].is_word:
                words[-1] = token
        return words


@dataclass(slots=True, eq=False)
class Coreference:
    """Who is meant. Mentions are named by the index of their head token."""

    chains: list[list[int]]  # the mentions of each entity, in document order
    antecedents: dict[int, list[tuple[int | None, float]]]  # for a pronoun, likeliest first; None is "nobody"


@dataclass(slots=True, eq=False)
class Document:
    """The parsed sentences of a text: all of them, or those that were asked for. Tokens are numbered without gaps."""

    text: str  # with `SKIPPED` for each character that is only layout
    tokens: list[Token]
    sentences: list[Sentence]
    coreference: Coreference | None = None
    numbered: dict[int, Sentence] = field(default_factory=dict)  # the sentences, by their number in the whole text

    def spelling(self, start: int, stop: int) -> str:
        """The source text of tokens[start:stop], on one line."""
        return one_line(self.text[self.tokens[start].start : self.tokens[stop - 1].end])


def one_line(text: str) -> str:
    return " ".join(text.replace(SKIPPED, "").split())
