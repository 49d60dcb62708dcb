"""Run the tests' generated documents, budgets and options by the hundred thousand."""

import argparse
import sys
import warnings
from collections import Counter
from functools import cache
from pathlib import Path

import ilpsum
from ilpsum.support.progress import progress
from ilpsum.support.workers import ordered_map

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.generated import case, check  # noqa: E402

BATCH = 250
load = cache(ilpsum.load)


def run(first: int) -> Counter:
    warnings.simplefilter("ignore", ilpsum.IlpsumWarning)
    outcomes = Counter()
    for seed in range(first, first + BATCH):
        try:
            outcomes[check(load(), *case(seed))] += 1
        except Exception as error:
            outcomes["FAILED"] += 1
            print(f"seed {seed}: {error!r}", flush=True)
    return outcomes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=100_000)
    parser.add_argument("--first", type=int, default=0, help="the seed to start from")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    batches = range(given.first, given.cases, BATCH)
    total = sum(progress(ordered_map(run, batches, given.jobs), "batches", len(batches)), Counter())
    print(dict(total))
    sys.exit(total["FAILED"] > 0)
