"""Quotations, lists and counts, as every reason words them."""

from collections.abc import Sequence

from ilpsum.analysis.document import Document
from ilpsum.decode.problem import Clause
from ilpsum.units.candidates import Unit

_QUOTED_WORDS = 7
_NOUNS = {"words": "word", "chars": "character", "tokens": "token"}


def quoted(text: str) -> str:
    """The opening words, which are enough to find a passage by."""
    words = text.split()
    opening = " ".join(words[:_QUOTED_WORDS]).replace('"', "").replace("“", "").replace("”", "").rstrip(",;:.")
    return f"“{opening}…”" if len(words) > _QUOTED_WORDS else f"“{opening}”"


def quoted_unit(document: Document, unit: Unit) -> str:
    return quoted(document.spelling(unit.start, unit.stop))


def listed(words: Sequence[str]) -> str:
    *others, last = map(quoted, words)
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, unit: str) -> str:
    """`unit` is a plural, or a budget's unit."""
    return f"{number:,} {_NOUNS.get(unit, unit.removesuffix('s'))}{'s' * (number != 1)}"


def contribution(clause: Clause) -> str | None:
    """What a clause's supplier does for another line, where its reason is worded "it ...": "names the speaker"."""
    return clause.reason.removeprefix("it ") if clause.reason.startswith("it ") else None


def as_sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
