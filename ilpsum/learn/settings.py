"""How a linear model is trained."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from ilpsum.features.groups import PRESETS
from ilpsum.inputs.row import Row
from ilpsum.units.rules import Rules

_BUDGET_OVER_REFERENCE = 1.2
_LONGEST_BUDGET = 300  # words; a longer summary teaches nothing more, and its shortlist is slow to parse


@dataclass(frozen=True, slots=True)
class Settings:
    loss: str = "rouge1"
    groups: tuple[str, ...] = PRESETS["default"]
    rules: Rules = field(default_factory=Rules)
    words: int | str | None = None  # a budget, "reference", or None for one that suits the corpus
    epochs: int = 6
    seed: int = 0
    parser: str = "spacy"

    @property
    def recall(self) -> bool:
        """Without a cost for each word, the gain and the budget are the paper's."""
        return "costs" not in self.groups

    def budgets(self, rows: Sequence[Row]) -> list[int]:
        """Each row's budget. By default, each corpus among the rows has one that suits its references."""
        if isinstance(self.words, int):
            return [self.words] * len(rows)
        if self.words == "reference" or self.recall:
            return [row.reference_words for row in rows]
        lengths = defaultdict(list)
        for row in rows:
            lengths[_corpus_of(row)].append(row.reference_words)
        usual = {corpus: round(_BUDGET_OVER_REFERENCE * fmean(own)) for corpus, own in lengths.items()}
        return [min(usual[_corpus_of(row)], _LONGEST_BUDGET) for row in rows]


def _corpus_of(row: Row) -> str:
    """The file that a row is one of. Documents that are files of their own count as one corpus."""
    numbered = re.fullmatch(r"(.*)(?::|, row )\d+", row.where)
    return numbered[1] if numbered else ""
