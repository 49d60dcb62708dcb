"""An e-mail's own words: no headers, attachments, signature or quoted earlier messages."""

import email
import email.policy
import re
from email.message import MIMEPart
from typing import cast

from ilpsum.errors import InputError
from ilpsum.inputs.decoding import decode, with_line_feeds
from ilpsum.inputs.documents.pieces import Piece, paragraphs
from ilpsum.inputs.plain import noise
from ilpsum.support.limits import check_length, check_markup

_ATTRIBUTION = re.compile(r"^[> ]*On .{5,200}(?:\n.{0,200})?wrote: *$", re.MULTILINE)
_HEADERS = re.compile(
    r"^(?:[-_ ]{2,40}(?:Original|Forwarded) [Mm]essage[- ]*\n)?From: .*\n(?:(?:Sent|Date|To|Cc|Subject): .*\n){2,}",
    re.MULTILINE,
)
_QUOTED = re.compile(r"^>.*", re.MULTILINE)
_ENDING = re.compile(
    r"^-- ?\n(?:.*\n){0,15}\Z|^Sent from my .*\n\Z"
    r"|^(?i:confidentiality notice|disclaimer: this|(?:the information (?:contained )?in )?this (?:e-?mail|message)"
    r"[^.]{0,100}(?:confidential|privileged))(?=[\s\S]{0,400}(?:recipient|addressee|in error))(?:.+\n)+\Z"
    r"|^(?:(?:Best|Kind|Warm) (?:regards|wishes)|Regards|Best|Thanks|Many thanks|Cheers|(?:Yours )?[Ss]incerely),\n"
    r"(?:[^\n]{0,60}(?<![.?!])(?:\n|\Z)){1,8}\Z",
    re.MULTILINE,
)
_GREETING = re.compile(r"\A\s*(?:Hi|Hello|Hey|Dear|Good \w+)\b(?: (?:Mrs?|Ms|Dr|Prof)\.)?[^\n.,]{0,40}[,:]\n")
_HTML_QUOTE = re.compile(
    r"<div[^<>]*(?:gmail_quote|gmail_signature|divRplyFwdMsg|moz-cite-prefix)|<blockquote[^<>]*type=.?cite"
)
_LONGEST_ENDING = 3_000  # characters
_SHORTEST_MESSAGE = 8  # words; a shorter one only passes on what it quotes


def read(data: bytes) -> list[Piece]:
    check_length(data.count(b" "))  # attachments may be large, but are encoded without spaces
    message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.default)
    bodies = [body for kind in ("plain", "html") if (body := message.get_body((kind,)))]
    for body in bodies:
        if (text := _content(body)).strip():
            pieces = _from_html(text) if body.get_content_subtype() == "html" else _from_plain(text, body)
            return [Piece(str(message.get("subject", "")), "heading"), *pieces]
    raise InputError("the e-mail has no text of its own; save its attachment and give that")


def _content(body: MIMEPart) -> str:
    payload = cast(bytes, body.get_payload(decode=True) or b"")
    check_markup(payload)
    return with_line_feeds(decode(payload, body.get_content_charset()))


def _from_html(markup: str) -> list[Piece]:
    from ilpsum.inputs.documents.web import article

    pieces = article(_HTML_QUOTE.split(markup, 1)[0])
    if sum(len(piece.text.split()) for piece in pieces) < _SHORTEST_MESSAGE:
        pieces = article(markup)
    lines = [" ".join(piece.text.split()) + "\n" for piece in pieces]
    first = int(bool(lines and _GREETING.match(lines[0])))
    return pieces[first : _unsigned("".join(lines)).count("\n")]


def _from_plain(text: str, body: MIMEPart) -> list[Piece]:
    check_length(len(text))
    if str(body.get_param("format")).lower() == "flowed":  # a space before a line break marks it as wrapping
        space = "" if str(body.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?<![-> \n]) \n(?:>+ ?)?(?=.)", space, text)
    text = _ATTRIBUTION.sub("", "\n".join(line.rstrip() for line in text.split("\n")))
    own = _QUOTED.sub("", _HEADERS.split(text, 1)[0])
    if len(own.split()) < _SHORTEST_MESSAGE:
        own = _HEADERS.sub("", text)
        own = noise.without(own, noise.quoting(own))
    return [Piece(paragraph) for paragraph in paragraphs(_unsigned(_GREETING.sub("", own)))]


def _unsigned(text: str) -> str:
    """Up to the closing, the signature and the legal notice, which may stand one above another."""
    for _ in range(3):
        text = text.rstrip() + "\n"
        if ending := _ENDING.search(text.replace("\xa0", " "), max(len(text) - _LONGEST_ENDING, 1)):
            text = text[: ending.start()]
    return text
