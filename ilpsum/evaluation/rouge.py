"""ROUGE by Google's rouge-score, in either paper's setting."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version

import numpy as np
from rouge_score.rouge_scorer import RougeScorer

from ilpsum.decode.problem import Floats
from ilpsum.errors import InputError, warn
from ilpsum.evaluation.predictions import with_line_breaks
from ilpsum.inputs.row import Row
from ilpsum.support.version import __version__
from ilpsum.support.words import stems

METRICS = ("rouge1", "rouge2", "rougeLsum")
MEASURES = ("precision", "recall", "f1")


@dataclass(frozen=True, slots=True)
class _Tokenizer:
    """rouge-score's own tokens, with cached stems and, if asked, without stop words."""

    keep_stop_words: bool

    def tokenize(self, text: str) -> list[str]:
        return stems(text, keep_stop_words=self.keep_stop_words)


@cache
def _scorer(keep_stop_words: bool) -> RougeScorer:
    return RougeScorer(METRICS, tokenizer=_Tokenizer(keep_stop_words))


@dataclass(frozen=True, slots=True)
class Rouge:
    setting: str = "cups"
    multi_reference: str = "best"

    @property
    def measure(self) -> str:
        """The measure that the setting's paper reports."""
        return "f1" if self.setting == "cups" else "recall"

    @property
    def signature(self) -> str:
        stop_words = "kept" if self.setting == "cups" else "removed"
        return (
            f"rouge-score:{version('rouge-score')}|stem:porter|stopwords:{stop_words}|measure:{self.measure}"
            f"|refs:{self.multi_reference}|ilpsum:{__version__}"
        )

    def score(self, prediction: str, references: Sequence[str]) -> Floats:
        """A row for each of `METRICS` and a column for each of `MEASURES`, from 0 to 100."""
        references = [with_line_breaks(reference) for reference in references]
        scorer = _scorer(self.setting == "cups")
        each = 100 * np.array([list(scorer.score(reference, prediction).values()) for reference in references], float)
        if self.multi_reference == "average":
            return np.asarray(each.mean(axis=0))
        return np.asarray(each[each[:, :, MEASURES.index(self.measure)].argmax(axis=0), range(len(METRICS))])


def named(scores: Floats) -> dict[str, dict[str, float]]:
    return {metric: dict(zip(MEASURES, row, strict=True)) for metric, row in zip(METRICS, scores.tolist(), strict=True)}


def check_references(rows: Sequence[Row]) -> None:
    if missing := next((row for row in rows if not row.references), None):
        raise InputError(
            f"{missing.where}: the row has no reference; add a 'summary' field, or name it with --summary-field"
        )
    if blank := [row for row in rows if not any(map(stems, row.references))]:
        warn(f"{len(blank)} references (first at {blank[0].where}) hold no a-z or 0-9 for ROUGE to read, and score 0")
