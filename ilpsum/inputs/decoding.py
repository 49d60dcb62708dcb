"""Bytes to text, with size limits that hold for compressed input too."""

import io
from collections.abc import Iterator
from typing import IO

from bs4.dammit import EncodingDetector, UnicodeDammit

from ilpsum.errors import InputError

MAX_BYTES = 100_000_000  # of a file that is read whole, after decompression
_LONGEST_LINE = 40_000_000


def decode(data: bytes, *, html: bool = False) -> str:
    """UTF-16 by its byte-order mark, else UTF-8, else Windows-1252."""
    text = UnicodeDammit(
        data, user_encodings=["utf-8"] if html else ["utf-8", "windows-1252"], is_html=html
    ).unicode_markup
    if text is None or "\0" in text:
        raise InputError("this is a binary file, not text; give text, Markdown, HTML, PDF, Word or a corpus")
    return text


def read_all(stream: IO[bytes]) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    check_size(len(data))
    return data


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"it is over the limit of {MAX_BYTES // 10**6} MB unpacked; split it, or use JSON Lines for a corpus"
        )


def read_lines(stream: io.BufferedReader) -> Iterator[str]:
    """Lines with their endings. Each is decoded alone, so that one bad byte cannot garble the others."""
    marked = EncodingDetector.strip_byte_order_mark(stream.peek(4)[:4])[1] or ""
    wide = marked.startswith(("utf-16", "utf-32"))
    text = io.TextIOWrapper(stream, marked if wide else "latin-1", newline="")
    blank = 0
    while line := text.readline(_LONGEST_LINE):
        blank = blank + len(line) + 100 if line.isspace() else 0
        if max(len(line), blank) >= _LONGEST_LINE:
            raise InputError(
                f"a line or a blank stretch is over the limit of {_LONGEST_LINE // 10**6} MB; split or mend the file"
            )
        yield line.removeprefix("\ufeff") if wide or line.isascii() else decode(line.encode("latin-1"))
