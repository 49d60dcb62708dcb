"""The training loop that all three networks share, on one device or on several through accelerate."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from peft.helpers import disable_input_dtype_casting

from ilpsum.neural.items import Item
from ilpsum.neural.networks import in_encoder
from ilpsum.neural.part import Part
from ilpsum.neural.settings import Schedule
from ilpsum.support.progress import progress, report
from ilpsum.support.writing import replacing

_ITEMS_TO_SEE = 24_000  # by default, in at most `_MOST_EPOCHS` epochs
_MOST_EPOCHS = 3
_HEAD_RATE = 1e-3
_CHECKS = 8
_WARM_UP = 0.03  # of the steps
_POOL = 50  # batches, whose items are sorted by length together
_VALIDATION_BATCH = 8


@dataclass(frozen=True, slots=True)
class _Plan:
    """A `Schedule` with every default worked out for one part and its data."""

    batch: int
    steps: int
    check_every: int
    encoder_rate: float
    head_rate: float
    decay: bool

    @classmethod
    def of(cls, schedule: Schedule, part: Part, items: int, processes: int) -> "_Plan":
        batch = schedule.batch or (4 if part.name == "extractor" else 16)
        epochs = schedule.epochs or int(np.clip(round(_ITEMS_TO_SEE / items), 1, _MOST_EPOCHS))
        steps = schedule.steps or epochs * ceil(items / batch / processes)
        return cls(
            batch=batch,
            steps=steps,
            check_every=schedule.check_every or ceil(steps / _CHECKS),
            encoder_rate=schedule.rate or (6e-4 if part.architecture.lora_rank or part.architecture.frozen else 1e-4),
            head_rate=schedule.rate or _HEAD_RATE,
            decay=schedule.decay,
        )

    def rates(self, step: int) -> tuple[float, float]:
        """The encoder's and the heads' learning rates at a step, counted from 1."""
        rising = step / (_WARM_UP * self.steps + 1)
        falling = (self.steps + 1 - step) / self.steps
        share = min(rising, falling) if self.decay else 1
        return self.encoder_rate * share, self.head_rate * share


@dataclass(slots=True)
class _History:
    """What the checks have found, up to the last one."""

    step: int
    losses: list[float]
    best: dict[str, torch.Tensor]

    def add(self, step: int, loss: float, part: Part) -> None:
        self.step = step
        self.losses.append(loss)
        if loss == min(self.losses):
            self.best = part.learned()

    def checks_since_best(self) -> int:
        return len(self.losses) - 1 - int(np.argmin(self.losses))


def fit(
    part: Part,
    items: Sequence[Item],
    validation: Sequence[Item],
    schedule: Schedule,
    accelerator: Accelerator,
    checkpoint: Path,
) -> list[float]:
    """Leave the best weights in `part`. Return the validation losses: at the start, then at each check."""
    plan = _Plan.of(schedule, part, len(items), accelerator.num_processes)
    if accelerator.device.type == "cpu" and not part.architecture.frozen:
        part.network.encoder.set_attn_implementation("eager")  # the fused kernel's backward pass is the slower one
    network, optimizer = accelerator.prepare(part.network, _optimizer(part))
    trained = [weight for weight in part.network.parameters() if weight.requires_grad]
    if checkpoint.exists():
        history = _resume(checkpoint, part, optimizer)
    else:
        history = _History(step=0, losses=[mean_loss(part, validation)], best=part.learned())

    batches = _own_share(_batches(items, plan.batch, schedule.seed), accelerator, history.step)
    for step in progress(range(history.step + 1, plan.steps + 1), part.name, plan.steps, history.step):
        if history.checks_since_best() >= schedule.patience:
            break
        torch.manual_seed(schedule.seed + step)  # so that a resumed run drops out the same units
        for group, rate in zip(optimizer.param_groups, plan.rates(step), strict=True):
            group["lr"] = rate

        batch = next(batches)
        network.train(schedule.dropout)
        with disable_input_dtype_casting(part.network):
            loss = part.network.loss(batch, *network(batch))
        accelerator.backward(loss)
        accelerator.clip_grad_norm_(trained, 1.0)
        optimizer.step()
        optimizer.zero_grad()

        if step % plan.check_every == 0 or step == plan.steps:
            history.add(step, _agreed_loss(part, validation, accelerator), part)
            if accelerator.is_main_process:
                report(f"step {step} of {plan.steps}: validation loss {history.losses[-1]:.4f}")
                _save(checkpoint, part, optimizer, history)
    part.restore(history.best)
    return history.losses


def _optimizer(part: Part) -> Any:
    """Two groups of weights, each with a rate of its own: the encoder's, then the heads'."""
    encoder: list[torch.Tensor] = []
    heads: list[torch.Tensor] = []
    for name, weight in part.network.named_parameters():
        if weight.requires_grad:
            group = encoder if in_encoder(name) else heads
            group.append(weight)
    return torch.optim.AdamW([{"params": encoder}, {"params": heads}], weight_decay=0)


def _batches(items: Sequence[Item], size: int, seed: int) -> Iterator[list[Item]]:
    """Endless shuffled batches, each of items of similar length."""
    for epoch in count():
        generator = np.random.default_rng([seed, epoch])
        shuffled = [items[i] for i in generator.permutation(len(items))]
        for start in range(0, len(shuffled), _POOL * size):
            pool = _shortest_first(shuffled[start : start + _POOL * size])
            for first in generator.permutation(range(0, len(pool), size)):
                yield pool[first : first + size]


def _own_share(batches: Iterator[list[Item]], accelerator: Accelerator, steps_done: int) -> Iterator[list[Item]]:
    """The processes take batches in turn. These are this process's, after the steps that are done."""
    first = steps_done * accelerator.num_processes + accelerator.process_index
    return islice(batches, first, None, accelerator.num_processes)


def _shortest_first(items: Sequence[Item]) -> list[Item]:
    return sorted(items, key=lambda item: len(item.ids))


def mean_loss(part: Part, items: Sequence[Item]) -> float:
    ordered, total = _shortest_first(items), 0.0
    part.network.eval()
    with torch.no_grad():
        for start in range(0, len(ordered), _VALIDATION_BATCH):
            batch = ordered[start : start + _VALIDATION_BATCH]
            total += len(batch) * float(part.network.loss(batch, *part.network(batch)))
    return total / len(items)


def _agreed_loss(part: Part, validation: Sequence[Item], accelerator: Accelerator) -> float:
    """The mean over the processes, so that all of them keep the same weights and stop at the same step."""
    own = torch.tensor(mean_loss(part, validation), device=accelerator.device)
    return float(accelerator.reduce(own, "mean"))


def _save(checkpoint: Path, part: Part, optimizer: Any, history: _History) -> None:
    state = {
        "weights": part.learned(),
        "optimizer": optimizer.state_dict(),
        "step": history.step,
        "losses": history.losses,
        "best": history.best,
    }
    with replacing(checkpoint) as new:
        torch.save(state, new)


def _resume(checkpoint: Path, part: Part, optimizer: Any) -> _History:
    state = torch.load(checkpoint, map_location="cpu", weights_only=True)
    part.restore(state["weights"])
    optimizer.load_state_dict(state["optimizer"])
    return _History(state["step"], state["losses"], state["best"])
