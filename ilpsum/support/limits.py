"""The largest document that ilpsum takes. The checks are quick, so that they can come before any slow work."""

import re

from ilpsum.errors import InputError

MAX_CHARACTERS = 5_000_000
MAX_TAGS = 500_000

_NOT_TEXT = re.compile(
    rb"<(?:(script|style|svg|w:instrText)\b.*?(?:</\1\s*>|\Z)|!--.*?(?:-->|\Z)|[^<>]*+>)", re.DOTALL | re.IGNORECASE
)
_UNCOUNTED = b" \t\r\n\0" + bytes(range(0x80, 0xC0))  # spacing, and the later bytes of a character


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(f"the text is over the limit of {MAX_CHARACTERS:,} characters; split it into parts")


def check_markup(markup: bytes, most_tags: int = MAX_TAGS) -> None:
    """Refuse HTML or XML that has too many tags, or too much text between them, without parsing it."""
    if markup.count(b"<") > most_tags:
        raise InputError(f"the markup is over the limit of {most_tags:,} tags; split the document into parts")
    if len(markup) > MAX_CHARACTERS:
        text = _NOT_TEXT.sub(b"", markup.replace(b"\0", b""))
        check_length(len(text.translate(None, _UNCOUNTED)) + text.count(b" ") - 2 * text.count(b"  "))
