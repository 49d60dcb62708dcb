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
    """Where each part comes from: the folder itself, else `init`, else the shipped model. And which are borrowed."""
    copies: list[str] = []
    if (output / METADATA).exists():
        with reading_model(output, "cups") as stored:
            copies = list(stored["borrowed"]) if init else []
    if init:
        with reading_model(init, "cups"):
            pass
    places, borrowed = {}, {}
    for part in PARTS:
        for folder in [output] * (part not in copies) + [init] * bool(init) + [SHIPPED_CUPS]:
            if folder and (folder / part).is_dir():
                places[part] = folder / part
                if folder != output:
                    borrowed[part] = "the shipped model" if folder == SHIPPED_CUPS else folder.name
                break
    return places, borrowed


def describe(borrowed: dict[str, str]) -> str:
    return "; ".join(
        f"{', '.join(p for p in borrowed if borrowed[p] == source)} taken from {source}"
        for source in dict.fromkeys(borrowed.values())
    )


@contextmanager
def saving_part(output: Path, part: str, init: Path | None) -> Iterator[Path]:
    """Yield the folder for one part. The others are copied in, so that the model stands alone."""
    places, borrowed = locate_parts(output, init)
    if (output / METADATA).exists():
        with reading_model(output) as stored:
            borrowed = stored["borrowed"] | borrowed
    borrowed.pop(part, None)
    with saving_model(output) as new:
        write_metadata(new, "cups", borrowed=borrowed)
        yield new / part
        for other, place in places.items():
            if other != part:
                shutil.copytree(place, new / other)
    if borrowed:
        report(f"{output}: {describe(borrowed)}")
