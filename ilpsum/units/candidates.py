"""The units of a set of sentences, and the constraints between them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ilpsum.analysis.document import Document, Sentence, Token
from ilpsum.decode.problem import Clause
from ilpsum.render.line import Atom, Replacement, render
from ilpsum.units.cuts.cut import Cut

SLACK = "slack"  # the kind of a unit that prints nothing: choosing it lets a clause go unmet, at a cost


@dataclass(slots=True, eq=False)
class Unit:
    """One variable of the ILP. It requires its parent.

    The stretches that a nested cut leaves on either side of it are tied, so they share one unit.
    """

    index: int
    sentence: Sentence
    kind: str  # "sentence", "rewrite", the kind of cut, or `SLACK`
    parent: int
    start: int
    stop: int
    tokens: list[Token] = field(default_factory=list)
    replacement: Replacement | None = None
    antecedent: Token | None = None


@dataclass(slots=True, eq=False)
class Candidates:
    document: Document
    sentences: list[Sentence]
    units: list[Unit] = field(default_factory=list)
    unit_of: dict[int, int] = field(default_factory=dict)  # by token index
    core_by_sentence: dict[int, int] = field(default_factory=dict)
    clauses: list[Clause] = field(default_factory=list)
    wishes: list[Clause] = field(default_factory=list)  # clauses that hold unless no summary can meet them
    risks: list[tuple[int, str, float]] = field(default_factory=list)  # a unit, a reader's complaint, and its odds
    main_points: dict[int, float] = field(default_factory=dict)  # by a sentence's core, the odds that it states one

    @classmethod
    def build(cls, document: Document, sentences: list[Sentence], cuts: Sequence[Sequence[Cut]]) -> "Candidates":
        """`cuts` holds each sentence's cuts, nested and in preorder."""
        self = cls(document, sentences)
        for sentence, own in zip(sentences, cuts, strict=True):
            first = len(self.units)
            self.core_by_sentence[sentence.index] = first
            owners = [first] * len(sentence.tokens)
            self.units.append(Unit(first, sentence, "sentence", -1, sentence.start, sentence.stop))
            for cut in own:
                left, right = cut.start - sentence.start, cut.stop - sentence.start
                self.units.append(Unit(len(self.units), sentence, cut.kind, owners[left], cut.start, cut.stop))
                owners[left:right] = [len(self.units) - 1] * (right - left)
            for token, owner in zip(sentence.tokens, owners, strict=True):
                self.unit_of[token.index] = owner
                self.units[owner].tokens.append(token)
            worded = {owner for token, owner in zip(sentence.tokens, owners, strict=True) if token.is_word}
            if worded and first not in worded:
                self.clauses.append(Clause(tuple(sorted(worded)), (first,), "its sentence needs a word"))
        return self

    @property
    def printed(self) -> list[Unit]:
        return [unit for unit in self.units if unit.kind != SLACK]

    def add_slack(self, parent: int) -> int:
        above = self.units[parent]
        self.units.append(Unit(len(self.units), above.sentence, SLACK, parent, above.start, above.start))
        return len(self.units) - 1

    def cores(self) -> Iterator[tuple[Sentence, int]]:
        """Each sentence with the unit that all its other units require."""
        return zip(self.sentences, self.core_by_sentence.values(), strict=True)

    def core_of(self, sentence: int) -> tuple[int, ...]:
        """The core of the sentence with this number, as one side of a clause. Empty if that is no candidate."""
        return (self.core_by_sentence[sentence],) if sentence in self.core_by_sentence else ()

    def with_ancestors(self, unit: Unit) -> list[int]:
        path = [unit.index]
        while self.units[path[-1]].parent >= 0:
            path.append(self.units[path[-1]].parent)
        return path

    def render(self, chosen: Iterable[int]) -> list[tuple[Sentence, list[Atom]]]:
        units = [self.units[i] for i in sorted(chosen)]
        kept = {token.index for unit in units for token in unit.tokens}
        replacements = {unit.start: unit.replacement for unit in units if unit.replacement}
        return [
            (unit.sentence, render(self.document, unit.sentence, kept, replacements))
            for unit in units
            if unit.parent < 0 and _says_something(unit.sentence, kept)
        ]


def _says_something(sentence: Sentence, kept: set[int]) -> bool:
    words = [token for token in sentence.tokens if token.is_word] or sentence.tokens
    return any(token.index in kept for token in words)
