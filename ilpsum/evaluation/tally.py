"""From a reader's labels to each system's counts, with intervals."""

from collections.abc import Sequence
from dataclasses import dataclass

from scipy import stats

from ilpsum.errors import warn
from ilpsum.evaluation.ratings import Label, Ratings
from ilpsum.evaluation.sheet import FAULTS
from ilpsum.evaluation.significance import CONFIDENCE

Ranks = dict[str, int]  # of one document's summaries, by system


@dataclass(frozen=True, slots=True)
class Share:
    """`count` of `total`, as a percentage with its Wilson interval. Those are None where the total is 0."""

    count: int
    total: int
    percent: float | None = None
    low: float | None = None
    high: float | None = None

    @classmethod
    def of(cls, outcomes: Sequence[bool]) -> "Share":
        count, total = sum(outcomes), len(outcomes)
        if not total:
            return cls(0, 0)
        low, high = stats.binomtest(count, total).proportion_ci(CONFIDENCE, method="wilson")
        return cls(count, total, 100 * count / total, 100 * float(low), 100 * float(high))


@dataclass(frozen=True, slots=True)
class Reading:
    fit: Share
    faults: dict[str, Share]
    preferred: Share  # ranked first, alone
    tied: Share  # ranked first, with others
    against_baseline: dict[str, Share] | None  # wins, ties, losses, and wins_without_ties
    changed: int  # summaries that the system no longer writes as they were read


def rankings(ratings: Ratings) -> list[Ranks]:
    by_document: dict[str, Ranks] = {}
    for label in ratings.labels:
        if label.rank is not None:
            by_document.setdefault(str(label.id), {})[label.system] = label.rank
    whole = [ranks for ranks in by_document.values() if len(ranks) == len(ratings.systems)]
    if partial := len(by_document) - len(whole):
        warn(f"{partial} documents in {ratings.path} have ranks for only some summaries, and count for no preference")
    return whole


def tally(system: str, baseline: str, labels: Sequence[Label], ranked: Sequence[Ranks], changed: int) -> Reading:
    judged = [label.faults for label in labels if label.system == system and label.faults is not None]
    firsts = [[name for name, rank in ranks.items() if rank == min(ranks.values())] for ranks in ranked]
    return Reading(
        fit=Share.of([not faults for faults in judged]),
        faults={name: Share.of([name in faults for faults in judged]) for name in FAULTS},
        preferred=Share.of([first == [system] for first in firsts]),
        tied=Share.of([system in first and len(first) > 1 for first in firsts]),
        against_baseline=None if system == baseline else _against(system, baseline, ranked),
        changed=changed,
    )


def _against(system: str, baseline: str, ranked: Sequence[Ranks]) -> dict[str, Share]:
    leads = [ranks[baseline] - ranks[system] for ranks in ranked if baseline in ranks]
    return {
        "wins": Share.of([lead > 0 for lead in leads]),
        "ties": Share.of([lead == 0 for lead in leads]),
        "losses": Share.of([lead < 0 for lead in leads]),
        "wins_without_ties": Share.of([lead > 0 for lead in leads if lead]),
    }
