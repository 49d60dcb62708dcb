"""The explanation as one self-contained HTML page. The template escapes every value.

The source is written once, however many summaries the slider has. Each of its stretches names a card for each summary.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from ilpsum.explain.marks import Mark, Phrase, marks, words_of
from ilpsum.selection.reasons.wording import counted
from ilpsum.summary import Piece, Summary

_VERDICTS = {"kept": "Kept", "held": "Kept", "cut": "Cut", "rewritten": "Replaced by", "unchosen": "Not used"}
_NOTEBOOK_CONTEXT = 400  # characters that a notebook shows of each end of a long stretch without reasons


@dataclass(frozen=True, slots=True)
class Card:
    """What the panel says of a phrase. Sentences that share a reason and have no score share a card."""

    state: str
    verdict: str
    reason: str
    quotation: str = ""
    sentence: int | None = None
    scored: tuple[Piece, ...] = ()


@dataclass(frozen=True, slots=True)
class Stretch:
    text: str
    cards: list[int | None]  # its card's number under each summary
    is_heading: bool = False
    passage: str | None = None  # the id of the passage that begins here


@dataclass(frozen=True, slots=True)
class View:
    """One stop of the slider."""

    summary: Summary
    size: str
    lines: list[tuple[str, int]]  # each with its sentence's number


@cache
def _macros() -> Any:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["words"] = words_of
    return environment.get_template("page.html").module


def page_frame() -> tuple[str, str]:
    """What comes before the first article and after the last."""
    return str(_macros().opening()), str(_macros().closing())


def article_html(name: Any, summaries: Sequence[Summary]) -> str:
    """One document. The first summary is the one that was asked for, and those that differ from it fill the slider."""
    distinct: dict[str, Summary] = {}
    for summary in summaries:
        distinct.setdefault(summary.text, summary)
    ordered = sorted(distinct.values(), key=lambda summary: summary.length)
    current = next(i for i, summary in enumerate(ordered) if summary is summaries[0])
    stretches, cards = _source(ordered)
    return str(_macros().article(name, list(map(_view, ordered)), current, stretches, cards))


def failure_html(name: Any, message: str) -> str:
    return str(_macros().failure(name, message))


def notebook_html(summary: Summary) -> str:
    """Without scripts or a style sheet, which notebooks strip. The reasons are tooltips."""
    shown = [(mark.text if mark.phrases[0] else _shortened(mark.text), mark.phrases[0]) for mark in marks(summary)]
    return str(_macros().notebook(_view(summary), shown))


def _shortened(text: str) -> str:
    if len(text) < 50 * _NOTEBOOK_CONTEXT:
        return text
    skipped = len(text) - 2 * _NOTEBOOK_CONTEXT
    return f"{text[:_NOTEBOOK_CONTEXT]}\n[… {skipped:,} characters that were not used …]\n{text[-_NOTEBOOK_CONTEXT:]}"


def _view(summary: Summary) -> View:
    limit = f" (limit {summary.budget:,})" if summary.budget else ""
    sentences = sorted({piece.sentence for piece in summary.pieces if piece.kept})
    lines = list(zip(summary.text.split("\n"), sentences, strict=False))
    return View(summary, counted(summary.length, summary.unit) + limit, lines)


def _source(summaries: list[Summary]) -> tuple[list[Stretch], list[Card]]:
    numbers: dict[Card, int] = {}
    passages = {start: str(name) for name, start in summaries[0].passages}
    divided = marks(*summaries)
    stretches = []
    for i, mark in enumerate(divided):
        cards = [numbers.setdefault(_card(phrase), len(numbers)) if phrase else None for phrase in mark.phrases]
        beside_heading = any(map(_is_heading, divided[max(i - 1, 0) : i + 2]))
        stretches.append(Stretch(_laid_out(mark, beside_heading), cards, _is_heading(mark), passages.get(mark.start)))
    return stretches, list(numbers)


def _is_heading(mark: Mark) -> bool:
    return any(phrase and phrase.piece.kind == "heading" for phrase in mark.phrases)


def _laid_out(mark: Mark, beside_heading: bool) -> str:
    """A sentence flows with the page's width, and a heading needs neither blank lines nor marks such as "#"."""
    if any(mark.phrases):
        return re.sub(r"\s+", " ", mark.text)
    return mark.text.strip("#=\r\n ") if beside_heading else re.sub(r"\n\s*\n", "\n\n", mark.text)


def _card(phrase: Phrase) -> Card:
    piece = phrase.piece
    verdict = "Speaker" if piece.kind == "speaker" else _VERDICTS[phrase.state]
    scored = tuple(own for own in phrase.pieces if own.score is not None or own.plausibility is not None)
    if phrase.state == "unchosen" and not scored:
        return Card(phrase.state, verdict, piece.reason or "")
    quotation = "" if phrase.state == "unchosen" else words_of(piece)
    bare = tuple(replace(own, passage=None) for own in scored)  # an id may be a list, which cannot be hashed
    return Card(phrase.state, verdict, piece.reason or "", quotation, piece.sentence, bare)
