"""A solved program, and what would happen if one unit of its answer were added or taken away."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from ilpsum.analysis.document import Token
from ilpsum.decode.problem import Choice, Clause, Problem
from ilpsum.features.coverage import STOP_STEMS
from ilpsum.features.faults import DANGLING
from ilpsum.features.focus.concepts import TERM_MARK
from ilpsum.scoring.scorer import Scores
from ilpsum.selection.lines import printed
from ilpsum.selection.reasons.terms import ANSWER, EXPLAINS, RELATED, concept_label, feature_label, spelled
from ilpsum.selection.reasons.wording import carries_content, quoted, quoted_unit, whole_name
from ilpsum.support.words import stems
from ilpsum.units.candidates import SLACK, Candidates

_NAMED_WORDS = 3


@dataclass(frozen=True, slots=True)
class Room:
    """What the printed text left of its budget."""

    left: int
    unit: str
    is_share: bool = False  # the budget was one stretch's share of a long summary


@dataclass(frozen=True, slots=True)
class Worth:
    """What one unit adds to the objective."""

    score: float
    terms: dict[str, float]  # by label
    words: dict[str, float]  # by the name of a concept


def _spellings(text: str) -> dict[str, str]:
    """The text's words, by their stems."""
    return {stem: word for word in re.findall(r"\w+", text) for stem in stems(word)}


class Solved:
    def __init__(
        self, candidates: Candidates, problem: Problem, scores: Scores, chosen: Choice, room: Room, *, proven: bool
    ) -> None:
        self.candidates, self.problem, self.scores, self.room, self.proven = candidates, problem, scores, room, proven
        self.units, self.choice = candidates.units, chosen
        self.chosen: list[bool] = chosen.tolist()
        self._taken = set(chosen.nonzero()[0].tolist())
        self.lengths: list[int] = problem.lengths.tolist()
        self.used = int(problem.lengths @ chosen)
        self._holders: list[float] = (scores.covers @ chosen.astype(float)).tolist()
        self._weights: list[float] = scores.weights.tolist()
        self._by_unit = scores.covers.tocsc()
        self._worths: dict[int, Worth] = {}
        self.children: dict[int, list[int]] = defaultdict(list)  # without the slacks
        self._paid: dict[int, list[int]] = defaultdict(list)  # the chosen slacks, by their parent
        for unit in self.units:
            if unit.kind != SLACK:
                self.children[unit.parent].append(unit.index)
            elif self.chosen[unit.index]:
                self._paid[unit.parent].append(unit.index)

    def quote(self, unit: int) -> str:
        """A line of the summary as it is printed, and anything else as the source has it."""
        if self.chosen[unit] and self.units[unit].parent < 0:
            return quoted(self._printed_line(unit))
        return quoted_unit(self.candidates.document, self.units[unit])

    def path(self, unit: int) -> list[int]:
        """The unit, then each unit around it. The last is its sentence's core."""
        return self.candidates.with_ancestors(self.units[unit])

    def missing(self, unit: int) -> list[int]:
        """What must be added to the summary for the unit to be in it."""
        return [i for i in self.path(unit) if not self.chosen[i]]

    def kept_within(self, unit: int) -> list[int]:
        """The unit, and the chosen units that would go with it."""
        inner = [i for child in self.children[unit] if self.chosen[child] for i in self.kept_within(child)]
        return [unit, *inner]

    def odds(self, unit: int, fault: str) -> float:
        return sum(odds for bearer, name, odds in self.candidates.risks if bearer == unit and name == fault)

    def slack(self, clause: Clause) -> int | None:
        """The unit that lets the clause go unmet at a cost, if it has one."""
        return clause.on[-1] if clause.on and self.units[clause.on[-1]].kind == SLACK else None

    def suppliers(self, clause: Clause) -> tuple[int, ...]:
        return clause.on if self.slack(clause) is None else clause.on[:-1]

    def cost(self, clause: Clause) -> float:
        """Of leaving a clause with a slack unmet."""
        return -float(self.scores.linear[clause.on[-1]])

    def unmet_odds(self, clause: Clause) -> float:
        """That a reader minds if a need with a slack is left unmet."""
        return self.odds(clause.on[-1], DANGLING)

    def usable(self, clause: Clause) -> list[int]:
        """The clause's suppliers that nothing rules out."""
        return [supplier for supplier in self.suppliers(clause) if not any(map(self.is_banned, self.missing(supplier)))]

    def added_length(self, unit: int) -> int:
        return sum(self.lengths[i] for i in self.missing(unit))

    @cached_property
    def _clauses_of(self) -> dict[int, list[Clause]]:
        """The clauses, by each unit that helps to set them off."""
        index = defaultdict(list)
        for clause in self.problem.clauses:
            for unit in clause.off:
                index[unit].append(clause)
        return index

    @cached_property
    def _in_force(self) -> list[tuple[Clause, set[int]]]:
        """The clauses that the summary sets off, each with the suppliers that it has."""
        active = [clause for clause in self.problem.clauses if self._taken.issuperset(clause.off)]
        return [(clause, self._taken.intersection(self.suppliers(clause))) for clause in active]

    def broken_by_adding(self, unit: int) -> list[Clause]:
        """The clauses that the unit would set off and leave unmet. The solver could give up a rewrite to meet one."""
        added = self.path(unit)

        def is_in(other: int) -> bool:
            return self.chosen[other] or other in added

        return [
            clause
            for clause in self._clauses_of.get(unit, ())
            if all(is_in(other) and not self.units[other].replacement for other in clause.off)
            and not any(map(is_in, self.suppliers(clause)))
        ]

    def is_banned(self, unit: int) -> bool:
        """Whether a clause rules the unit out, whatever else is chosen."""
        return any(not clause.on and len(clause.off) == 1 for clause in self._clauses_of.get(unit, ()))

    def broken_by_removing(self, units: Collection[int]) -> list[Clause]:
        """The clauses that only these units meet, and that would still be set off without them."""
        gone = set(units)
        return [c for c, held in self._in_force if held and gone.issuperset(held) and gone.isdisjoint(c.off)]

    def relied_on(self, added: list[int]) -> set[int]:
        """The chosen units that would meet the needs of these."""
        wanted = {i for unit in added for clause in self._clauses_of.get(unit, ()) for i in self.suppliers(clause)}
        return wanted & self._taken

    def can_lose(self, units: Collection[int]) -> bool:
        return all(self.slack(clause) is not None for clause in self.broken_by_removing(units))

    @cached_property
    def removable(self) -> dict[frozenset[int], float]:
        """Each line or phrase that could go, with what it is worth. The least worth for its length comes first."""
        groups = [self.kept_within(unit.index) for unit in self.units if self.chosen[unit.index] and unit.tokens]
        losses = {frozenset(group): self.loss_without(group) for group in groups if self.can_lose(group)}
        return dict(sorted(losses.items(), key=lambda pair: pair[1] / max(sum(self.lengths[i] for i in pair[0]), 1)))

    def worth(self, unit: int) -> Worth:
        """Chosen units share each concept that they cover. One that is left out has the concepts that it would add.

        A unit also bears the cost of each need that it leaves unmet, and of each line that it repeats.
        """
        if unit not in self._worths:
            self._worths[unit] = self._weigh(unit)
        return self._worths[unit]

    def _weigh(self, unit: int) -> Worth:
        terms: dict[str, float] = defaultdict(float)
        words: dict[str, float] = defaultdict(float)
        score = 0.0
        for bearer in [unit, *self._slacks_for(unit)]:
            score += self.scores.linear[bearer]
            for name, value in self.scores.contributions(bearer):
                terms[feature_label(name)] += value
        if not self.chosen[unit]:
            unmet = [c for c, held in self._in_force if not held and unit in c.on and self.slack(c) is not None]
            terms[EXPLAINS] = sum(map(self.cost, unmet))
            score += terms[EXPLAINS]
        for name, weight, holders in self._concepts(unit):
            earned = weight / holders if self.chosen[unit] else weight * (holders == 0)
            score += earned
            if label := concept_label(name):
                terms[label] += earned
            elif name:
                words[name] += earned
        return Worth(float(score), terms, words)

    def _slacks_for(self, unit: int) -> list[int]:
        if self.chosen[unit]:
            return self._paid[unit]
        return [slack for slack in map(self.slack, self.broken_by_adding(unit)) if slack is not None]

    def _concepts(self, unit: int) -> list[tuple[str, float, float]]:
        """The name and weight of each of the unit's concepts, and how many chosen units hold it."""
        names = self.scores.concepts
        return [(names[c] if names else "", self._weights[c], self._holders[c]) for c in self._concept_numbers(unit)]

    def _concept_numbers(self, unit: int) -> list[int]:
        return list(self._by_unit.indices[self._by_unit.indptr[unit] : self._by_unit.indptr[unit + 1]].tolist())

    def said_already(self, unit: int) -> dict[str, float]:
        """The weights of those of the unit's words that the summary has."""
        return {name: weight for name, weight, holders in self._concepts(unit) if holders and not concept_label(name)}

    def focus_words(self, unit: int) -> list[str]:
        """Those that the unit has as the focus does, and not in a related form."""
        asked = {name.removesuffix(TERM_MARK) for name, _, _ in self._concepts(unit) if name.endswith(TERM_MARK)}
        own = dict.fromkeys(token.stem for token in self.units[unit].tokens)
        return spelled((stem for stem in own if stem in asked), self.units[unit])

    def content_stems(self, unit: int) -> list[str]:
        own = dict.fromkeys(token.stem for token in self.units[unit].tokens)
        return [stem for stem in own if len(stem) > 1 and stem not in STOP_STEMS]

    def _best_names(self, unit: int, weights: dict[str, float]) -> list[tuple[Token, str]]:
        """The few content words with the highest weights, each with the name that it is part of, in their order."""
        tokens, content = self.units[unit].tokens, self.content_stems(unit)
        weighed = [t for t in tokens if t.stem in content and weights.get(t.stem, 0) > 0 and carries_content(t)]
        names: dict[tuple[int, int], Token] = {}
        for token in sorted({t.stem: t for t in reversed(weighed)}.values(), key=lambda t: -weights[t.stem]):
            names.setdefault(whole_name(token, tokens), token)
        return [(names[span], self.candidates.document.spelling(*span)) for span in sorted(list(names)[:_NAMED_WORDS])]

    def best_words(self, unit: int, weights: dict[str, float]) -> list[str]:
        return [name for _, name in self._best_names(unit, weights)]

    def words_in_summary(self, unit: int, weights: dict[str, float], line: int | None = None) -> list[str]:
        """The unit's best words as the summary, or one line of it, has them. A name is whole only if it is so there."""
        text = self._text if line is None else self._printed_line(line)
        spellings = self.spellings if line is None else _spellings(text)
        words = [
            name if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) else spellings.get(token.stem)
            for token, name in self._best_names(unit, weights)
        ]
        return list(dict.fromkeys(filter(None, words)))

    def _printed_line(self, core: int) -> str:
        return printed(self.candidates.render(self.kept_within(core)))

    @cached_property
    def _text(self) -> str:
        return printed(self.candidates.render(sorted(self._taken)))

    @cached_property
    def spellings(self) -> dict[str, str]:
        return _spellings(self._text)

    def loss_without(self, units: list[int]) -> float:
        """How far the objective would fall if these chosen units went, and the needs that they meet were paid for."""
        gone = [*units, *(slack for unit in units for slack in self._paid[unit])]
        held = Counter(concept for unit in units for concept in self._concept_numbers(unit))
        lost = sum(self._weights[concept] for concept, count in held.items() if count == self._holders[concept])
        owed = sum(self.cost(clause) for clause in self.broken_by_removing(units) if self.slack(clause) is not None)
        return float(sum(self.scores.linear[unit] for unit in gone)) + lost + owed

    @cached_property
    def has_focus(self) -> bool:
        return any(name in (ANSWER, RELATED) for name, _ in self.scores.contributions(0))

    @cached_property
    def value(self) -> float:
        return self.problem.value(self.choice)
