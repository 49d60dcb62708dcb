"""Multiply in 8-bit integers, which makes a large frozen encoder nearly twice as fast on a CPU that has no bfloat16.

torch's own dynamic quantization takes one scale for a whole batch. A few of BART's activations are so large that
the rest would round to nothing, so here each wordpiece has a scale of its own.
"""

import torch
from torch import Tensor, nn

_LARGEST = 127


def _quantized(rows: Tensor) -> tuple[Tensor, Tensor]:
    """The integers, and what one step is worth in each row."""
    steps = rows.abs().amax(1, keepdim=True).clamp(min=1e-6) / _LARGEST
    return (rows / steps).round_().to(torch.int8), steps


class _Linear(nn.Module):
    """On any other device it is the layer that it wraps."""

    def __init__(self, exact: nn.Linear) -> None:
        super().__init__()
        self.exact = exact
        integers, steps = _quantized(exact.weight.detach())
        self.integers, self.steps = integers.T, steps.T

    def forward(self, inputs: Tensor) -> Tensor:
        if inputs.device.type != "cpu":
            return self.exact(inputs)
        integers, steps = _quantized(inputs.flatten(0, -2))
        outputs = (torch._int_mm(integers, self.integers) * steps).mul_(self.steps)
        if self.exact.bias is not None:
            outputs += self.exact.bias
        return outputs.unflatten(0, inputs.shape[:-1])

    @property
    def weight(self) -> Tensor:
        """T5 looks at its type."""
        return self.exact.weight


def quantize(encoder: nn.Module) -> None:
    for parent in list(encoder.modules()):
        for name, child in list(parent.named_children()):
            if isinstance(child, nn.Linear):
                setattr(parent, name, _Linear(child))
