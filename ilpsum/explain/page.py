"""The explanation as one self-contained HTML page. The template escapes every value."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from ilpsum.explain.marks import Mark, marks
from ilpsum.summary import Piece, Summary

_CONTEXT = 400  # characters of a long stretch that no piece holds, shown at each of its ends
_LONG_SOURCE = 60_000


@cache
def _macros() -> Any:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template("page.html").module


def page_frame() -> tuple[str, str]:
    """What comes before the first article and after the last."""
    return str(_macros().opening()), str(_macros().closing())


def article_html(name: Any, summaries: Sequence[Summary]) -> str:
    """One document. The first summary is the one that was asked for, and the others fill the slider."""
    ordered = sorted(summaries, key=lambda summary: (summary.budget or 0, summary.length))
    views = [(summary, _shown(summary), list(map(_facts, summary.pieces))) for summary in ordered]
    return str(_macros().article(name, views, next(i for i, view in enumerate(ordered) if view is summaries[0])))


def failure_html(name: Any, message: str) -> str:
    return str(_macros().failure(name, message))


def notebook_html(summary: Summary) -> str:
    """Without scripts or a style sheet, which notebooks strip. The reasons are tooltips."""
    return str(_macros().notebook(summary, _shown(summary), list(map(_facts, summary.pieces))))


def _shown(summary: Summary) -> list[Mark]:
    def shortened(mark: Mark) -> Mark:
        skipped = len(mark.text) - 2 * _CONTEXT
        if mark.state or skipped < _CONTEXT or len(summary.source_text) < _LONG_SOURCE:
            return mark
        return Mark(
            f"{mark.text[:_CONTEXT]}\n[… {skipped:,} characters that were not candidates …]\n{mark.text[-_CONTEXT:]}",
            "",
        )

    return list(map(shortened, marks(summary)))


def _facts(piece: Piece) -> list[tuple[str, str]]:
    facts = [("Kept" if piece.kept else "Left out", "sentence core" if piece.kind == "sentence" else piece.kind)]
    if piece.forced_by:
        facts.append(("Forced in", piece.forced_by))
    if piece.score is not None:
        facts.append(("Score", f"{piece.score:+.2f}"))
    if piece.plausibility is not None:
        facts += [("Plausible to delete", f"{piece.plausibility:.0%}"), ("Salient", f"{piece.salience:.0%}")]
    return facts + [(name, f"{value:+.2f}") for name, value in piece.features]
