"""A CUPS model's folder: thresholds, and a subfolder for each network and for the combiner."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ilpsum.neural.settings import PARTS
from ilpsum.selection.threshold import Thresholds
from ilpsum.support.folders import METADATA, SHIPPED, reading_model, write_metadata
from ilpsum.support.progress import report
from ilpsum.support.saving import saving_model

SHIPPED_CUPS = SHIPPED / "cups"


def read_thresholds(folder: Path) -> Thresholds:
    with reading_model(folder, "thresholds") as stored:
        return Thresholds(**stored["values"])


def write_thresholds(folder: Path, thresholds: Thresholds, training: dict[str, Any]) -> None:
    write_metadata(folder, "thresholds", values=asdict(thresholds), training=training)


def locate_parts(output: Path, init: Path | None = None) -> tuple[dict[str, Path], dict[str, str]]:
    """Where each part comes from: the folder itself, else `init`, else the shipped model.

    Also returns, for each part that is borrowed from elsewhere, the name of its source.
    """
    copies = _borrowed_by(output)
    if init:
        with reading_model(init, "cups"):
            pass  # opening it is the check

    places, borrowed = {}, {}
    for part in PARTS:
        if init is None:
            sources = [output, SHIPPED_CUPS]
        elif part in copies:  # `init` replaces what the folder only borrowed
            sources = [init, SHIPPED_CUPS]
        else:
            sources = [output, init, SHIPPED_CUPS]
        source = next((folder for folder in sources if (folder / part).is_dir()), None)
        if source is None:
            continue
        places[part] = source / part
        if source != output:
            borrowed[part] = "the shipped model" if source == SHIPPED_CUPS else source.name
    return places, borrowed


def _borrowed_by(folder: Path) -> dict[str, str]:
    """The parts that were copied into a model earlier, with their sources. A new folder has none."""
    if not (folder / METADATA).exists():
        return {}
    with reading_model(folder, "cups") as stored:
        return dict(stored["borrowed"])


def describe(borrowed: dict[str, str]) -> str:
    """Such as "salience, combiner taken from the shipped model"."""
    parts_by_source: dict[str, list[str]] = {}
    for part, source in borrowed.items():
        parts_by_source.setdefault(source, []).append(part)
    return "; ".join(f"{', '.join(parts)} taken from {source}" for source, parts in parts_by_source.items())


@contextmanager
def saving_part(output: Path, part: str, init: Path | None) -> Iterator[Path]:
    """Yield the folder for one part. The others are copied in, so that the model stands alone."""
    places, newly_borrowed = locate_parts(output, init)
    borrowed = _borrowed_by(output) | newly_borrowed
    borrowed.pop(part, None)
    with saving_model(output) as new:
        write_metadata(new, "cups", borrowed=borrowed)
        yield new / part
        for other, place in places.items():
            if other != part:
                shutil.copytree(place, new / other)
    if borrowed:
        report(f"{output}: {describe(borrowed)}")
