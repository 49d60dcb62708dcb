"""What a parser says about one block. It is plain data, so that the cache and a cluster can carry it."""

from typing import NotRequired, TypedDict

_PLAIN = str.maketrans("‘’“”„«»", '\'\'"""""')


class Parse(TypedDict):
    """Columns with one entry a token."""

    words: list[str]  # joined, they spell the plain block without its whitespace
    tags: list[str]
    pos: list[str]
    lemmas: list[str]
    morphs: list[str]
    deps: list[str]
    heads: list[int]
    entities: list[str]  # "B-ORG", "I-ORG" or ""
    sentence_starts: list[int]
    trees: NotRequired[list[str]]  # one bracketed tree a sentence; its boundaries are then final


def plain(text: str) -> str:
    """The text that parsers see: straight quotes and single spaces, whatever the source had."""
    return " ".join(text.translate(_PLAIN).split())
