"""From a selection to the `Summary` that users get, with offsets into what they gave."""

from dataclasses import replace

from ilpsum.analysis.outline import Outline
from ilpsum.analysis.splitting import SKIPPED
from ilpsum.render.line import Atom
from ilpsum.selection.budget import Budget, count_words
from ilpsum.selection.lines import Line, Selection, printed
from ilpsum.summary import Piece, Span, Summary

Passages = tuple[tuple[object, int], ...]


def build_summary(outline: Outline, selection: Selection, budget: Budget | None) -> Summary:
    passages = outline.source.passages
    text = printed(selection.lines)
    spans = [span for _, atoms in selection.lines for span in _spans(outline.text, atoms)]
    if passages:
        for i, span in enumerate(spans):
            name, offset = _passage_at(passages, span.start)
            spans[i] = replace(span, start=span.start - offset, end=span.end - offset, passage=name)
    return Summary(
        text=text,
        length=budget.measure(text) if budget else count_words(text),
        budget=budget.size if budget else None,
        unit=budget.unit if budget else "words",
        optimal=selection.optimal,
        pruned=selection.pruned,
        spans=tuple(spans),
        pieces=_placed(selection.pieces, passages),
        source_text=outline.source.text,
        compression_rate=_compression_rate(selection.lines),
        passages=passages,
        line_passages=tuple(passages[sentence.raw.block.passage][0] for sentence, _ in selection.lines if passages),
        settled=_placed(selection.settled, passages),
    )


def _placed(pieces: list[Piece], passages: Passages) -> tuple[Piece, ...]:
    """In the order of the text, and with offsets into their own passages."""
    pieces = sorted(pieces, key=lambda piece: piece.ranges[0])
    for i, piece in enumerate(pieces if passages else ()):
        name, offset = _passage_at(passages, piece.ranges[0][0])
        pieces[i] = replace(piece, ranges=tuple((a - offset, b - offset) for a, b in piece.ranges), passage=name)
    return tuple(pieces)


def _passage_at(passages: Passages, position: int) -> tuple[object, int]:
    return next(passage for passage in reversed(passages) if passage[1] <= position)


def _spans(text: str, atoms: list[Atom]) -> list[Span]:
    """Copied tokens that are neighbours in the source make one span."""
    spans: list[Span] = []
    for previous, atom in zip([None, *atoms], atoms, strict=False):
        adjacent = previous and previous.token and atom.token and atom.token.index == previous.token.index + 1
        if adjacent and atom.kind == spans[-1].kind == "copied" and SKIPPED not in text[spans[-1].end : atom.start]:
            spans[-1] = replace(spans[-1], end=atom.end, text=spans[-1].text + atom.space + atom.text)
        else:
            spans.append(Span(atom.start, atom.end, atom.kind, atom.text))
    return spans


def _compression_rate(lines: list[Line]) -> float:
    total = sum(token.is_word for sentence, _ in lines for token in sentence.tokens)
    kept = sum(atom.token.is_word for _, atoms in lines for atom in atoms if atom.token)
    return round(1 - kept / total, 4) if total else 0.0
