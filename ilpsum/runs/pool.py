"""Where a command's work runs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ilpsum.errors import UsageError, needing
from ilpsum.runs.models import ModelRef
from ilpsum.support.workers import Item, Result, ordered_map


@dataclass(frozen=True, slots=True)
class Pool:
    jobs: int | None = None
    cluster: str | None = None
    most: int | None = None  # local processes, unless `jobs` is given
    lean: bool = False  # they skip their libraries' optional imports

    def __post_init__(self) -> None:
        if self.jobs and self.cluster:
            raise UsageError("--jobs counts local processes and --cluster uses the cluster's workers; give one")

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item], models: Sequence[ModelRef] = ()
    ) -> Iterator[Result]:
        if self.cluster:
            with needing("cluster", "--cluster"):
                from ilpsum.runs.cluster import cluster_map
            return cluster_map(function, items, self.cluster, models)
        return ordered_map(function, items, self.jobs, self.most, lean=self.lean)
