"""What a printed table holds, whatever its markup: cells, captions and notes."""

from collections.abc import Callable
from dataclasses import dataclass

from ilpsum.evaluation.results import Estimate, Result, Table
from ilpsum.evaluation.significance import CONFIDENCE
from ilpsum.evaluation.tally import Reading, Share

_ALPHA = 0.05
_ROUGE_HEADERS = ["R-1", "R-2", "R-L"]
_OTHER_HEADERS = ["Words", "Cut %", "Unclear %", "Malformed %", "Docs/s"]
_PAIRWISE = {"wins": "Beats", "ties": "Ties with", "losses": "Loses to", "wins_without_ties": "Ties aside, beats"}


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    interval: str = ""
    differs: bool = False  # from the baseline
    best: bool = False


@dataclass(frozen=True, slots=True)
class Grid:
    headers: list[str]
    rows: list[list[Cell]]
    caption: str

    def shown(self, escape: Callable[[str], str], show: Callable[[Cell], str]) -> list[list[str]]:
        return [list(map(escape, self.headers)), *(list(map(show, row)) for row in self.rows)]


def grids(table: Table) -> list[Grid]:
    readings = [(result.system, result.reading) for result in table.results if result.reading]
    return [_scores(table), _readings(readings, table.baseline)] if readings else [_scores(table)]


def cautions(table: Table) -> list[str]:
    """What makes a row unlike the others."""
    notes = []
    for result in table.results:
        if result.over_budget:
            notes.append(
                f"{result.system} is over the budget in {result.over_budget} of {table.documents} summaries, "
                "which raises its recall; --truncate cuts them"
            )
        if result.reading and result.reading.changed:
            notes.append(
                f"{result.system} has changed {result.reading.changed} summaries since the sheet was written; "
                "its ratings are of the earlier ones"
            )
    return notes


def _scores(table: Table) -> Grid:
    contenders = [result for result in table.results if not (result.oracle or result.over_budget)]
    rows = []
    for result in table.results:
        scores = []
        for metric, estimate in result.rouge.items():
            best = max((round(other.rouge[metric].mean, 2) for other in contenders), default=None)
            scores.append(_score(estimate, result in contenders and round(estimate.mean, 2) == best))
        rows.append([Cell(result.system), *scores, *_other_cells(result)])
    headers = ["System", *(_ROUGE_HEADERS if table.measure else []), *_OTHER_HEADERS]
    return Grid(headers, rows, _caption(table))


def _score(estimate: Estimate, best: bool) -> Cell:
    differs = estimate.p_value is not None and estimate.p_value < _ALPHA
    return Cell(f"{estimate.mean:.2f}", f"[{estimate.low:.1f}, {estimate.high:.1f}]", differs, best)


def _other_cells(result: Result) -> list[Cell]:
    shares = [result.compression_rate, result.unclear_pronouns, result.malformed_sentences]
    speed = result.documents_per_second
    return [
        Cell(f"{result.words:.1f}{'!' if result.over_budget else ''}"),
        *(Cell("-" if share is None else f"{share:.1f}") for share in shares),
        Cell("-" if speed is None else f"{speed:.{int(speed < 10)}f}"),
    ]


def _caption(table: Table) -> str:
    sentences = [f"{table.documents} documents, without references"]
    if table.measure:
        measure = {"f1": "F1"}.get(table.measure, table.measure)
        sentences = [
            f"ROUGE {measure} on {table.documents} documents, with {CONFIDENCE:.0%} bootstrap intervals",
            f"A star marks a difference from {table.baseline} (paired permutation test, corrected p < {_ALPHA})",
        ]
    for result in table.results:
        if result.truncated:
            sentences.append(f"{result.system} is cut to the budget")
        if result.failed:
            sentences.append(f"{result.system} wrote no summary for {result.failed} documents")
    return " ".join(f"{sentence}." for sentence in [*sentences, *cautions(table)])


def _readings(readings: list[tuple[str, Reading]], baseline: str) -> Grid:
    """A column for each system, since there are more measures than systems."""
    columns = [_shares(reading, baseline) for _, reading in readings]
    measures = dict.fromkeys(name for column in columns for name, share in column.items() if share.total)
    rows = [[Cell(name), *(_share(column.get(name)) for column in columns)] for name in measures]
    caption = (
        f"A blind reading: counts, and percentages with {CONFIDENCE:.0%} Wilson intervals. "
        "A summary is fit when it has none of the faults, and preferred when it alone is ranked first."
    )
    return Grid(["Reading", *(system for system, _ in readings)], rows, caption)


def _shares(reading: Reading, baseline: str) -> dict[str, Share]:
    pairwise = {f"{_PAIRWISE[name]} {baseline}": share for name, share in (reading.against_baseline or {}).items()}
    return {
        "Fit": reading.fit,
        **{name.capitalize(): share for name, share in reading.faults.items()},
        "Preferred": reading.preferred,
        "Tied for first": reading.tied,
        **pairwise,
    }


def _share(share: Share | None) -> Cell:
    if share is None or not share.total:
        return Cell("-")
    return Cell(f"{share.count}/{share.total} = {share.percent:.0f}%", f"[{share.low:.0f}, {share.high:.0f}]")
