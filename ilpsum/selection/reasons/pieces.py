"""Units as the `Piece`s that users get."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from ilpsum.analysis.document import Document, Sentence, Token
from ilpsum.scoring.scorer import Judgements
from ilpsum.selection.reasons.kept import why_kept
from ilpsum.selection.reasons.omitted import why_omitted
from ilpsum.selection.reasons.solved import Solved
from ilpsum.selection.reasons.terms import adding_up
from ilpsum.summary import Piece
from ilpsum.units.candidates import Unit


def whole_piece(document: Document, sentence: Sentence) -> Piece:
    """A sentence of a text that needs no shortening."""
    reason = "The whole text fits the budget, so nothing had to go."
    text, ranges = place(document, sentence.tokens)
    return Piece("sentence", text, ranges, sentence.index, True, forced_by="the whole document fits", reason=reason)


def place(document: Document, tokens: Sequence[Token]) -> tuple[str, tuple[tuple[int, int], ...]]:
    """The tokens' text, and the source's ranges that hold it."""
    runs = [
        [token for _, token in run] for _, run in groupby(enumerate(tokens), key=lambda pair: pair[1].index - pair[0])
    ]
    text = " … ".join(document.spelling(run[0].index, run[-1].index + 1) for run in runs)
    return text, tuple((run[0].start, run[-1].end) for run in runs)


def unit_piece(document: Document, unit: Unit, kept: bool, reason: str, judgements: Judgements) -> Piece:
    text, ranges = place(document, unit.tokens or document.tokens[unit.start : unit.stop])
    judgement = judgements.get((unit.start, unit.stop)) if unit.parent >= 0 and unit.tokens else None
    plausibility, salience = (round(value, 3) for value in judgement) if judgement else (None, None)
    return Piece(
        unit.kind,
        unit.replacement.text if unit.replacement else text,
        ranges,
        unit.sentence.index,
        kept,
        plausibility=plausibility,
        salience=salience,
        reason=reason,
    )


def explain_units(solved: Solved, judgements: Judgements, everything: bool) -> list[Piece]:
    """The units of the chosen sentences, or with `everything` of all candidates."""
    sentences = {solved.units[core].sentence.index for core in solved.children[-1] if solved.chosen[core]}
    pieces = []
    for unit in solved.candidates.printed:
        kept = solved.chosen[unit.index]
        if (everything or unit.sentence.index in sentences) and (unit.tokens or kept):
            reason, forced_by = why_kept(solved, unit.index) if kept else (why_omitted(solved, unit.index), None)
            piece = unit_piece(solved.candidates.document, unit, kept, reason, judgements)
            worth = solved.worth(unit.index)
            score = round(worth.score, 3)
            features = adding_up(worth.terms, worth.words, unit, score)
            pieces.append(replace(piece, score=score, features=features, forced_by=forced_by))
    return pieces
