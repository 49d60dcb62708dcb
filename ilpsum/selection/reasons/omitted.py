"""Why a unit is not in the summary: a ban, a likely fault, an unmet need, too little worth, or too little room."""

from dataclasses import dataclass

from ilpsum.decode.problem import Clause
from ilpsum.selection.reasons import terms
from ilpsum.selection.reasons.doubts import FAULTS, doubt, is_slight, is_unspecific, ruled_out
from ilpsum.selection.reasons.solved import Solved
from ilpsum.selection.reasons.swaps import price_of_room
from ilpsum.selection.reasons.wording import as_sentence, contribution, counted, listed, quoted

_MOST = 0.5


@dataclass(frozen=True, slots=True)
class _Addition:
    """The best way to add a unit to the summary as it stands."""

    gain: float
    length: int
    units: list[int]


def why_omitted(solved: Solved, unit: int) -> str:
    """Every phrase of an unchosen sentence has that sentence's reason."""
    outermost = solved.missing(unit)[-1]
    is_sentence = solved.units[outermost].parent < 0
    reason = _Omission(solved, outermost, "the sentence" if is_sentence else "it").reason()
    if is_sentence or outermost == unit:
        return reason
    return f"Cut with the longer phrase {solved.quote(outermost)}. {reason}"


class _Omission:
    def __init__(self, solved: Solved, unit: int, subject: str) -> None:
        self.solved, self.unit, self.subject = solved, unit, subject
        self.rules = self._rules(unit)
        self.costs = {fault: -solved.worth(unit).terms.get(fault, 0.0) for fault in FAULTS}

    def _rules(self, unit: int) -> list[Clause]:
        """The clauses that adding the unit would break, and that no payment lifts."""
        return [clause for clause in self.solved.broken_by_adding(unit) if self.solved.slack(clause) is None]

    def reason(self) -> str:
        if ban := next((clause for clause in self.rules if not clause.on and clause.reason), None):
            return self._banned(ban)
        best = self._best_addition(self.unit)
        needs = [clause for clause in self.rules if contribution(clause) and self._needs_another_sentence(clause)]
        if best.gain + max(sum(self.costs.values()), 0) <= 0:
            return self._not_worth_it(best)
        if needs:
            return self._unmet(max(needs, key=self._least_length))
        if fault := self._fault(best):
            return fault
        return self._not_worth_it(best) if best.gain <= 0 and self._fits(best.length) else self._no_room(best)

    def _banned(self, clause: Clause) -> str:
        is_sentence = self.solved.units[self.unit].parent < 0
        demand = clause.reason + ", and the sentence cannot be printed without that" * is_sentence
        return ruled_out(self.solved, self.unit, clause, self.subject) or as_sentence(demand)

    def _needs_another_sentence(self, clause: Clause) -> bool:
        """A rewrite or a phrase of its own sentence would meet the other needs."""
        own = self.solved.units[self.unit].sentence
        return bool(clause.on) and all(self.solved.units[i].sentence is not own for i in self.solved.usable(clause))

    def _added_length(self, supplier: int) -> int:
        return sum(self.solved.lengths[i] for i in self.solved.missing(supplier) if i != self.unit)

    def _supplier(self, clause: Clause) -> int | None:
        return min(self.solved.usable(clause), key=self._added_length, default=None)

    def _least_length(self, clause: Clause) -> float:
        return min(map(self._added_length, self.solved.usable(clause)), default=float("inf"))

    def _unmet(self, clause: Clause) -> str:
        solved, supplier = self.solved, self._supplier(clause)
        needed = self._located(clause.on[0] if supplier is None else supplier)
        role = "as background" if is_unspecific(clause) else f"as the text that {contribution(clause)}"
        need = f"The program guessed, perhaps wrongly, that {self.subject} needs {needed} {role}."
        if supplier is None:
            return f"{need} That text is itself ruled out, so this had to go too."
        added = [self.unit, *(i for i in solved.missing(supplier) if i != self.unit)]
        if self._fits(sum(solved.lengths[i] for i in added)):
            return f"{need} The two together scored lower than what was kept."
        return f"{need} Together they {self._overrun(added, 'at least ')}."

    def _located(self, unit: int) -> str:
        """A phrase of a sentence that was left out would bring that sentence along, so the sentence is named first."""
        solved, core = self.solved, self.solved.path(unit)[-1]
        if unit == core or solved.chosen[core]:
            return solved.quote(unit)
        return f"the sentence {solved.quote(core)}, with its phrase {solved.quote(unit)},"

    def _best_addition(self, unit: int) -> _Addition:
        """With each phrase inside it that would earn its place."""
        solved = self.solved
        inner = [self._best_addition(i) for i in solved.children[unit] if not solved.units[i].replacement]
        taken = [addition for addition in inner if addition.gain > 0 and not solved.is_banned(addition.units[0])]
        units = [unit, *(i for addition in taken for i in addition.units)]
        gain = solved.worth(unit).score + sum(addition.gain for addition in taken)
        return _Addition(gain, sum(solved.lengths[i] for i in units), units)

    def _total(self, addition: _Addition, *labels: str) -> float:
        return sum(self.solved.worth(i).terms.get(label, 0.0) for i in addition.units for label in labels)

    def _fault(self, best: _Addition) -> str | None:
        """The costliest of its faults, if without them a summary with it would have beaten this one."""
        worst = max(self.costs, key=self.costs.__getitem__)
        if self.costs[worst] <= 0:
            return None
        free = [i for i in best.units if not any(self._rules(j) for j in self.solved.missing(i) if j != self.unit)]
        shortfall = min(map(self._shortfall, (free, [self.unit])))
        if not 0 <= shortfall < sum(self.costs.values()):
            return None
        lost = as_sentence(f"{self.subject} lost points {doubt(self.solved, self.unit, worst)}")
        if shortfall >= self.costs[worst]:
            lost += " Other possible faults cost it points too."
        if self._fits(self.solved.lengths[self.unit]):
            return f"{lost} Losing those points tipped the choice."
        if is_slight(self.solved, self.unit, worst):
            near_miss = as_sentence(f"{self.subject} scored a little too low to push out what was kept")
            return f"{near_miss} {self._too_long()}."
        contest = f"{self._too_long()}, so it had to push out something that was kept."
        return f"{lost} {contest} With those points it would have done so."

    def _shortfall(self, units: list[int]) -> float:
        """How much more they would have to earn to get in, with the rewrites and phrases that they need."""
        solved, added = self.solved, set(units)
        for clause in self.rules:
            if (supplier := self._supplier(clause)) is None:
                return float("inf")
            added.update(solved.missing(supplier))
        return price_of_room(solved, list(added)) - sum(solved.worth(i).score for i in added)

    def _not_worth_it(self, best: _Addition) -> str:
        solved = self.solved
        if terms.USERS_SCORER in solved.worth(self.unit).terms:
            return as_sentence(f"your scorer gives {self.subject} nothing above zero")
        if self._total(best, terms.UNRELATED) < 0:
            return as_sentence(f"{self.subject} does not seem to bear on your focus")
        if solved.has_focus:
            return as_sentence(f"{self.subject} seems to add too little about your focus to be worth its space")
        said = solved.said_already(self.unit)
        stems = solved.content_stems(self.unit)
        is_mostly_said = sum(stem in said for stem in stems) > _MOST * len(stems)
        if is_mostly_said and (words := solved.words_in_summary(self.unit, said)):
            rest = "Its other words score too little to be worth its space."
            return f"{self.subject.capitalize()} earns nothing for {listed(words)}, which the summary has. {rest}"
        by_words = len(stems) > 1 and solved.worth(self.unit).words
        cause = ": the model expects few of its words in a summary" if by_words else ""
        return as_sentence(f"{self.subject} seems too minor to be worth its space{cause}")

    def _no_room(self, best: _Addition) -> str:
        solved, length = self.solved, self.solved.lengths[self.unit]
        most, lines = solved.problem.max_roots, sum(solved.chosen[core] for core in solved.children[-1])
        if solved.units[self.unit].parent < 0 and most is not None and lines >= most:
            return f"You asked for at most {counted(most, 'sentences')}, and what was kept scored higher."
        if self._fits(length):
            if not solved.proven and best.gain > 0:
                return as_sentence(f"{self.subject} might have fitted, but the search was stopped before its end")
            if not self._fits(best.length):
                return as_sentence(f"{self.subject} would fit only if shortened, and then seems not worth its space")
            return as_sentence(f"{self.subject} would bring other words along, and with them it scored lower")
        return f"{self._standing(best)} {self._too_long()}."

    def _too_long(self) -> str:
        can_shorten = any(self.solved.units[i].tokens for i in self.solved.children[self.unit])
        return f"{'Even shortened, it' if can_shorten else 'It'} {self._overrun([self.unit])}"

    def _standing(self, best: _Addition) -> str:
        """How its worth for each word compares with the summary's."""
        solved = self.solved
        if best.gain * solved.used >= solved.value * best.length:
            return as_sentence(f"{self.subject} scores well, but not enough to push out what was kept")
        if terms.USERS_SCORER in solved.worth(self.unit).terms:
            return as_sentence(f"word for word, your scorer rates {self.subject} below what was kept")
        if solved.has_focus:
            return as_sentence(f"{self.subject} seems to bear less on your focus than what was kept")
        return as_sentence(f"{self.subject} seems less important than what was kept")

    def _fits(self, length: int) -> bool:
        return self.solved.used + length <= self.solved.problem.budget

    def _overrun(self, added: list[int], hedge: str = "") -> str:
        room, length = self.solved.room, sum(self.solved.lengths[i] for i in added)
        hedge = hedge if room.unit == "words" else "about "  # other lengths depend on what is printed beside them
        left = f"only {room.left:,}" if room.left else "none"
        budget = "this part's share of the budget" if room.is_share else "the budget"
        size = counted(max(length, room.left + 1), room.unit)
        return f"would add {hedge}{size}{self._unseen(added)}, and {budget} had {left} left"

    def _unseen(self, added: list[int]) -> str:
        """What counts towards the units' length, though it is not in their text."""
        units = [self.solved.units[i] for i in added]
        speakers = sum(unit.parent < 0 and bool(unit.sentence.raw.speaker) for unit in units)
        extras = ["the speakers' names" if speakers > 1 else "the speaker's name"] if speakers else []
        extras += [f"the rewrite to {quoted(unit.replacement.text)}" for unit in units if unit.replacement]
        return f" (counting {' and '.join(extras)})" if extras else ""
