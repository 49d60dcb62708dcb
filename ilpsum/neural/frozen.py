"""An encoder that is too large to train. The parts share its states, and each learns two small layers on top."""

from collections import OrderedDict
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.functional import layer_norm
from torch.nn.utils.rnn import pad_sequence

from ilpsum.neural.devices import run_encoder, uses_int8
from ilpsum.neural.int8 import quantize
from ilpsum.neural.items import Item
from ilpsum.support import pretrained
from ilpsum.support.hashing import digest
from ilpsum.support.writing import replacing

_DEPTHS = (2 / 3, 1)  # the layers that are read. The last knows most of what matters, an earlier one more of syntax
_WIDTH = 192
_REMEMBERED = 64  # windows, so that salience finds those that the extractor has just read
_TO_STANDARDIZE = 32  # windows


class FrozenStates:
    """Computes each window's states once. With a `folder`, they stay there for later epochs and resumed runs."""

    def __init__(self, encoder: Any) -> None:
        self.encoder = encoder.requires_grad_(False).eval()
        if uses_int8():
            quantize(encoder)
        self.width: int = len(_DEPTHS) * encoder.config.hidden_size
        self.folder: Path | None = None
        self._recent: OrderedDict[tuple[int, ...], Tensor] = OrderedDict()

    def of(self, items: Sequence[Item], device: torch.device) -> list[Tensor]:
        """For each item, a row for each of its wordpieces."""
        if self.encoder.device != device:
            self.encoder.to(device)
            self._recent.clear()
        known = [self._recall(item) for item in items]
        fresh = iter(self._compute([item for item, states in zip(items, known, strict=True) if states is None]))
        return [next(fresh) if states is None else states for states in known]

    def _recall(self, item: Item) -> Tensor | None:
        if self.folder and (file := self.folder / digest(item.ids)).exists():
            return load_file(file)["states"]
        return self._recent.get(tuple(item.ids))

    def _compute(self, items: Sequence[Item]) -> list[Tensor]:
        if not items:
            return []
        with torch.no_grad():
            layers = run_encoder(self.encoder, items, output_hidden_states=True).hidden_states
            read = [layers[round(depth * (len(layers) - 1))].float() for depth in _DEPTHS]
            batch = torch.cat([layer_norm(layer, layer.shape[-1:]) for layer in read], -1).half()
        computed = [states[: len(item.ids)].clone() for item, states in zip(items, batch, strict=True)]
        for item, states in zip(items, computed, strict=True):
            self._keep(item, states)
        return computed

    def _keep(self, item: Item, states: Tensor) -> None:
        if self.folder:
            with replacing(self.folder / digest(item.ids)) as new:
                save_file({"states": states}, new)
        self._recent[tuple(item.ids)] = states
        if len(self._recent) > _REMEMBERED:
            self._recent.popitem(last=False)


_loaded: WeakValueDictionary[tuple[str, str | None], FrozenStates] = WeakValueDictionary()


def frozen_states(name: str, revision: str | None) -> FrozenStates:
    """One copy serves all the parts that name this encoder, for as long as one of them lives."""
    states = _loaded.get((name, revision)) or FrozenStates(pretrained.load_encoder(name, revision))
    _loaded[name, revision] = states
    return states


class _WindowDropout(nn.Dropout1d):
    """Hides the same dimensions throughout a window. Otherwise a wordpiece's neighbours give them away."""

    def forward(self, states: Tensor) -> Tensor:
        return super().forward(states.mT).mT


class Top(nn.Module):
    """Stands where a trainable encoder would. The frozen one is no submodule, so it is neither trained nor saved."""

    centre: Tensor
    scale: Tensor

    def __init__(self, states: FrozenStates, dropout: float) -> None:
        super().__init__()
        self.states, self.width = states, _WIDTH
        self.register_buffer("centre", torch.zeros(states.width))
        self.register_buffer("scale", torch.ones(states.width))
        self.narrow = nn.Sequential(_WindowDropout(dropout), nn.Linear(states.width, _WIDTH))
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(_WIDTH, 6, 2 * _WIDTH, activation="gelu", batch_first=True, norm_first=True)
            for _ in range(2)
        )
        for layer in self.layers:
            layer.self_attn.dropout = 0  # on a CPU it would cost as much as all the rest
        self.norm = nn.LayerNorm(_WIDTH)

    def standardize(self, items: Sequence[Item]) -> None:
        """A few of an encoder's dimensions are far larger than the rest, and would drown them."""
        sample = torch.cat(self.states.of(items[:_TO_STANDARDIZE], self.centre.device)).float()
        self.centre, self.scale = sample.mean(0), sample.std(0) + 0.01

    def forward(self, items: Sequence[Item]) -> Tensor:
        device = self.centre.device
        states = pad_sequence(self.states.of(items, device), batch_first=True).float()
        lengths = torch.tensor([len(item.ids) for item in items], device=device)
        is_padding = torch.arange(states.shape[1], device=device) >= lengths[:, None]
        hidden = self.narrow((states - self.centre) / self.scale)
        for layer in self.layers:
            hidden = layer(hidden, src_key_padding_mask=is_padding)
        return self.norm(hidden)
