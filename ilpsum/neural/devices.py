"""Where the models run, and in what precision."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np
import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from ilpsum.errors import UsageError
from ilpsum.neural.items import Item
from ilpsum.neural.settings import NEURAL_WORKERS

# In bfloat16 or int8 on a CPU, torch keeps a kernel for every shape of input in two caches, which then take 900 MB.
# The lengths of texts seldom repeat, so small caches cost no time. Each size is read when its cache is first used.
_KERNEL_CACHE_SIZES = {"ONEDNN_PRIMITIVE_CACHE_CAPACITY": "64", "LRU_CACHE_CAPACITY": "64"}
# For the same reason cuDNN's attention is left out: it draws up a plan for each new shape.
_CUDA_ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


def pick_device(name: str) -> torch.device:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if name == "auto":
        name = next(kind for kind, available in present.items() if available)
    if not present.get(name):
        choices = ", ".join(kind for kind, available in present.items() if available)
        raise UsageError(f"the device '{name}' is not available; choose from auto, {choices}")
    return torch.device(name)


def jobs_for(device: torch.device, jobs: int | None) -> int | None:
    """How many processes run the networks. Unless `jobs` says otherwise, a GPU is not shared among all cores."""
    return jobs if jobs or device.type == "cpu" else NEURAL_WORKERS


def uses_bfloat16(device: torch.device) -> bool:
    """Only where the hardware has it. Emulated, it is many times slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()


def uses_int8() -> bool:
    """For a frozen encoder on this CPU. Without the VNNI instructions torch multiplies integers slowly."""
    return getattr(torch.cpu, "_is_vnni_supported", bool)() and not uses_bfloat16(torch.device("cpu"))


def mixed_precision(device: torch.device) -> AbstractContextManager[None]:
    enabled = uses_bfloat16(device)
    if device.type == "cpu":
        for name, size in _KERNEL_CACHE_SIZES.items():
            os.environ.setdefault(name, size)
    context: AbstractContextManager[None] = torch.autocast(device.type, torch.bfloat16, enabled=enabled)
    return context


def run_encoder(encoder: Any, items: Sequence[Item], **options: bool) -> Any:
    """Only the encoder runs in mixed precision. In bfloat16 a head's logits would have just two or three digits."""

    def padded(rows: list[list[int]], filler: int = 0) -> torch.Tensor:
        table = np.full((len(rows), max(map(len, rows))), filler, np.int64)
        for line, row in zip(table, rows, strict=True):
            line[: len(row)] = row
        return torch.from_numpy(table).to(encoder.device)

    inputs = {
        "input_ids": padded([item.ids for item in items], encoder.config.pad_token_id or 0),
        "attention_mask": padded([[1] * len(item.ids) for item in items]),
    }
    if getattr(encoder.config, "type_vocab_size", 0) > 1:
        inputs["token_type_ids"] = padded([item.segments for item in items])
    attention = sdpa_kernel(_CUDA_ATTENTION) if encoder.device.type == "cuda" else nullcontext()
    with mixed_precision(encoder.device), attention:
        return encoder(**inputs, **options)
