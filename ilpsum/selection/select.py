"""The best summary that a scorer allows within a budget, checked on the printed text."""

from dataclasses import dataclass, field, replace
from itertools import groupby

import numpy as np

from ilpsum.analysis.document import Document, Sentence
from ilpsum.decode.problem import Choice, Clause, Problem, Solution
from ilpsum.decode.solve import solve
from ilpsum.errors import BudgetError, InputError
from ilpsum.options import Options
from ilpsum.render.line import Atom, line_text, render
from ilpsum.scoring.scorer import Scorer
from ilpsum.scoring.shortlist import shortlist
from ilpsum.selection.budget import Budget
from ilpsum.selection.problem import build_candidates, build_problem
from ilpsum.selection.reasons import explain_units, whole_piece
from ilpsum.selection.steering import Steering
from ilpsum.summary import Piece
from ilpsum.units.constraints.coherence import distinct_sentences
from ilpsum.units.rules import Rules

Line = tuple[Sentence, list[Atom]]

_ONE_PROBLEM = 300  # words; a longer summary is chosen in parts, since the search grows quickly with the budget
_PART = 120
_EXACT_RETRIES = 12


@dataclass(slots=True)
class Selection:
    lines: list[Line] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    optimal: bool | None = True
    pruned: bool = False


def printed(lines: list[Line]) -> str:
    return "\n".join(line_text(atoms) for _, atoms in lines)


def whole_line(document: Document, sentence: Sentence) -> Line:
    return sentence, render(document, sentence, range(sentence.start, sentence.stop))


def select(scorer: Scorer, rules: Rules, budget: Budget, options: Options) -> Selection:
    sentences = distinct_sentences(scorer.document)
    steering = Steering(scorer.document, sentences, options)
    if whole := _whole(scorer.document, sentences, budget, options, steering):
        return whole
    if budget.in_words > _ONE_PROBLEM and not options.sentences:
        selection = _in_parts(scorer, rules, sentences, budget, options, steering)
        if selection.lines and steering.is_met(printed(selection.lines)):
            return selection
    part = _Part(scorer, rules, sentences, budget, options, steering)
    return part.best() or part.fail()


def _whole(
    document: Document, sentences: list[Sentence], budget: Budget, options: Options, steering: Steering
) -> Selection | None:
    chunks = sum(token.spaced for sentence in sentences for token in sentence.tokens)
    if chunks > budget.size or len(sentences) > (options.sentences or len(sentences)) or any(steering.drop.values()):
        return None
    lines = [whole_line(document, sentence) for sentence in sentences]
    if budget.measure(printed(lines)) > budget.size:
        return None
    return Selection(lines, [whole_piece(document, sentence, "the whole document fits") for sentence in sentences])


def _in_parts(
    scorer: Scorer, rules: Rules, sentences: list[Sentence], budget: Budget, options: Options, overall: Steering
) -> Selection:
    """Equal stretches of the document get equal shares of the budget, and pass on what they leave."""
    count = round(budget.in_words / _PART)
    total = scorer.document.sentences[-1].stop
    stretches = [list(group) for _, group in groupby(sentences, key=lambda s: s.start * count // total)]
    result, left, wanted = Selection(optimal=False), budget.size, list(options.keep)
    for number, stretch in enumerate(stretches):
        share = replace(
            budget, size=min(left // (len(stretches) - number), 2 * budget.size // len(stretches)) - budget.line_break
        )
        steering = overall.within(stretch, wanted)
        part = (
            _whole(scorer.document, stretch, share, options, steering)
            or _Part(scorer, rules, stretch, share, options, steering).best()
        )
        if part:
            wanted = [phrase for phrase in wanted if phrase not in steering.keep]
            left -= budget.measure(printed(part.lines)) + budget.line_break
            result.lines += part.lines
            result.pieces += part.pieces
            result.pruned |= part.pruned
    while budget.measure(printed(result.lines)) > budget.size:  # a tokenizer can count a joined text differently
        result.lines.pop()
    return result


class _Part:
    """One ILP over some sentences."""

    def __init__(
        self,
        scorer: Scorer,
        rules: Rules,
        sentences: list[Sentence],
        budget: Budget,
        options: Options,
        steering: Steering,
    ) -> None:
        self.scorer, self.budget, self.options, self.steering = scorer, budget, options, steering
        entered, self.pruned = shortlist(
            scorer, budget.in_words, sentences, required=steering.required, bonus=steering.relevance
        )
        self.candidates, self.judgements = build_candidates(scorer, rules, entered, steering.may_cut)
        self.candidates.clauses += steering.clauses(self.candidates)
        self.scores = steering.favour(self.candidates, scorer.score(self.candidates, budget.in_words))
        problem = build_problem(
            self.candidates, rules, self.scores, budget.lengths(self.candidates), budget.size + budget.line_break
        )
        self.problem = replace(problem, max_roots=options.sentences)

    def best(self) -> Selection | None:
        solution = self._printable(self.problem)
        if solution.chosen is None:  # the text does not allow half the budget
            solution = self._printable(replace(self.problem, floor=1))
        if solution.chosen is None:
            return None
        pieces = explain_units(
            self.candidates, self.judgements, self.problem, self.scores, solution.chosen, self.options.explain
        )
        return Selection(self._lines(solution.chosen), pieces, solution.proven, self.pruned)

    def _lines(self, chosen: Choice) -> list[Line]:
        return self.candidates.render(np.flatnonzero(chosen).tolist())

    def _printable(self, problem: Problem, limit: float | None = None) -> Solution:
        """Solve, and rule out any answer that breaks a promise once printed, until one does not."""
        limit = limit or self.budget.size
        for attempt in range(10 * _EXACT_RETRIES):
            solution = solve(problem, self.options.solver, self.options.time_limit)
            if solution.chosen is None:
                break
            lines = self._lines(solution.chosen)
            text = printed(lines)
            excess = self.budget.measure(text) - limit
            distinct = len(set(text.lower().split("\n"))) == len(lines)
            if excess <= 0 and distinct and not self.steering.forbids(text):
                return replace(solution, proven=solution.proven and attempt <= _EXACT_RETRIES)
            others = [
                u.index
                for u in self.candidates.units
                if not solution.chosen[u.index] and u.parent >= 0 and solution.chosen[u.parent]
            ]
            banned = Clause(() if excess > 0 else tuple(others), tuple(np.flatnonzero(solution.chosen).tolist()))
            shrink = excess > 0 and attempt >= _EXACT_RETRIES
            problem = replace(problem, clauses=[*problem.clauses, banned], budget=problem.budget - shrink)
        return Solution(None, proven=False)

    def fail(self) -> Selection:
        """Say why nothing fits, with the smallest budget that would work."""
        problem, budget = self.problem, self.budget
        total = int(problem.lengths.sum())
        shortest = replace(
            problem, scores=-problem.lengths.astype(float), weights=0 * problem.weights, floor=1, budget=total
        )
        chosen = self._printable(shortest, float("inf")).chosen
        demands = " and ".join(
            [f'keeping "{p}"' for p in self.options.keep] + [f'dropping "{p}"' for p in self.options.drop]
        )
        if chosen is None:
            limit = f" within {self.options.sentences} sentence(s)" if self.options.sentences else ""
            raise InputError(
                f"no summary of any length{limit} allows {demands or 'clear pronouns'}, since that would break a "
                "sentence or leave a pronoun unclear; relax a demand, or use --no-anaphora or --no-guards"
            )
        needed = max(int(problem.lengths @ chosen) - budget.line_break, budget.measure(printed(self._lines(chosen))))
        unpunctuated = not any(token.word in ".!?" for token in self.scorer.document.tokens)
        cause = f"{demands} needs" if demands else "the shortest summary needs"
        if unpunctuated and not demands:
            cause = "the text has no sentence punctuation, so the shortest summary needs"
        raise BudgetError(
            f"nothing fits in {budget.size} {budget.unit}: {cause} {needed}; raise the budget to {needed}", needed
        )
