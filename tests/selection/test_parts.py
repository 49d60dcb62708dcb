"""A budget of over 1,500 words is solved in parts."""

import ilpsum
from tests.helpers import ROWS

STORIES = "\n\n".join(row["document"] for row in ROWS)
ENDING = "The lighthouse keeper retired to Oslo."
TEXT = "\n\n".join(
    [
        *(STORIES.replace(".\n", f" in {town}.\n").replace(". ", f" in {town}. ") for town in ("Ayr", "Bude", "Cork")),
        ENDING,
    ]
)
WORDS = 1_550


def test_a_long_summary_fills_its_budget_from_every_part_in_order():
    summary = ilpsum.summarize(TEXT, words=WORDS)
    assert 0.9 * WORDS <= len(summary.text.split()) <= WORDS and not summary.optimal
    starts = [span.start for span in summary.spans if span.kind == "copied"]
    assert starts == sorted(starts) and {3 * start // len(TEXT) for start in starts} == {0, 1, 2}


def test_demands_hold_across_the_parts():
    summary = ilpsum.summarize(TEXT, chars=6 * WORDS, keep=["retired to Oslo"], drop=["ferry"])
    assert len(summary.text) <= 6 * WORDS and not summary.optimal
    assert "retired to Oslo" in summary.text and "ferry" in TEXT and "ferry" not in summary.text
