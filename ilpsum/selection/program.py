"""One integer program over some sentences: build it, solve it, and check the answer as printed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

import numpy as np

from ilpsum.analysis.document import Document, Sentence
from ilpsum.decode.problem import Choice, Clause, Problem, Solution
from ilpsum.decode.solve import solve
from ilpsum.errors import BudgetError, InputError
from ilpsum.options import Options
from ilpsum.scoring.budgets import roominess
from ilpsum.scoring.focus import Focus
from ilpsum.scoring.scorer import Scorer, Scores
from ilpsum.selection.budget import Budget
from ilpsum.selection.coherence import add_caution, main_point_wish
from ilpsum.selection.focusing import aim_at
from ilpsum.selection.lines import Line, Selection, printed
from ilpsum.selection.problem import build_candidates, build_problem
from ilpsum.selection.protection import Protected
from ilpsum.selection.reasons.pieces import explain_units
from ilpsum.selection.reasons.refusals import Refusals
from ilpsum.selection.reasons.solved import Room, Solved
from ilpsum.selection.steering import Steering
from ilpsum.summary import Piece
from ilpsum.units.cuts.cut import Cut
from ilpsum.units.rules import Rules

_EXACT_RETRIES = 12
_NEARLY_FULL = 0.9  # the share of a roomy budget that a summary uses, if no wish is given up for it


@dataclass(frozen=True, slots=True)
class Request:
    """What stays the same for every part of one summary."""

    scorer: Scorer
    rules: Rules
    options: Options
    focus: Focus | None
    document: Document


class Program:
    def __init__(
        self,
        request: Request,
        sentences: list[Sentence],
        budget: Budget,
        steering: Steering,
        is_offered: Callable[[Cut], bool] = bool,
    ) -> None:
        self.request, self.options, self.rules = request, request.options, request.rules
        self.budget, self.steering = budget, steering
        self.protected = protected = Protected(request.document, sentences, self.options.protect)

        def may_cut(cut: Cut) -> bool:
            return is_offered(cut) and steering.may_cut(cut) and protected.may_cut(cut)

        self.candidates, self.judgements = build_candidates(
            request.scorer, self.rules, request.document, sentences, may_cut
        )
        self.candidates.clauses += [*steering.clauses(self.candidates), *protected.clauses(self.candidates)]
        self.scores = self._scores(request)
        lengths, size = budget.lengths(self.candidates), budget.size + budget.line_break
        problem = build_problem(self.candidates, self.scores, lengths, size, self.options.least_share)
        self.problem = replace(problem, max_roots=self.options.sentences)

    def _scores(self, request: Request) -> Scores:
        """First the candidates are told what the summary is for: an answer, or the text's main point."""
        candidates, words = self.candidates, self.budget.in_words if self.options.least_share else 0
        if request.focus:
            aim_at(request.focus, candidates, has_demands=bool(self.options.keep))
            return request.focus.favour(candidates, request.scorer.score(candidates, words))
        if candidates.main_points and not request.scorer.finds_main_point:
            candidates.wishes.append(main_point_wish(candidates))
        add_caution(candidates, self.budget.in_words)
        return request.scorer.score(candidates, words)

    def best(self, *, is_part: bool = False) -> Selection | None:
        for problem in self._attempts():
            solution = self._printable(problem)
            if (chosen := solution.chosen) is not None:
                lines = self._lines(chosen)
                room = Room(self.budget.size - self.budget.measure(printed(lines)), self.budget.unit, is_part)
                solved = Solved(self.candidates, problem, self.scores, chosen, room, proven=solution.proven)
                pieces = explain_units(solved, self.judgements, self.options.explain)
                return Selection(lines, pieces, solution.proven, settled=self._refused(chosen))
        return self._last_resort.best(is_part=is_part) if self._last_resort else None

    @cached_property
    def _last_resort(self) -> "Program | None":
        """A demand to drop a phrase outranks coherence, whose learned guard may have refused the cut that it needs."""
        if not (self.options.drop and self.rules.coherence):
            return None
        safe = {(unit.start, unit.stop) for unit in self.candidates.printed}
        return Program(
            replace(self.request, rules=replace(self.rules, coherence=False)),
            self.candidates.sentences,
            self.budget,
            self.steering,
            lambda cut: (cut.start, cut.stop) in safe or self.steering.serves(cut),
        )

    def _refused(self, chosen: Choice) -> list[Piece]:
        if not self.options.explain:
            return []
        refusals = Refusals(
            self.request.scorer,
            self.candidates,
            self.rules,
            lambda cut: self.steering.objection(cut) or self.protected.objection(cut),
        )
        return list(refusals.pieces(chosen, high_recall=self.rules.gate is not None))

    def _attempts(self) -> Iterator[Problem]:
        """Where the text does not allow it, the wishes are given up, and then some of the share of the budget."""
        wished = replace(self.problem, clauses=[*self.problem.clauses, *self.candidates.wishes])
        full = ceil(_NEARLY_FULL * self.problem.budget)
        if self._fills_up() and full > self.problem.floor:
            yield replace(wished, floor=full)
        for floor in self._floors():
            if self.candidates.wishes:
                yield replace(wished, floor=floor)
            yield replace(self.problem, floor=floor)

    def _fills_up(self) -> bool:
        is_free = bool(self.options.least_share) and not (self.request.focus or self.options.sentences)
        return is_free and self.request.scorer.weighs_faults and roominess(self.budget.in_words) == 1

    def _floors(self) -> Iterator[int]:
        floor = self.problem.floor
        step = ceil(self.problem.budget / 10)
        while floor > 1:
            yield floor
            floor = floor - step if 2 * (floor - step) >= self.problem.budget else 1
        yield 1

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
                for u in self.candidates.printed
                if not solution.chosen[u.index] and u.parent >= 0 and solution.chosen[u.parent]
            ]
            taken = [u.index for u in self.candidates.printed if solution.chosen[u.index]]
            banned = Clause(() if excess > 0 else tuple(others), tuple(taken))
            shrink = excess > 0 and attempt >= _EXACT_RETRIES
            problem = replace(problem, clauses=[*problem.clauses, banned], budget=problem.budget - shrink)
        return Solution(None, proven=False)

    def fail(self) -> Selection:
        """Say why nothing fits, with the smallest budget that would work."""
        if self._last_resort:
            return self._last_resort.fail()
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
        unpunctuated = not any(token.word in ".!?" for token in self.candidates.document.tokens)
        cause = f"{demands} needs" if demands else "the shortest summary needs"
        if unpunctuated and not demands:
            cause = "the text has no sentence punctuation, so the shortest summary needs"
        raise BudgetError(
            f"nothing fits in {budget.size} {budget.unit}: {cause} {needed}; raise the budget to {needed}", needed
        )
