"""Build the units, the constraints and the `Problem`. Training and decoding both get them here."""

from collections.abc import Callable, Iterator
from math import ceil

import numpy as np

from ilpsum.analysis.document import Document, RawSentence, Sentence
from ilpsum.decode.problem import Clause, Ints, Problem
from ilpsum.options import DEFAULT_FILL
from ilpsum.scoring.scorer import Judgements, Scorer, Scores
from ilpsum.selection.coherence import add_coherence
from ilpsum.selection.offer import add_cut_risks, offer_cuts
from ilpsum.units.candidates import Candidates
from ilpsum.units.constraints.anaphora import add_pronoun_constraints
from ilpsum.units.constraints.coherence import connective_clauses, demonstrative_clauses, speaker_clauses
from ilpsum.units.constraints.lists import list_clauses
from ilpsum.units.constraints.names import add_full_names
from ilpsum.units.cuts.cut import Cut
from ilpsum.units.guards.together import rival_cuts
from ilpsum.units.rules import Rules

_TIE_BREAK = 1e-6


def parse_candidates(scorer: Scorer, entered: list[RawSentence]) -> tuple[Document, list[Sentence]]:
    """The document that the scorer will see, and the shortlist's sentences in it."""
    document = scorer.outline.parse(None if scorer.parses_all else entered)
    return document, [document.numbered[raw.index] for raw in entered]


def build_candidates(
    scorer: Scorer, rules: Rules, document: Document, sentences: list[Sentence], may_cut: Callable[[Cut], bool] = bool
) -> tuple[Candidates, Judgements]:
    """The units of the sentences with the clauses between them, and the scorer's view of their cuts."""
    offer = offer_cuts(scorer, rules, document, sentences)
    cuts = [list(filter(may_cut, own)) for own in offer.cuts]
    candidates = Candidates.build(document, sentences, cuts)
    if rules.guards:
        candidates.clauses += [*connective_clauses(candidates), *list_clauses(scorer.outline, candidates)]
        candidates.clauses += _rival_cut_clauses(candidates, cuts)
    add_cut_risks(candidates, offer)
    if rules.anaphora:
        candidates.clauses += [*speaker_clauses(candidates), *demonstrative_clauses(candidates)]
        add_pronoun_constraints(candidates, rules)
    if rules.coherence:
        if rules.rewrites:
            add_full_names(scorer.outline, candidates, may_cut)
        add_coherence(scorer, candidates)
    return candidates, offer.judgements


def _rival_cut_clauses(candidates: Candidates, cuts: list[list[Cut]]) -> Iterator[Clause]:
    for (sentence, core), own in zip(candidates.cores(), cuts, strict=True):
        for group in rival_cuts(sentence, own):
            units = tuple(core + 1 + position for position in group)
            yield Clause(units, (candidates.units[units[0]].parent,), "without it the verb would be left bare")


def build_problem(
    candidates: Candidates, scores: Scores, lengths: Ints, budget: int, fill: float = DEFAULT_FILL
) -> Problem:
    """Among equal choices the earlier units win. A summary uses at least the share `fill` of its budget."""
    linear = scores.linear - _TIE_BREAK * np.arange(len(candidates.units))
    parents = np.array([unit.parent for unit in candidates.units], dtype=np.int64)
    floor = max(ceil(fill * budget - 1e-9), 1)
    return Problem(parents, lengths, linear, budget, scores.covers, scores.weights, candidates.clauses, floor)
