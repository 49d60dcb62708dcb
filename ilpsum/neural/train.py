"""Train one of the three CUPS networks from rows."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict
from functools import partial
from pathlib import Path

import torch
from accelerate import Accelerator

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

_LARGE = 5_000  # stories
_MOST_CHECKED = 400  # validation rows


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
    start = locate_parts(init)[0][name] if init and locate_parts(output, init) else None
    accelerator = Accelerator(cpu=pick_device(device).type == "cpu")
    torch.manual_seed(schedule.seed)
    with accelerator.main_process_first():
        part = Part.load(start, name) if start else Part.build(name, architecture)
        corpus, held = prepare_corpora(rows, validation and validation[:_MOST_CHECKED], parser, jobs, schedule.seed)
    origin = fingerprint(start) if start else None
    settings = name, asdict(part.architecture), asdict(schedule), corpus.signature(), held.signature(), origin
    main = accelerator.is_main_process
    with workspace(output, *settings) if main else nullcontext(workspace_path(output, *settings)) as work:
        if main:
            write_vocabularies(corpus, work)
        accelerator.wait_for_everyone()
        label = partial(label_row, name, part.architecture, parser, len(corpus.rows) >= _LARGE)
        items = _collect(
            label, [(i, row, work / f"vocabulary-{fold_of(i)}") for i, row in enumerate(corpus.rows)], jobs
        )
        checks = _collect(label, [(i, row, work / "vocabulary") for i, row in enumerate(held.rows)], jobs)
        if isinstance(part.network, Extractor) and part.architecture.side_features:
            part.vocabulary = Vocabulary.load(work / "vocabulary")
            if start is None:
                part.network.standardize(items[:500])
        losses = fit(part, items, checks, schedule, accelerator, work / "checkpoint.pt")
        accelerator.wait_for_everyone()
        if main:
            record = {"data": list(sources), "rows": len(corpus.rows), "init": origin, **asdict(schedule)}
            with saving_part(output, name, init) as folder:
                part.save(folder, record | {"validation_losses": [round(loss, 4) for loss in losses]})
    return corpus.skipped + held.skipped


def _collect(label: "partial[list[Item]]", tasks: list[tuple[int, Row, Path]], jobs: int | None) -> list[Item]:
    items = [item for found in progress(ordered_map(label, tasks, jobs), "labelling", len(tasks)) for item in found]
    if not items:
        raise InputError("these rows hold nothing to learn from; give longer sentences that overlap their summaries")
    return items
