"""Which units supply which stems and bigrams."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from ilpsum.decode.problem import Floats, membership
from ilpsum.features.evidence import Evidence
from ilpsum.features.faults import MAIN_POINT
from ilpsum.support.words import STOP_WORDS, stem, stems
from ilpsum.units.candidates import Candidates

Gram = tuple[str, ...]
STOP_STEMS = frozenset(map(stem, STOP_WORDS))


def occurrences(candidates: Candidates) -> Iterator[tuple[Gram, int, int]]:
    """Each stem and bigram, the unit that completes it, and the token that begins it (-1 in a rewrite).

    A bigram across the edge of a cut goes to the later unit in preorder, which is the inner one.
    """
    unit_of = candidates.unit_of
    for sentence in candidates.sentences:
        tokens = [token for token in sentence.tokens if token.stem]
        for token in tokens:
            yield (token.stem,), unit_of[token.index], token.index
        for a, b in pairwise(tokens):
            yield (a.stem, b.stem), max(unit_of[a.index], unit_of[b.index]), a.index
    for unit in candidates.units:
        if unit.replacement:
            added = stems(unit.replacement.text)
            yield from ((gram, unit.index, -1) for gram in [*zip(added), *pairwise(added)])


@dataclass(frozen=True, slots=True)
class Concepts:
    """Stems and bigrams. Each earns its highest probability once, however many chosen units hold it."""

    grams: list[Gram]
    covers: sparse.csr_array
    names: list[str]
    values: Floats  # a row for each gram, a column for each name

    @classmethod
    def build(cls, candidates: Candidates, evidence: Evidence | None = None) -> "Concepts":
        numbers: dict[Gram, int] = {}
        members: dict[int, list[int]] = defaultdict(list)
        rows, tokens = [], []
        for gram, unit, token in occurrences(candidates):
            number = numbers.setdefault(gram, len(numbers))
            members[number].append(unit)
            if token >= 0:
                rows.append(number)
                tokens.append(token)
        stop_stems = evidence.vocabulary.stop_stems if evidence else STOP_STEMS
        kinds = np.array([2 if len(gram) > 1 else int(gram[0] in stop_stems) for gram in numbers], dtype=int)
        names, columns = [], []
        for source, table in evidence.probabilities.items() if evidence else ():
            highest = np.zeros(len(numbers))
            np.maximum.at(highest, rows, table[tokens, kinds[rows] // 2])
            for kind, name in enumerate(("content words", "function words", "bigrams")):
                names.append(f"new {name} ({source})")
                columns.append(highest * (kinds == kind))
        values = np.array(columns).T.reshape(len(numbers), len(names))
        return cls(list(numbers), membership(members.values(), len(candidates.units)), names, values)

    def with_main_point(self, candidates: Candidates) -> "Concepts":
        """Add concepts that together earn the highest probability, among the chosen sentences, of the main point.

        Each is covered by the sentences above one level of probability, and is worth the step up to that level.
        """
        ranked = sorted(candidates.main_points.items(), key=lambda pair: -pair[1])
        levels = [probability for _, probability in ranked]
        groups = [[unit for unit, _ in ranked[: count + 1]] for count in range(len(ranked))]
        values = np.zeros((len(self.grams) + len(ranked), len(self.names) + 1))
        values[: len(self.grams), :-1] = self.values
        values[len(self.grams) :, -1] = -np.diff([*levels, 0.0])
        covers = sparse.vstack([self.covers, membership(groups, len(candidates.units))], format="csr")
        return Concepts([*self.grams, *[("the main point",)] * len(ranked)], covers, [*self.names, MAIN_POINT], values)
