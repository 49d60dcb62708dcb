"""The source text, divided by what became of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from ilpsum.summary import Piece, Summary

Range = tuple[int, int]


@dataclass(frozen=True, slots=True, eq=False)
class Phrase:
    """What a reader points at: one piece, or all the pieces of a sentence that was left out."""

    state: str  # "kept", "held" (its cut was refused), "cut", "rewritten" or "unchosen"
    pieces: tuple[Piece, ...]
    ranges: tuple[Range, ...]  # in `source_text`

    @property
    def piece(self) -> Piece:
        return self.pieces[0]


def words_of(piece: Piece) -> str:
    """Its text, without the commas and stops that stand beside its cuts."""
    return " … ".join(part.strip(",; ") for part in piece.text.split(" … ") if any(map(str.isalnum, part)))


@dataclass(frozen=True, slots=True)
class Mark:
    start: int
    text: str
    phrases: tuple[Phrase | None, ...]  # the one that holds it in each summary


def marks(*summaries: Summary) -> list[Mark]:
    """Consecutive stretches that spell the whole source of the summaries. None runs over the edge of a phrase."""
    text, layers = summaries[0].source_text, [list(_phrases(summary)) for summary in summaries]
    ranges = [own for layer in layers for phrase in layer for own in phrase.ranges]
    starts = [start for _, start in summaries[0].passages]
    edges = sorted({0, len(text), *starts, *(edge for own in ranges for edge in own)})
    owners = [_owners(layer, edges) for layer in layers]
    return [
        Mark(start, text[start:end], tuple(own[i] for own in owners)) for i, (start, end) in enumerate(pairwise(edges))
    ]


def _owners(phrases: Sequence[Phrase], edges: list[int]) -> list[Phrase | None]:
    """For each stretch between two edges, the last of the phrases that holds it."""
    number = {edge: i for i, edge in enumerate(edges)}
    owners: list[Phrase | None] = [None] * len(edges)
    for phrase in phrases:
        for start, end in phrase.ranges:
            owners[number[start] : number[end]] = [phrase] * (number[end] - number[start])
    return owners


def _phrases(summary: Summary) -> Iterator[Phrase]:
    """A phrase comes after any that it lies in."""
    offsets = {str(name): start for name, start in summary.passages}

    def ranges(piece: Piece) -> tuple[Range, ...]:
        offset = offsets.get(str(piece.passage), 0)
        return tuple((start + offset, end + offset) for start, end in piece.ranges)

    rewrites = [piece for piece in summary.pieces if piece.kind == "rewrite"]
    for _, group in groupby((piece for piece in summary.pieces if piece.kind != "rewrite"), lambda p: p.sentence):
        pieces = tuple(group)
        if any(piece.kept for piece in pieces):
            yield from (Phrase("kept" if piece.kept else "cut", (piece,), ranges(piece)) for piece in pieces)
        else:
            edges = [edge for piece in pieces for own in ranges(piece) for edge in own]
            yield Phrase("unchosen", pieces, ((min(edges), max(edges)),))
    yield from (Phrase("held" if piece.kept else "unchosen", (piece,), ranges(piece)) for piece in summary.settled)
    yield from (Phrase("rewritten", (piece,), ranges(piece)) for piece in rewrites)
