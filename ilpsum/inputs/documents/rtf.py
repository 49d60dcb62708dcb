"""Rich Text Format."""

import re

from striprtf.striprtf import rtf_to_text

from ilpsum.errors import InputError, first_line
from ilpsum.inputs.decoding import decode
from ilpsum.inputs.documents.pieces import Piece, is_sentence
from ilpsum.support.limits import check_length

_PICTURE_DATA = re.compile(rb"(?:[0-9a-fA-F]{64,}\s*)+")
_CONTROL_WORD = re.compile(r"\\[a-z]+-?\d* ?")
_LINK_TARGET = re.compile(r'\("(?:https?|mailto):[^"]*"\)')  # striprtf prints it after the link's text
_WITHDRAWN = re.compile(r"\\(deleted|v|strike|plain)(?![a-z])(0?)")
_TOKEN = re.compile(r"\\'..|\\[a-z]+-?\d* ?|\\.|[{}]|[^\\{}]+", re.DOTALL)
_MOST_MARKUP = 4  # characters of RTF for each one of text


def read(data: bytes) -> list[Piece]:
    if not data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"):
        raise InputError("this is not an RTF file; give its real format with --input-format")
    markup = _PICTURE_DATA.sub(b"", data) if b"\\pict" in data or b"\\objdata" in data else data
    check_length(len(markup) // _MOST_MARKUP)
    source = decode(markup)
    check_length(len(_CONTROL_WORD.sub("", source)))
    try:
        text = rtf_to_text(_shown(source), errors="replace")
    except (LookupError, ValueError) as error:
        raise InputError(f"this is not a readable RTF file ({first_line(error)}); save it as .docx") from error
    text = _LINK_TARGET.sub("", text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # pairs emoji
    pieces: list[Piece] = []
    for line in text.split("\n"):
        is_table_row = line.endswith("|")
        pieces += map(Piece, filter(is_sentence, line.split("|")) if is_table_row else [line])
    return pieces


def _shown(source: str) -> str:
    """Without text that is deleted, hidden or struck out, all of which striprtf would print."""
    if all(switch[1] == "plain" for switch in _WITHDRAWN.finditer(source)):
        return source
    groups: list[frozenset[str]] = [frozenset()]  # the switches that are on, in each open group
    kept = []
    for token in _TOKEN.findall(source):
        if token == "{":
            groups.append(groups[-1])
        elif token == "}" and len(groups) > 1:
            groups.pop()
        elif switch := _WITHDRAWN.match(token):
            name, is_off = switch.groups()
            groups[-1] = frozenset() if name == "plain" else groups[-1] - {name} if is_off else groups[-1] | {name}
        elif groups[-1]:
            continue
        kept.append(token)
    return "".join(kept)
