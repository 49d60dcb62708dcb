"""Bytes to text, with size limits that hold for compressed input too."""

import codecs
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import IO

from ilpsum.errors import InputError
from ilpsum.inputs.plain.noise import is_binary
from ilpsum.support.limits import check_length

MAX_BYTES = 100_000_000  # of a file that is read whole, after decompression
_LONGEST_LINE = 40_000_000
_LONGEST_SKIP = 5  # times that, before the rest of the file is given up
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_NON_ASCII = re.compile(rb"[\x80-\xff]+")


def encoding_of(data: bytes) -> str:
    """The one decision for a file. It rests on the commonest bytes outside ASCII, so a stray one cannot sway it."""
    if b"\0" in data[:8]:
        sample = data[:4096]
    elif data.isascii():
        return "utf-8"
    else:
        runs = Counter(match[0] for match in islice(_NON_ASCII.finditer(data), 1000))
        sample = max(runs, key=lambda run: runs[run] * len(run)) + b"\n"
    import chardet

    return codecs.lookup(chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"] or "utf-8").name


def decode(data: bytes, declared: str | None = None) -> str:
    """UTF-8, UTF-16 or Windows-1252, or in place of the last another old encoding that the file declares."""
    encoding = encoding_of(data)
    if encoding == "cp1252" and declared:
        with suppress(LookupError, ValueError):
            name = codecs.lookup(declared).name
            if name.startswith(("cp", "iso8859-", "koi", "shift", "euc", "gb", "big", "mac")) and name != "iso8859-1":
                encoding = name
    text = data.decode(encoding, errors="replace").removeprefix("\ufeff")
    if is_binary(text):
        raise InputError("this is a binary file, not text; give text, Markdown, HTML, PDF, Word or a corpus")
    return text


def read_text(data: bytes) -> str:
    """Decode one document, unless it is too long."""
    check_length(len(data) // 4)
    text = decode(data)
    check_length(len(text))
    return text


def with_line_feeds(text: str) -> str:
    return re.sub(r"\r{1,2}\n|\r", "\n", text)


def read_all(stream: IO[bytes]) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    check_size(len(data))
    return data


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"it is over the limit of {MAX_BYTES // 10**6} MB unpacked; split it, or use JSON Lines for a corpus"
        )


def read_lines(stream: io.BufferedReader) -> Iterator[str | InputError]:
    """Lines with their endings, in constant memory. One that is too long comes as its error."""
    opening = stream.peek(4096)[:4096]
    wide = b"\0" in opening[:8]
    text = io.TextIOWrapper(stream, encoding_of(opening) if wide else "latin-1", errors="replace", newline="")
    encoding = None
    too_long = f"is over the limit of {_LONGEST_LINE // 10**6} MB; split or mend it"
    blank = 0
    while line := text.readline(_LONGEST_LINE):
        blank = blank + len(line) + 100 if line.isspace() else 0
        if blank >= _LONGEST_LINE:
            raise InputError(f"a blank stretch {too_long}")
        if len(line) == _LONGEST_LINE and not line.endswith("\n"):
            yield InputError(f"the line {too_long}")
            _skip_line(text)
        elif wide or line.isascii():
            yield line
        else:
            data = line.encode("latin-1")
            encoding = encoding or encoding_of(data)
            yield data.decode(encoding, errors="replace").removeprefix("\ufeff")


def _skip_line(text: IO[str]) -> None:
    for _ in range(_LONGEST_SKIP * 40):
        part = text.readline(_LONGEST_LINE // 40)
        if not part or part.endswith(("\n", "\r")):
            return
    raise InputError("that line runs on far past the limit, so the rest was not read; mend the file")
