"""One row of a comparison, and how it summarizes a document."""

from dataclasses import dataclass, field, replace
from typing import Any

from ilpsum.analysis.outline import Outline
from ilpsum.evaluation import baselines
from ilpsum.inputs.row import Row
from ilpsum.options import Options
from ilpsum.runs.models import ModelRef
from ilpsum.runs.tasks import reference_budget
from ilpsum.scoring.scorer import Scorer
from ilpsum.scoring.user import function_version
from ilpsum.selection.budget import Budget
from ilpsum.selection.result import build_summary
from ilpsum.selection.select import select
from ilpsum.summary import Summary
from ilpsum.support.hashing import digest
from ilpsum.support.installation import installation_version
from ilpsum.units.rules import Rules

_RULES = ("compression", "anaphora", "rewrites", "guards")
BUILT_IN: dict[str, tuple[str, ...]] = {  # and the keys that each takes
    "first-sentences": (),
    "first-words": (),
    "lead": ("k",),
    "lexrank": ("k",),
    "bigram": ("compression",),
    "knapsack": ("guards",),
    "oracle-extractive": _RULES[1:],
    "oracle-compressive": _RULES[1:],
}
_ORACLE_WORD_COST = 0.3  # about half an oracle's F1, in a gain that counts bigrams too


@dataclass(frozen=True, slots=True)
class Written:
    text: str
    compression_rate: float = 0.0  # the share of its sentences' words that were cut
    offsets: list[list[int]] | None = None  # the stretches of the source that it prints


@dataclass(frozen=True, slots=True)
class System:
    label: str
    name: str
    settings: dict[str, Any]
    words: int | str | None  # None for a system that takes no budget
    parser: str
    model: ModelRef | None = None
    swept: tuple[str, str, float] | None = field(default=None)  # the plain label, and the key and value of a sweep

    @property
    def is_file(self) -> bool:
        return self.model is None and self.name not in BUILT_IN

    @property
    def is_users(self) -> bool:
        return "scorer" in self.settings

    @property
    def is_oracle(self) -> bool:
        return self.name in BUILT_IN and self.name.startswith("oracle")

    @property
    def key(self) -> str:
        """Everything but the corpus, and a file's own summaries, that this system's output depends on."""
        version = self.model.version if self.model else self.name
        scorer = function_version(self.settings["scorer"]) if self.is_users else None
        return digest(installation_version(), version, scorer, self.settings, self.words, self.parser)

    def options(self, row: Row) -> Options:
        options = Options.of(
            {key: value for key, value in self.settings.items() if key != "k"} | {"parser": self.parser}
        )
        return reference_budget(row, options) if isinstance(self.words, str) else replace(options, words=self.words)

    def summarize(self, outline: Outline, row: Row) -> Written:
        options, count = self.options(row), self.settings.get("k")
        words = options.words or 0
        if self.model:
            summary = self.model.load().summarize_document(outline, options)
        elif self.name == "lead":
            return Written(baselines.lead(outline, count or 3))
        elif self.name == "lexrank":
            return Written(baselines.lexrank(outline, words, count))
        elif self.name == "first-words":
            return Written(baselines.first_words(outline, words))
        elif self.name == "first-sentences":
            return Written(baselines.first_sentences(outline, words))
        else:
            selection = select(*self._scorer(outline, row, options), Budget(words), options)
            summary = build_summary(outline, selection, Budget(words))
        return Written(summary.text, summary.compression_rate, _offsets(summary))

    def _scorer(self, outline: Outline, row: Row, options: Options) -> tuple[Scorer, Rules]:
        if self.is_oracle:
            rules = Rules(syntax=self.name == "oracle-compressive", coherence=False).under(options)
            word_cost = 0.0 if self.words == "reference" else _ORACLE_WORD_COST
            return baselines.Oracle(outline, row.references, word_cost), rules
        if self.name == "bigram":
            rules = Rules(syntax=self.settings.get("compression", False), anaphora=False, coherence=False)
            return baselines.BigramCoverage(outline), rules
        return baselines.TreeKnapsack(outline), Rules(discourse=True, anaphora=False, coherence=False).under(options)


def _offsets(summary: Summary) -> list[list[int]]:
    """Into the whole source text, also where that is made of passages."""
    offsets = []
    for span in summary.spans:
        shift = next((start for name, start in summary.passages if name == span.passage), 0)
        if span.start < span.end:
            offsets.append([shift + span.start, shift + span.end])
    return offsets
