"""Quotations, lists and counts, as every reason words them."""

import re
from collections.abc import Sequence

from ilpsum.analysis.document import Document, Token
from ilpsum.decode.problem import Clause
from ilpsum.units.candidates import Unit

_QUOTED_WORDS = 7
_JOINERS = frozenset("-/$£€%")  # marks that are part of a written word
_INTRODUCES = re.compile(r'^(?:says who|introduces) "(.*)"(?: is)?$')  # what is taken for a person may not be one
_NOUNS = {"words": "word", "chars": "character", "tokens": "token"}


def quoted(text: str) -> str:
    """The opening words, which are enough to find a passage by."""
    words = text.split()
    opening = " ".join(words[:_QUOTED_WORDS]).replace('"', "").replace("“", "").replace("”", "").rstrip(",;:.")
    return f"“{opening}…”" if len(words) > _QUOTED_WORDS else f"“{opening}”"


def quoted_unit(document: Document, unit: Unit) -> str:
    return quoted(document.spelling(unit.start, unit.stop))


def whole_name(token: Token, among: Sequence[Token]) -> tuple[int, int]:
    """The range of the name or the written word that a token is part of, as far as it lies among the others."""
    own = {other.index: other for other in among}

    def continues(index: int) -> bool:
        if index not in own or index - 1 not in own:
            return False
        before, this = own[index - 1], own[index]
        in_one_word = not this.spaced and all(part.is_word or part.word in _JOINERS for part in (before, this))
        return in_one_word or bool(this.entity and not this.begins_entity)

    start, stop = token.index, token.index + 1
    while continues(start):
        start -= 1
    while continues(stop):
        stop += 1
    return start, stop


def carries_content(token: Token) -> bool:
    """Not an adverb, the verb of "make it clear" or "seems to work", or the noun of "in order to"."""
    if token.pos == "VERB":
        return token.child("ccomp", "xcomp", "oprd") is None
    if token.pos == "NOUN" and token.dep == "pobj" and token.first == token.index:
        return token.tag != "NN" or token.child("acl") is None
    return token.pos not in ("ADV", "INTJ", "AUX", "ADP", "SCONJ", "PRON", "DET")


def listed(words: Sequence[str]) -> str:
    *others, last = map(quoted, words)
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, unit: str) -> str:
    """`unit` is a plural, or a budget's unit."""
    return f"{number:,} {_NOUNS.get(unit, unit.removesuffix('s'))}{'s' * (number != 1)}"


def contribution(clause: Clause) -> str | None:
    """What a clause's supplier does for another line, where its reason is worded "it ...": "names the speaker"."""
    if not clause.reason.startswith("it "):
        return None
    return _INTRODUCES.sub(r"introduces “\1”", clause.reason.removeprefix("it "))


def introduced(clause: Clause) -> str | None:
    """The word that a clause's supplier is to introduce, if that is what the clause asks."""
    match = re.fullmatch("introduces “(.*)”", contribution(clause) or "")
    return match[1] if match else None


def chance(odds: float) -> str:
    """To the nearest 5%, and never as a certainty."""
    percent = 5 * round(20 * odds)
    return f"a chance of about {min(percent, 95)}%" if percent else "a chance of under 5%"


def as_sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
