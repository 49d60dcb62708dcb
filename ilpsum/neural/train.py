"""Train one of the three CUPS networks from rows."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import asdict, replace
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
from ilpsum.neural.frozen import Top
from ilpsum.neural.items import Item
from ilpsum.neural.labelling import JudgedRow, Labelled, Viewer, label_row
from ilpsum.neural.loop import fit
from ilpsum.neural.part import Part
from ilpsum.neural.settings import Architecture, Schedule
from ilpsum.neural.teacher import Teacher
from ilpsum.support.hashing import fingerprint
from ilpsum.support.progress import progress
from ilpsum.support.saving import check_replaceable
from ilpsum.support.workers import in_batches, ordered_map

Task = tuple[int, Row, Viewer]  # a row's number, the row, and how the network sees it

_LARGE = 5_000  # stories
_LARGE_IF_FROZEN = 1_000
_MOST_CHECKED = 400  # validation rows
_TO_STANDARDIZE = 500  # items, which set the mean and scale of the side features
_TAUGHT_TOGETHER = 256  # rows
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
    teacher: Path | None = None,
    device: str = "auto",
    parser: str = "spacy",
    jobs: int | None = None,
    sources: Sequence[str] = (),
) -> int:
    """Write the part into the model `output`, and return how many bad rows were left out.

    With `init`, training continues from that model's part, whose architecture it keeps.
    With `teacher`, the probabilities of that model's part are mixed into the training labels.
    """
    check_replaceable(output)
    start = _part_of(init, name, output)
    master = _part_of(teacher, name, output)
    origin, taught_by = (fingerprint(folder) if folder else None for folder in (start, master))
    validation = validation[:_MOST_CHECKED] if validation else validation
    waiting = InitProcessGroupKwargs(timeout=_LONGEST_WAIT)
    accelerator = Accelerator(cpu=pick_device(device).type == "cpu", kwargs_handlers=[waiting])
    torch.manual_seed(schedule.seed)
    with accelerator.main_process_first():  # it fills the caches that the others then read
        part = Part.load(start, name) if start else Part.build(name, architecture)
        corpus, held = prepare_corpora(rows, validation, parser, jobs, schedule.seed)
    part.architecture = replace(part.architecture, judges_faults=any(isinstance(row, JudgedRow) for row in rows))

    data = corpus.signature(), held.signature(), origin, taught_by
    settings = name, asdict(part.architecture), asdict(schedule), *data
    with _shared_workspace(accelerator, output, settings) as work:
        if accelerator.is_main_process:
            write_vocabularies(corpus, work)
        accelerator.wait_for_everyone()

        # A training row is described by a vocabulary that has not seen it, as a new document will be.
        viewer = partial(Viewer, name, part.architecture)
        training_tasks = [(i, row, viewer(work / f"vocabulary-{fold_of(i)}")) for i, row in enumerate(corpus.rows)]
        validation_tasks = [(i, row, viewer(work / "vocabulary")) for i, row in enumerate(held.rows)]
        tutor = Teacher(master, name, accelerator.device) if master else None
        is_costly = part.architecture.frozen or (tutor and tutor.part.architecture.frozen)
        is_large = len(corpus.rows) >= (_LARGE_IF_FROZEN if is_costly else _LARGE)
        label = partial(label_row, parser, is_large and not schedule.every_window)
        items = _labelled_items(label, training_tasks, jobs, tutor)
        checks = _labelled_items(label, validation_tasks, jobs, None)

        part.network.to(accelerator.device)
        if name == "extractor" and part.architecture.side_features:
            part.vocabulary = Vocabulary.load(work / "vocabulary")
        with _keeping_states(part, work):
            if start is None:
                part.network.standardize(items[:_TO_STANDARDIZE])
            losses = fit(part, items, checks, schedule, accelerator, work / "checkpoint.pt")
        accelerator.wait_for_everyone()

        if accelerator.is_main_process:
            provenance = {
                "data": list(sources),
                "rows": len(corpus.rows),
                "init": origin,
                "teacher": taught_by,
                **asdict(schedule),
                "validation_losses": [round(loss, 4) for loss in losses],
            }
            with saving_part(output, name, init) as folder:
                part.save(folder, provenance)
    return corpus.skipped + held.skipped


def _part_of(model: Path | None, name: str, output: Path) -> Path | None:
    """The folder of a given model's part."""
    locate_parts(output, model)  # refuses a model of another kind now, and not after hours of training
    if model is None:
        return None
    places, _ = locate_parts(model)
    return places[name]


def _shared_workspace(
    accelerator: Accelerator, output: Path, settings: Sequence[object]
) -> AbstractContextManager[Path]:
    """The main process makes the working folder and removes it. The others only learn where it is."""
    if accelerator.is_main_process:
        return workspace(output, *settings)
    return nullcontext(workspace_path(output, *settings))


@contextmanager
def _keeping_states(part: Part, work: Path) -> Iterator[None]:
    """A CPU computes a frozen encoder's states once and keeps them on disk. A GPU is faster than the disk."""
    encoder = part.network.encoder
    if not isinstance(encoder, Top) or part.network.device.type != "cpu":
        yield
        return
    encoder.states.folder = work / "states"
    try:
        yield
    finally:
        encoder.states.folder = None


def _labelled_items(
    label: Callable[[Viewer | None, Task], Labelled], tasks: list[Task], jobs: int | None, teacher: Teacher | None
) -> list[Item]:
    items = []
    results = ordered_map(partial(label, teacher.viewer if teacher else None), tasks, jobs)
    for rows in in_batches(progress(results, "labelling", len(tasks)), _TAUGHT_TOGETHER):
        if teacher:
            teacher.soften(rows)
        items += [item for row in rows for item in row.items]
    if not items:
        raise InputError("these rows hold nothing to learn from; give longer sentences that overlap their summaries")
    return items
