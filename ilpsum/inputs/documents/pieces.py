"""What every reader of a marked-up document returns, and how that becomes a text with its blocks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from ilpsum.errors import InputError
from ilpsum.inputs.plain import noise
from ilpsum.inputs.plain.layout import find_blocks
from ilpsum.inputs.plain.lines import BULLET, find_lines, is_ended, unwrap
from ilpsum.inputs.plain.speakers import find_speakers
from ilpsum.inputs.source import Source, check_text
from ilpsum.support.limits import check_length

_SPACES = re.compile(r"[^\S\xa0\u202f\u2009]+")  # no-break and thin spaces are the writer's own
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_BACK_MATTER = re.compile(
    r"(?:[\dA-Z]{1,2}\.? )?(?:(?:normative |informative )?references?(?: list| and notes| cited)?|bibliography"
    r"|(?:works|literature) cited|(?:foot|end)?notes(?: and references)?|citations|sources|further reading"
    r"|external links|see also):?",
    re.IGNORECASE,
)
_CITED = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?[).,;:-]|https?://|\bISBN\b|\bdoi:|\bpp?\. ?\d|^\^|^\[\w+\]")
_ORDINARY_WORD = re.compile(r"[\"“‘(]?[^\W\d_]+(?:[-'’][^\W\d_]+)*[.,;:!?\"”’)]*")


@dataclass(frozen=True, slots=True)
class Piece:
    """A paragraph, heading, list item or turn, as the document marks it."""

    text: str
    kind: Literal["paragraph", "heading", "item"] = "paragraph"
    level: int = 1  # of a heading, or the depth of an item
    speaker: str | None = None


def to_source(pieces: Iterable[Piece]) -> Source:
    """The text has a piece a line, marked as plain text would be, so that one set of rules finds every format's
    bylines, datelines, speakers and lead-ins."""
    tidy, size = [], 0
    for piece in pieces:
        check_length(size := size + len(piece.text))
        if text := _SPACES.sub(" ", noise.without(piece.text, noise.strays(piece.text))).strip():
            tidy.append(Piece(text, piece.kind, piece.level, piece.speaker))
    text = "\n\n".join(map(_line, _without_references(tidy)))
    check_text(text)
    blocks = find_blocks(text, wrapped=False, speakers={piece.speaker for piece in tidy if piece.speaker})
    if not blocks:
        raise InputError("the text is empty apart from markup, code, menus and tables; give a document with prose")
    return Source(text, blocks)


def _line(piece: Piece) -> str:
    if piece.speaker:
        return f"{piece.speaker}: {piece.text}"
    if piece.kind == "heading":
        return f"{'#' * min(piece.level, 6)} {piece.text}"
    if piece.kind == "item":
        return "  " * (min(piece.level, 10) - 1) + "- " * (not BULLET.match(piece.text)) + piece.text
    return piece.text


def _without_references(pieces: list[Piece]) -> list[Piece]:
    """Leave out a section that is titled as a list of references, if it reads like one too."""
    sections: list[list[Piece]] = [[]]
    for piece in pieces:
        if piece.kind == "heading" or _BACK_MATTER.fullmatch(piece.text):
            sections.append([])
        sections[-1].append(piece)
    return [piece for section in sections if not _is_reference_list(section) for piece in section] or pieces


def _is_reference_list(section: list[Piece]) -> bool:
    if not section or not _BACK_MATTER.fullmatch(section[0].text):
        return False
    entries = [piece.text for piece in section[1:]]
    if "note" in section[0].text.lower():  # a memo's notes may be its substance, and may hold dates
        return sum(bool(_CITED.search(entry)) and not is_sentence(entry) for entry in entries) > len(entries) / 2
    return sum(bool(_CITED.search(entry)) or not is_sentence(entry) for entry in entries) > len(entries) / 2


def is_sentence(text: str) -> bool:
    """Whether text from a table cell, a note or a preformatted block reads as prose."""
    words = text.split()
    if len(words) < 3 or not (is_ended(text.rstrip()) or len(words) > 15):
        return False
    ordinary = [word for word in words if _ORDINARY_WORD.fullmatch(word)]
    return len(ordinary) >= 0.7 * len(words) and sum(word.islower() for word in ordinary) >= 0.4 * len(words)


def paragraphs(text: str) -> Iterator[str]:
    """The paragraphs of text that has line breaks of its own, wrapped or not."""
    if "\n" not in text:
        yield text
        return
    text = noise.rejoined(text)
    lines = find_lines(text, 0, len(text))
    yield from (paragraph.text for paragraph in unwrap(lines, find_speakers(lines)))


def raised(text: str) -> str:
    """A superscript, so that ten to the sixth is not read as 106."""
    return text.translate(_RAISED) if text.strip().lstrip("+-−").isdigit() else text
