"""Penn Treebank tokens, as in CoNLL files and the rows of CUPS, back to running text."""

import re
from collections.abc import Sequence

_ESCAPES = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "``": '"',
    "''": '"',
    "`": "'",
    "/.": ".",
    "/?": "?",
}
_JOINS_LEFT = re.compile(r"[,.;:!?%)\]}]+|(?i:['’](?:s|re|ve|ll|d|m)?|n['’]t)")
_OPENINGS = {"``", "`", "(", "[", "{", "$", "-LRB-", "-LSB-", "-LCB-"}


def unescape(token: str) -> str:
    return _ESCAPES.get(token.upper(), token)


def detokenize(tokens: Sequence[object], tags: Sequence[str] | None = None) -> str:
    """One sentence. Tags, where there are any, tell a hyphen from a dash, and which way a straight quote faces."""
    spellings = [str(token) for token in tokens]
    text, joined = "", True
    for spelling, tag in zip(spellings, tags or spellings, strict=True):
        word = unescape(spelling)
        hyphen = tags is not None and tag == "HYPH"
        opens = tag.upper() in _OPENINGS
        closes = tag == "''" or (not opens and _JOINS_LEFT.fullmatch(word))
        text += word if joined or closes or hyphen else f" {word}"
        joined = opens or hyphen
    return text
