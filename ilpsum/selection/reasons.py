"""For each unit of a solved problem: its score, what made that score, and what forced it in."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from ilpsum.analysis.document import Document, Sentence, Token
from ilpsum.decode.problem import Choice, Problem
from ilpsum.scoring.scorer import Judgements, Scores
from ilpsum.summary import Piece
from ilpsum.units.candidates import Candidates, Unit

_STRONGEST = 5


def whole_piece(document: Document, sentence: Sentence, reason: str | None = None) -> Piece:
    return Piece("sentence", *_place(document, sentence.tokens), sentence.index, kept=True, forced_by=reason)


def _place(document: Document, tokens: Sequence[Token]) -> tuple[str, tuple[tuple[int, int], ...]]:
    runs = [
        [token for _, token in run] for _, run in groupby(enumerate(tokens), key=lambda pair: pair[1].index - pair[0])
    ]
    text = " … ".join(document.spelling(run[0].index, run[-1].index + 1) for run in runs)
    return text, tuple((run[0].start, run[-1].end) for run in runs)


def unit_piece(
    document: Document,
    unit: Unit,
    kept: bool,
    judgement: tuple[float, float] | None,
    score: float | None = None,
    features: Sequence[tuple[str, float]] = (),
    forced_by: str | None = None,
) -> Piece:
    text, ranges = _place(document, unit.tokens or document.tokens[unit.start : unit.stop])
    plausibility, salience = (round(value, 3) for value in judgement) if judgement else (None, None)
    visible = [pair for pair in features if abs(pair[1]) >= 0.005]
    strongest = sorted(visible, key=lambda pair: -abs(pair[1]))[:_STRONGEST]
    return Piece(
        unit.kind,
        unit.replacement.text if unit.replacement else text,
        ranges,
        unit.sentence.index,
        kept,
        None if score is None else round(float(score), 3),
        tuple((name, round(float(value), 3)) for name, value in strongest),
        plausibility,
        salience,
        forced_by,
    )


def explain_units(
    candidates: Candidates, judgements: Judgements, problem: Problem, scores: Scores, chosen: Choice, everything: bool
) -> list[Piece]:
    """The units of the chosen sentences, or with `everything` of all candidates.

    Chosen units share the value of each concept that they cover. One that is left out is credited
    with the concepts that it would add.
    """
    holders = scores.covers @ chosen.astype(float)
    by_unit = scores.covers.tocsc()
    sentences = {unit.sentence.index for unit in candidates.units if chosen[unit.index]}
    needs = _constraints(problem, chosen)
    pieces = []
    for unit in candidates.printed:
        i, kept = unit.index, bool(chosen[unit.index])
        if (everything or unit.sentence.index in sentences) and (unit.tokens or kept):
            own = by_unit.indices[by_unit.indptr[i] : by_unit.indptr[i + 1]]
            earned = scores.weights[own] * (1 / holders[own] if kept else holders[own] == 0)
            score = problem.scores[i] + earned.sum()
            features = scores.contributions(i)
            features += [
                (f'says "{scores.concepts[c]}"', value) for c, value in zip(own, earned, strict=True) if scores.concepts
            ]
            forced = needs.get(i) or (_why_despite_loss(problem, chosen, i) if kept and score < 0 else None)
            if unit.replacement:
                forced = "the pronoun's antecedent is not in the summary"
            judgement = judgements.get((unit.start, unit.stop)) if unit.parent >= 0 and unit.tokens else None
            pieces.append(unit_piece(candidates.document, unit, kept, judgement, score, features, forced))
    return pieces


def _constraints(problem: Problem, chosen: Choice) -> dict[int, str]:
    """The chosen units without which a clause would fail."""
    needs = {}
    for clause in problem.clauses:
        holding = [i for i in clause.on if chosen[i]]
        if clause.reason and len(holding) == 1 and all(chosen[i] for i in clause.off):
            needs[holding[0]] = clause.reason
    return needs


def _why_despite_loss(problem: Problem, chosen: Choice, unit: int) -> str | None:
    if np.any(problem.parents[chosen] == unit):
        return "a kept phrase inside it requires it"
    short = problem.lengths @ chosen - problem.lengths[unit] < problem.floor
    return "without it the summary would use too little of its budget" if short else None
