"""The work on one row, wherever it runs."""

import json
import warnings
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from ilpsum.analysis.parsers.parse import Parse
from ilpsum.analysis.parsers.store import run_parser
from ilpsum.errors import BudgetError, IlpsumError, IlpsumWarning, InputError, first_line
from ilpsum.explain.page import article_html, failure_html
from ilpsum.explain.terminal import coloured
from ilpsum.inputs.row import Row
from ilpsum.options import Options
from ilpsum.runs.models import ModelRef
from ilpsum.scoring.scorer import Scorer
from ilpsum.summary import Summary
from ilpsum.support.hashing import digest
from ilpsum.support.terminal import escaped, printable

_SLIDER = (0.5, 0.75, 1, 1.5, 2)  # of the budget


@dataclass(frozen=True, slots=True)
class Outcome:
    key: str  # names the row, so that a resumed run can tell that its input is the same
    text: str
    messages: list[str] = field(default_factory=list)
    failed: bool = False


def row_key(row: Row) -> str:
    return digest(row.id, row.content, row.references, row.error, row.fields)


def reference_budget(row: Row, options: Options) -> Options:
    if not any(map(str.strip, row.references)):
        raise InputError("the row has no reference to take the budget from; add a 'summary' field, or give --words N")
    return replace(options, words=row.reference_words)


@dataclass(frozen=True, slots=True)
class SummarizeRow:
    model: ModelRef
    options: Options
    format: str
    compress: bool = False
    by_reference: bool = False  # the budget is each row's reference length
    colour: bool = False
    cite: bool = False  # each line of text begins with its passage's id

    def __call__(self, rows: list[Row]) -> list[Outcome]:
        """On a GPU the networks read the rows together. Elsewhere a batch has one row."""
        scorers: list[Scorer | None] = [None] * len(rows)
        notes = []
        if len(rows) > 1 and not (self.compress or self.by_reference):
            try:
                scorers = self.model.load().read_ahead([row.content or "" for row in rows], self.options)
            except IlpsumError:
                pass  # the row that is at fault meets it again, and reports it
            except Exception as error:  # such as a GPU that has too little memory for the batch
                fault = f"reading {len(rows)} rows together failed ({first_line(error)}); they are read one by one"
                notes.append(f"{rows[0].where}: warning: {fault}")
        first, *others = map(self._outcome, rows, scorers)
        return [replace(first, messages=notes + first.messages), *others]

    def _outcome(self, row: Row, ahead: Scorer | None) -> Outcome:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", IlpsumWarning)
            try:
                views = self._summaries(row, ahead)
            except Exception as error:  # one document's fault must not end a long run
                if isinstance(error, IlpsumError) and not isinstance(error, InputError):
                    raise
                return self._failure(row, error)
        notes = [f"{row.where}: warning: {w.message}" for w in caught if issubclass(w.category, IlpsumWarning)]
        return Outcome(row_key(row), self._text(row, views), list(dict.fromkeys(notes)))

    def _summaries(self, row: Row, ahead: Scorer | None) -> list[Summary]:
        """The one that was asked for, and for a page the others on its slider."""
        summarizer = self.model.load()
        document = summarizer.read(row.checked_content(), self.options, ahead)
        options = reference_budget(row, self.options) if self.by_reference else self.options
        if self.compress:
            return [summarizer.compress_document(document, options)]
        views = [summarizer.summarize_document(document, options, ahead)]
        for other in self._other_budgets(views[0], options):
            with suppress(InputError):
                views.append(summarizer.summarize_document(document, other))
        return views

    def _other_budgets(self, summary: Summary, options: Options) -> list[Options]:
        if self.format != "html":
            return []
        if summary.budget is None:
            return [
                replace(options, sentences=count) for count in range(1, 6) if count != len(summary.text.split("\n"))
            ]
        sizes = sorted({max(round(factor * summary.budget), 1) for factor in _SLIDER} - {summary.budget})
        return [replace(options, **{"ratio": None, summary.unit: size}) for size in sizes]  # type: ignore[arg-type]

    def _text(self, row: Row, views: list[Summary]) -> str:
        summary = views[0]
        if self.format == "html":
            return printable(article_html(row.id, views))
        if self.format == "jsonl":
            source = {"source_text": summary.source_text} if row.extracted and not summary.passages else {}
            return _json_line(row, summary.to_dict() | source)
        if self.format == "terminal":
            return coloured(summary, self.colour) + "\n"
        return printable(_cited(row, summary) if self.cite else summary.text) + "\n"

    def _failure(self, row: Row, error: Exception) -> Outcome:
        message = (
            str(error)
            if isinstance(error, InputError)
            else f"a fault in ilpsum ({first_line(error)}); please report it with this text"
        )
        record: dict[str, Any] = {"error": message}
        if isinstance(error, BudgetError):
            record["minimum_budget"] = error.minimum_budget
        text = {"jsonl": _json_line(row, record), "html": printable(failure_html(row.id, message))}.get(self.format, "")
        return Outcome(row_key(row), text, [f"{row.where}: {message}"], failed=True)


def _cited(row: Row, summary: Summary) -> str:
    """A document without passages is its own one passage."""
    lines = summary.text.split("\n") if summary.text else []
    names = summary.line_passages or [row.id] * len(lines)
    return "\n".join(f"[{' '.join(str(name).split())}] {line}" for name, line in zip(names, lines, strict=True))


def _json_line(row: Row, record: dict[str, Any]) -> str:
    """A copied field whose name the result needs is written as `input_NAME`."""
    copied = {f"input_{name}" if name in record else name: value for name, value in row.fields.items()}
    line = json.dumps({**copied, "id": row.id, **record}, ensure_ascii=False, default=str)
    return escaped(line).replace("\u2028", r"\u2028").replace("\u2029", r"\u2029") + "\n"


def parse_for_cache(parser: str, task: tuple[str, list[str]]) -> tuple[str, list[str], list[Parse]]:
    """A text and its unparsed sentences, with their parses added."""
    text, sentences = task
    return text, sentences, run_parser(parser, sentences)
