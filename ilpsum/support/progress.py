"""What a waiting user sees on standard error."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

from ilpsum.support.terminal import escaped

Item = TypeVar("Item")


def report(message: str) -> None:
    print(escaped(message), file=sys.stderr, flush=True)


def progress(items: Iterable[Item], label: str, total: int | None = None, initial: int = 0) -> Iterable[Item]:
    """A bar with an estimate, shown only on a terminal."""
    bar: Iterable[Item] = tqdm(items, label, total, leave=False, disable=None, initial=initial, delay=1)
    return bar
