"""Write outcomes to a stream."""

from collections.abc import Iterable
from typing import IO

from ilpsum.explain.page import page_frame
from ilpsum.runs.tasks import Outcome


def write_outcomes(outcomes: Iterable[Outcome], stream: IO[str], format: str) -> tuple[int, int]:
    """Return how many rows there were, and how many failed. In text, a blank line separates summaries."""
    opening, closing = page_frame() if format == "html" else ("", "")
    between = "\n" if format in ("text", "terminal") else ""
    stream.write(opening)
    rows = failed = 0
    for outcome in outcomes:
        stream.write(between * (rows > failed and not outcome.failed) + outcome.text)
        stream.flush()
        rows, failed = rows + 1, failed + outcome.failed
    stream.write(closing)
    return rows, failed
