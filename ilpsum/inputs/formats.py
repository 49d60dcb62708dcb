"""The input formats, and how a file's is told. The command line reads this without importing any reader."""

import re
from pathlib import Path

from ilpsum.errors import InputError

SUFFIXES = {
    ".txt": "text",
    ".text": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdx": "mdx",
    ".rst": "rst",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".pdf": "pdf",
    ".docx": "word",
    ".rtf": "rtf",
    ".srt": "subtitles",
    ".vtt": "subtitles",
    ".eml": "email",
    ".mht": "email",
    ".mhtml": "email",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".csv": "csv",
    ".tsv": "csv",
    ".parquet": "parquet",
    ".story": "story",
    ".xml": "nyt",
    ".conll": "conll",
}
FORMATS = list(dict.fromkeys(SUFFIXES.values()))

# What we know and do not read: its suffixes, how it opens, and the fix.
_UNREAD = {
    "an old Word or Office file": (".doc .dot .wps .wpd", "", "save it as .docx, PDF or CSV"),
    "an OpenDocument file": (".odt .odp .ods .fodt", r"PK.{20,40}mimetypeapplication/vnd\.oasis", "save it as .docx"),
    "an e-book": (".epub .mobi .azw3 .fb2", r"PK.{20,40}mimetypeapplication/epub", "convert it to text or HTML"),
    "a PowerPoint or Keynote file": (".ppt .pptx .key", "", "export it as PDF"),
    "an Excel or Numbers workbook": (".xls .xlsx .xlsm .numbers", "", "save it as CSV"),
    "a Pages file": (".pages", "", "export it as .docx"),
    "an Outlook message or a mailbox": (".msg .mbox .pst", "", "save each message as .eml"),
    "LaTeX": (".tex .latex .ltx", r"\s*(?:%[^\n]*\n\s*)*\\documentclass", "give its PDF, or convert it with pandoc"),
    "AsciiDoc, Org, Textile or wiki markup": (
        ".adoc .asciidoc .org .textile .wiki .mediawiki .texi",
        "",
        "convert it to HTML or Markdown",
    ),
    "a Jupyter notebook": (".ipynb", "", "export it as Markdown"),
    "SubStation or TTML subtitles": (".ass .ssa .ttml .sbv", r"\[Script Info\]", "convert them to .srt"),
    "PostScript": (".ps .eps", "%!PS", "convert it to PDF"),
    "a manual page": (".man .roff", r"\.\\\"|\.TH ", "format it as text first"),
    "an archive": (".zip .tar .tgz .7z .rar .bz2 .xz .zst", "", "unpack it, or compress it with gzip"),
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"

# These decide even against a text file's suffix, since what they mark is never prose.
_SURE_SIGNATURES = {
    "pdf": r"%PDF-",
    "word": r"PK\x03\x04",
    "rtf": r"\s*\{\\rtf",
    "html": r"(?i)\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*-->\s*)*<(?:!doctype html|html)",
    "subtitles": r"WEBVTT\b|\s*\d+\s*\n\d\d:\d\d:\d\d[,.]\d+ *-->",
}
_SIGNATURES = {
    "parquet": r"PAR1",
    "jsonl": r'\s*\{\s*"[^\n]*\}\s*(?:\n|$)|\{"',
    "json": r'\s*(?:\[\s*)?\{\s*"|\s*\[\s*"',
    "html": r"(?i)\s*<(?:head|body|meta|title|div|p|h[1-6]|article|main|section|table|ul)[\s>]",
    "nyt": r"\s*<\?xml",
    "conll": r"#begin document",
    "email": r"(?i)(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*)*?"
    r"(?:(?:mime-version|message-id|received|content-type):|from:[^\n]*@[^\n]*\n[\w-]+:)",
}


def format_by_suffix(path: Path) -> str | None:
    suffix = _suffix(path)
    return "conll" if suffix.endswith("_conll") else SUFFIXES.get(suffix)


def format_of(path: Path, first_bytes: bytes, opening: str) -> str:
    """By the suffix, or else by the opening text. A known format that we do not read is refused by name."""
    named = format_by_suffix(path)
    if named not in (None, "text", "word", "rtf"):
        return named
    sure = _signed(_SURE_SIGNATURES, opening)
    if sure in (None, "word"):  # many formats are zip archives, as Word's is
        suffix = ".doc" if first_bytes.startswith(_OLD_OFFICE) and named else _suffix(path)
        for name, (suffixes, signature, fix) in _UNREAD.items():
            if suffix in suffixes.split() or (signature and re.match(signature, opening, re.DOTALL)):
                raise InputError(f"this is {name}, which ilpsum does not read; {fix}")
    return sure or named or _signed(_SIGNATURES, opening) or "text"


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _signed(signatures: dict[str, str], opening: str) -> str | None:
    return next((kind for kind, signature in signatures.items() if re.match(signature, opening)), None)
