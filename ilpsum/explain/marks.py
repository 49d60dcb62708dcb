"""The source text, divided by what became of it."""

from dataclasses import dataclass

from ilpsum.summary import Summary


@dataclass(frozen=True, slots=True)
class Mark:
    text: str
    state: str  # "kept", "cut", "rewritten", "unchosen", or "" for text that no piece holds
    piece: int | None = None  # its number in `summary.pieces`


def marks(summary: Summary) -> list[Mark]:
    """Consecutive stretches that spell the whole source."""
    offsets = {str(name): start for name, start in summary.passages}
    ranges = sorted(
        (start + offsets.get(str(piece.passage), 0), end + offsets.get(str(piece.passage), 0), number)
        for number, piece in enumerate(summary.pieces)
        for start, end in piece.ranges
    )
    chosen = {piece.sentence for piece in summary.pieces if piece.kept}
    result, at = [], 0
    while ranges:
        start, end, number = ranges.pop(0)
        if ranges and ranges[0][0] < end:  # a rewrite lies inside this range, or at its start
            inner = ranges.pop(0)
            outer, inner = (
                ((start, end, number), inner)
                if summary.pieces[inner[2]].kind == "rewrite"
                else (inner, (start, end, number))
            )
            parts = [(outer[0], inner[0], outer[2]), inner, (inner[1], outer[1], outer[2])]
            ranges = sorted([part for part in parts if part[0] < part[1]] + ranges)
            continue
        piece = summary.pieces[number]
        state = (
            "rewritten"
            if piece.kind == "rewrite"
            else "kept"
            if piece.kept
            else "cut"
            if piece.sentence in chosen
            else "unchosen"
        )
        result += [Mark(summary.source_text[at:start], ""), Mark(summary.source_text[start:end], state, number)]
        at = end
    return [mark for mark in [*result, Mark(summary.source_text[at:], "")] if mark.text]
