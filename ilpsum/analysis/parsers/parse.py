"""What a parser says about one sentence. It is plain data, so that the cache and a cluster can carry it."""

import re
from typing import NotRequired, TypedDict

_PLAIN = str.maketrans("‘’“”„«»", '\'\'"""""')
_GLUED_MARK = re.compile(r"""(?<=[^\s("'\[{])(?=[(\[{])|(?<=[)\]}])(?=\w)|(?<=[\w,.]")(?=\w)|(?<=[\w,.])(?="\w)""")


class Parse(TypedDict):
    """Columns with one entry a token."""

    words: list[str]  # joined, they spell the plain sentence without its whitespace
    tags: list[str]
    pos: list[str]
    lemmas: list[str]
    morphs: list[str]
    deps: list[str]
    heads: list[int]
    entities: list[str]  # "B-ORG", "I-ORG" or ""
    tree: NotRequired[str]  # bracketed, as in the Penn Treebank


def plain(text: str) -> str:
    """Straight quotes and single spaces, whatever the source had."""
    return " ".join(text.translate(_PLAIN).split())


def for_parser(text: str) -> str:
    """The text that parsers see. A bracket or a quotation mark inside a word is set apart, to be its own token."""
    return _GLUED_MARK.sub(" ", plain(text))
