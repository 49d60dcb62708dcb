"""The training loop that all three networks share, on one device or on several through accelerate."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import ceil
from pathlib import Path

import numpy as np
import torch
from accelerate import Accelerator
from peft.helpers import disable_input_dtype_casting

from ilpsum.neural.devices import mixed_precision
from ilpsum.neural.items import Item
from ilpsum.neural.part import Part
from ilpsum.neural.settings import Schedule
from ilpsum.support.progress import progress, report
from ilpsum.support.writing import replacing

_ITEMS_TO_SEE = 24_000  # by default, in at most `_MOST_EPOCHS` epochs
_MOST_EPOCHS = 3
_HEAD_RATE = 1e-3
_CHECKS = 8


def _batches(items: Sequence[Item], size: int, seed: int) -> Iterator[list[Item]]:
    """Endless shuffled batches, each of items of similar length."""
    for epoch in count():
        generator = np.random.default_rng([seed, epoch])
        order = generator.permutation(len(items)).tolist()
        for start in range(0, len(order), 50 * size):
            pool = sorted(order[start : start + 50 * size], key=lambda i: len(items[i].ids))
            for first in generator.permutation(range(0, len(pool), size)):
                yield [items[i] for i in pool[first : first + size]]


def mean_loss(part: Part, items: Sequence[Item]) -> float:
    ordered, total = sorted(items, key=lambda item: len(item.ids)), 0.0
    part.network.eval()
    with torch.no_grad(), mixed_precision(part.network.encoder.device):
        for start in range(0, len(ordered), 8):
            batch = ordered[start : start + 8]
            total += len(batch) * float(part.network.loss(batch, *part.network(batch)))
    return total / len(items)


def fit(
    part: Part,
    items: Sequence[Item],
    validation: Sequence[Item],
    schedule: Schedule,
    accelerator: Accelerator,
    checkpoint: Path,
) -> list[float]:
    """Leave the best weights in `part`. Return the validation losses: at the start, then at each check."""
    size = schedule.batch or (4 if part.name == "extractor" else 16)
    epochs = schedule.epochs or int(np.clip(round(_ITEMS_TO_SEE / len(items)), 1, _MOST_EPOCHS))
    steps = schedule.steps or epochs * ceil(len(items) / size / accelerator.num_processes)
    every = schedule.check_every or ceil(steps / _CHECKS)
    rate = schedule.rate or (6e-4 if part.architecture.lora_rank else 1e-4)
    trained = [(name, p) for name, p in part.network.named_parameters() if p.requires_grad]
    rates = rate, schedule.rate or _HEAD_RATE
    groups = [
        {"params": [p for name, p in trained if name.startswith("encoder.")]},
        {"params": [p for name, p in trained if not name.startswith("encoder.")]},
    ]
    if accelerator.device.type == "cpu":  # the fused kernel's backward pass is the slower one there
        part.network.encoder.set_attn_implementation("eager")
    network, optimizer = accelerator.prepare(part.network, torch.optim.AdamW(groups, weight_decay=0))
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        part.network.load_state_dict(state["weights"], strict=False)
        optimizer.load_state_dict(state["optimizer"])
        done, losses, best = state["step"], state["losses"], state["best"]
    else:
        done, losses, best = 0, [mean_loss(part, validation)], part.learned()
    shards = accelerator.num_processes
    batches = islice(_batches(items, size, schedule.seed), done * shards + accelerator.process_index, None, shards)
    for step, batch in zip(progress(range(done + 1, steps + 1), part.name, steps, done), batches, strict=False):
        if len(losses) - 1 - int(np.argmin(losses)) >= schedule.patience:
            break
        torch.manual_seed(schedule.seed + step)  # so that a resumed run drops out the same units
        for group, full in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = full * (min(step / (0.03 * steps + 1), (steps + 1 - step) / steps) if schedule.decay else 1)
        network.train(schedule.dropout)
        with mixed_precision(accelerator.device), disable_input_dtype_casting(part.network):
            loss = part.network.loss(batch, *network(batch))
        accelerator.backward(loss)
        accelerator.clip_grad_norm_([p for _, p in trained], 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if step % every == 0 or step == steps:
            losses.append(
                float(accelerator.reduce(torch.tensor(mean_loss(part, validation), device=accelerator.device), "mean"))
            )
            best = part.learned() if losses[-1] == min(losses) else best
            if accelerator.is_main_process:
                report(f"step {step} of {steps}: validation loss {losses[-1]:.4f}")
                state = {"weights": part.learned(), "optimizer": optimizer.state_dict(), "best": best}
                with replacing(checkpoint) as new:
                    torch.save(state | {"step": step, "losses": losses}, new)
    part.network.load_state_dict(best, strict=False)
    return list(losses)
