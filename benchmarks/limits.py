"""How soon oversized documents are refused, in how much memory, and how reading time grows with nesting."""

import gzip
import io
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import docx
from common import ilpsum
from tabulate import tabulate

from ilpsum.inputs.reading import Reader

SENTENCE = "The wall fell in the night. "
DEPTHS = (500, 5_000, 20_000)


def prose(megabytes: int, opening: str = "", closing: str = "\n\n") -> str:
    paragraph = opening + SENTENCE * 30 + closing
    return paragraph * (megabytes * 10**6 // len(paragraph))


def word_file(body: str) -> bytes:
    docx.Document().save(empty := io.BytesIO())
    with zipfile.ZipFile(empty) as old, zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"<w:body>", f"<w:body>{body}".encode()))
    return packed.getvalue()


def zipped(text: str) -> bytes:
    return gzip.compress(text.encode(), compresslevel=1)


OVERSIZED = {
    "20-mb.docx": lambda: word_file(prose(20, "<w:p><w:r><w:t>", "</w:t></w:r></w:p>")),
    "90-mb.html.gz": lambda: zipped(prose(90, "<p>", "</p>")),
    "only-tags.html.gz": lambda: zipped("<b>" * 30_000_000),
    "90-mb.md.gz": lambda: zipped(prose(90)),
    "90-mb.rst.gz": lambda: zipped(prose(90)),
    "90-mb.rtf.gz": lambda: zipped(r"{\rtf1 " + prose(90, closing=r"\par ")),
    "90-mb.eml.gz": lambda: zipped("Subject: Wall\n\n" + prose(90)),
    "90-mb.vtt.gz": lambda: zipped("WEBVTT\n\n" + prose(90, "00:01.000 --> 00:02.000\n")),
    "2-gb.txt.gz": lambda: zipped(prose(10)) * 200,
}
NESTED = {
    "divisions.html": lambda depth: ("<div>" * depth + SENTENCE + "</div>" * depth).encode(),
    "text-at-each-level.html": lambda depth: (f"<div><p>{SENTENCE}</p>" * depth).encode(),
    "lists.html": lambda depth: (f"<ul><li>{SENTENCE}" * depth).encode(),
    "divisions.md": lambda depth: ("<div>\n" * depth + SENTENCE).encode(),
}


def cost(*arguments) -> tuple[float, float, str]:
    """A command's seconds of processor time, its peak megabytes and its message."""
    process = subprocess.Popen(ilpsum(*arguments), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    message = process.stderr.read()
    _, _, usage = os.wait4(process.pid, 0)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), message


def refusals(folder: Path) -> None:
    (folder / "empty.txt").touch()
    start_up, _, _ = cost("summarize", folder / "empty.txt")
    rows = []
    for name, make in OVERSIZED.items():
        (folder / name).write_bytes(make())
        seconds, megabytes, message = cost("summarize", folder / name)
        if "limit" not in message:
            raise SystemExit(f"{name} was not refused for its size: {message}")
        rows.append((name, seconds - start_up, round(megabytes)))
    print(f"Start-up, to the refusal of an empty file: {start_up:.1f} s\n")
    print(tabulate(rows, ["Refused", "Seconds after start-up", "Peak MB"], "github", floatfmt=".1f"), end="\n\n")


def reading_seconds(path: Path, data: bytes) -> float:
    path.write_bytes(data)
    started = time.process_time()
    Reader().all_rows([str(path)])
    return time.process_time() - started


def nesting(folder: Path) -> None:
    rows = []
    for name, make in NESTED.items():
        reading_seconds(folder / name, make(10))  # imports the format's libraries
        rows.append([name, *(reading_seconds(folder / name, make(depth)) for depth in DEPTHS)])
    print(tabulate(rows, ["Seconds to read, by depth", *map(str, DEPTHS)], "github", floatfmt=".3f"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        refusals(Path(scratch))
        nesting(Path(scratch))
