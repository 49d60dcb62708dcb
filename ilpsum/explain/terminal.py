"""The chosen sentences with their cuts showing."""

import re

from ilpsum.explain.marks import marks
from ilpsum.summary import Summary
from ilpsum.support.terminal import printable

_COLOURS = {"cut": "\x1b[9;31m{}\x1b[0m", "new": "\x1b[1;32m{}\x1b[0m"}
_PLAIN = {"cut": "[-{}-]", "new": "{{+{}+}}"}


def _one_line(text: str) -> str:
    return printable(re.sub(r"\s+", " ", text))


def coloured(summary: Summary, colour: bool) -> str:
    """Without colour, cuts are [-marked-] and rewrites {+marked+}, as in a word diff."""
    styles = _COLOURS if colour else _PLAIN
    lines: dict[int, str] = {}
    gap = ""
    for mark in marks(summary):
        if mark.piece is None or mark.state == "unchosen":
            gap = " "
            continue
        piece, text = summary.pieces[mark.piece], _one_line(mark.text)
        if mark.state != "kept":
            text = styles["cut"].format(text) + (
                styles["new"].format(_one_line(piece.text)) if mark.state == "rewritten" else ""
            )
        lines[piece.sentence] = lines[piece.sentence] + gap + text if piece.sentence in lines else text
        gap = ""
    return "\n".join(lines.values())
