"""Train one of the three CUPS networks from rows."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from datetime import timedelta
from functools import partial
from pathlib import Path

import torch
from accelerate import Accelerator, InitProcessGroupKwargs

from ilpsum.errors import InputError
from ilpsum.features.vocabulary import Vocabulary
from ilpsum.inputs.row import Row
from ilpsum.learn.corpus import fold_of, prepare_corpora, write_vocabularies
from ilpsum.learn.workspace import workspace, workspace_path
from ilpsum.neural.devices import pick_device
from ilpsum.neural.folder import locate_parts, saving_part
from ilpsum.neural.items import Item
from ilpsum.neural.labelling import label_row
from ilpsum.neural.loop import fit
from ilpsum.neural.networks import Extractor
from ilpsum.neural.part import Part
from ilpsum.neural.settings import Architecture, Schedule
from ilpsum.support.hashing import fingerprint
from ilpsum.support.progress import progress
from ilpsum.support.saving import check_replaceable
from ilpsum.support.workers import ordered_map

Task = tuple[int, Row, Path]  # a row's number, the row, and the vocabulary that describes it

_LARGE = 5_000  # stories
_MOST_CHECKED = 400  # validation rows
_TO_STANDARDIZE = 500  # items, which set the mean and scale of the side features
_LONGEST_WAIT = timedelta(days=1)  # the other processes wait while one parses the corpus; NCCL would allow 10 minutes


def train_network(
    name: str,
    rows: list[Row],
    output: Path,
    architecture: Architecture,
    schedule: Schedule,
    *,
    validation: list[Row] | None = None,
    init: Path | None = None,
    device: str = "auto",
    parser: str = "spacy",
    jobs: int | None = None,
    sources: Sequence[str] = (),
) -> int:
    """Write the part into the model `output`, and return how many bad rows were left out.

    With `init`, training continues from that model's part, whose architecture it keeps.
    """
    check_replaceable(output)
    start = _starting_part(name, output, init)
    origin = fingerprint(start) if start else None
    validation = validation[:_MOST_CHECKED] if validation else validation
    waiting = InitProcessGroupKwargs(timeout=_LONGEST_WAIT)
    accelerator = Accelerator(cpu=pick_device(device).type == "cpu", kwargs_handlers=[waiting])
    torch.manual_seed(schedule.seed)
    with accelerator.main_process_first():  # it fills the caches that the others then read
        part = Part.load(start, name) if start else Part.build(name, architecture)
        corpus, held = prepare_corpora(rows, validation, parser, jobs, schedule.seed)

    settings = name, asdict(part.architecture), asdict(schedule), corpus.signature(), held.signature(), origin
    with _shared_workspace(accelerator, output, settings) as work:
        if accelerator.is_main_process:
            write_vocabularies(corpus, work)
        accelerator.wait_for_everyone()

        # A training row is described by a vocabulary that has not seen it, as a new document will be.
        training_tasks = [(i, row, work / f"vocabulary-{fold_of(i)}") for i, row in enumerate(corpus.rows)]
        validation_tasks = [(i, row, work / "vocabulary") for i, row in enumerate(held.rows)]
        label = partial(label_row, name, part.architecture, parser, len(corpus.rows) >= _LARGE)
        items = _labelled_items(label, training_tasks, jobs)
        checks = _labelled_items(label, validation_tasks, jobs)

        if isinstance(part.network, Extractor) and part.architecture.side_features:
            part.vocabulary = Vocabulary.load(work / "vocabulary")
            if start is None:
                part.network.standardize(items[:_TO_STANDARDIZE])
        losses = fit(part, items, checks, schedule, accelerator, work / "checkpoint.pt")
        accelerator.wait_for_everyone()

        if accelerator.is_main_process:
            provenance = {
                "data": list(sources),
                "rows": len(corpus.rows),
                "init": origin,
                **asdict(schedule),
                "validation_losses": [round(loss, 4) for loss in losses],
            }
            with saving_part(output, name, init) as folder:
                part.save(folder, provenance)
    return corpus.skipped + held.skipped


def _starting_part(name: str, output: Path, init: Path | None) -> Path | None:
    """The folder of the part that training continues from, if any."""
    locate_parts(output, init)  # refuses a model of another kind now, and not after hours of training
    if init is None:
        return None
    places, _ = locate_parts(init)
    return places[name]


def _shared_workspace(
    accelerator: Accelerator, output: Path, settings: Sequence[object]
) -> AbstractContextManager[Path]:
    """The main process makes the working folder and removes it. The others only learn where it is."""
    if accelerator.is_main_process:
        return workspace(output, *settings)
    return nullcontext(workspace_path(output, *settings))


def _labelled_items(label: Callable[[Task], list[Item]], tasks: list[Task], jobs: int | None) -> list[Item]:
    items = []
    for row_items in progress(ordered_map(label, tasks, jobs), "labelling", len(tasks)):
        items += row_items
    if not items:
        raise InputError("these rows hold nothing to learn from; give longer sentences that overlap their summaries")
    return items
