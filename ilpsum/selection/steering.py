"""A reader's demands: phrases that must be in the summary, and phrases that must not."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ilpsum.analysis.document import Sentence
from ilpsum.analysis.outline import Outline
from ilpsum.analysis.parsers.parse import plain
from ilpsum.decode.problem import Clause
from ilpsum.errors import InputError
from ilpsum.options import Options
from ilpsum.units.candidates import Candidates
from ilpsum.units.cuts.cut import Cut

_MOST_OCCURRENCES = 20  # of a phrase to keep, in a document long enough to be pruned


def _normal(text: str) -> str:
    """One spelling for ligatures, and for accents whether composed or not."""
    return unicodedata.normalize("NFKC", plain(text))


@lru_cache(maxsize=256)
def _pattern(phrase: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(_normal(phrase))}(?!\w)", re.IGNORECASE)


def holds(text: str, phrase: str) -> bool:
    """Whether the phrase stands in the text as whole words, in any letter case."""
    return _pattern(phrase).search(_normal(text)) is not None


def required_sentences(outline: Outline, options: Options) -> set[int]:
    """The sentences that the shortlist must have. A demand that no summary could meet is refused."""
    required: set[int] = set()
    for phrase in options.keep:
        found = [raw.index for raw in outline.distinct if holds(raw.text, phrase)]
        if not found:
            raise InputError(f'cannot keep "{phrase}": no sentence of the body holds it; copy it from the text')
        if clash := next((other for other in options.drop if holds(phrase, other)), None):
            raise InputError(f'cannot both keep "{phrase}" and drop "{clash}"; leave one demand out')
        required.update(found[:_MOST_OCCURRENCES])
    return required


def _occurrences(sentences: Sequence[Sentence], phrase: str) -> Iterator[range]:
    """The tokens of each place where a phrase stands."""
    for sentence in sentences:
        pieces = [" " * token.spaced + _normal(token.word) for token in sentence.tokens]
        ends = np.cumsum(list(map(len, pieces)))
        for match in _pattern(phrase).finditer("".join(pieces)):
            first, last = np.searchsorted(ends, [match.start(), match.end() - 1], side="right")
            yield range(sentence.start + first, sentence.start + last + 1)


@dataclass(frozen=True, slots=True)
class Steering:
    """Where each phrase stands among some parsed sentences."""

    keep: dict[str, list[range]]
    drop: dict[str, list[range]]

    @classmethod
    def of(cls, sentences: Sequence[Sentence], keep: Sequence[str], drop: Sequence[str]) -> "Steering":
        return cls(
            keep={phrase: list(_occurrences(sentences, phrase)) for phrase in keep},
            drop={phrase: list(_occurrences(sentences, phrase)) for phrase in drop},
        )

    def may_cut(self, cut: Cut) -> bool:
        """No cut begins or ends inside a phrase to keep, so each occurrence lies in one unit."""
        return self.objection(cut) is None

    def serves(self, cut: Cut) -> bool:
        """Whether the cut takes away any of a phrase to drop."""
        return any(cut.start < place.stop and place.start < cut.stop for own in self.drop.values() for place in own)

    def objection(self, cut: Cut) -> str | None:
        """Why the cut may not be made, if it may not."""
        for phrase, places in self.keep.items():
            if any(place.start < edge < place.stop for place in places for edge in (cut.start, cut.stop)):
                return f"Kept because cutting it would break up “{phrase}”, which you said must be kept."
        return None

    def clauses(self, candidates: Candidates) -> Iterator[Clause]:
        unit_of = candidates.unit_of
        rewrites = [(unit, unit.replacement.text) for unit in candidates.units if unit.replacement]
        for phrase, places in self.keep.items():
            holders = sorted({unit_of[place.start] for place in places})
            yield Clause(tuple(holders), (), f"it holds “{phrase}”, which you said must be kept")
            for unit, words in rewrites:
                if any(unit.start in place for place in places) and not holds(words, phrase):
                    yield Clause((), (unit.index,))
        for phrase, places in self.drop.items():
            for place in places:
                yield Clause((), tuple(sorted({unit_of[i] for i in place})), f"you asked to drop “{phrase}”")
        for unit, words in rewrites:
            if self.forbids(words):
                yield Clause((), (unit.index,))

    def forbids(self, text: str) -> bool:
        return any(holds(text, phrase) for phrase in self.drop)
