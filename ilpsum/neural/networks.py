"""The extractor and the span model, as heads over any Transformer encoder."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from ilpsum.features.format1.token_table import CATEGORICAL, COLUMNS
from ilpsum.neural.items import Item

_HIDDEN = 160
_CODES = 64  # above the largest tag, dependency or entity code


class Network(nn.Module):
    """`forward` gives logits: one for each span of the items, and two for each of their words."""

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        self.width: int = encoder.config.hidden_size

    def encode(self, items: Sequence[Item]) -> Tensor:
        def padded(rows: list[list[int]], filler: int = 0) -> Tensor:
            longest = max(map(len, rows))
            return torch.tensor([row + [filler] * (longest - len(row)) for row in rows], device=self.encoder.device)

        config = self.encoder.config
        inputs = {
            "input_ids": padded([item.ids for item in items], config.pad_token_id or 0),
            "attention_mask": padded([[1] * len(item.ids) for item in items]),
        }
        if getattr(config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = padded([item.segments for item in items])
        return self.encoder(**inputs).last_hidden_state

    def span_mask(self, items: Sequence[Item], length: int) -> Tensor:
        """For each item and each of its spans (padded to the most), which wordpieces lie inside."""
        most = max(len(item.spans) for item in items)
        edges = torch.tensor(
            [item.spans + [(0, 0)] * (most - len(item.spans)) for item in items], device=self.encoder.device
        )
        places = torch.arange(length, device=edges.device)
        return (places >= edges[..., :1]) & (places < edges[..., 1:])

    def loss(self, items: Sequence[Item], spans: Tensor, words: Tensor) -> Tensor:
        truth = torch.tensor([label for item in items for label in item.span_labels], device=spans.device)
        loss = cross_entropy(spans.float(), truth.float())
        if len(words):
            word_truth = np.vstack([item.word_labels for item in items if item.word_labels is not None])
            loss = loss + 4 * cross_entropy(words.float(), torch.tensor(word_truth, device=words.device).float())
        return loss


class SpanModel(Network):
    """Attention within a span pools its wordpieces; the logit is for deleting it."""

    def __init__(self, encoder: Any) -> None:
        super().__init__(encoder)
        self.attention = nn.Linear(self.width, 1)
        self.output = nn.Linear(self.width, 1)

    def forward(self, items: Sequence[Item]) -> tuple[Tensor, Tensor]:
        states = self.encode(items)
        inside = self.span_mask(items, states.shape[1])
        weights = self.attention(states).transpose(1, 2).float().masked_fill(~inside, -1e9).softmax(-1)
        logits = self.output(weights.to(states.dtype) @ states)[inside.any(-1)].squeeze(-1)
        return logits, logits.new_zeros((0, 2))


class Extractor(Network):
    """Scores each sentence at its [CLS], and each word and bigram at its first wordpiece."""

    def __init__(self, encoder: Any, side_features: bool) -> None:
        super().__init__(encoder)
        self.side_features = side_features
        self.sentence = nn.Sequential(nn.Dropout(0.1), nn.Linear(self.width, 1))
        self.mix = nn.Linear(self.width, _HIDDEN)
        self.deepen = nn.Sequential(nn.GELU(), nn.Linear(_HIDDEN, _HIDDEN), nn.GELU())
        self.word = nn.Linear(_HIDDEN, 2)
        if side_features:
            numeric = COLUMNS - len(CATEGORICAL)
            self.codes = nn.EmbeddingBag(_CODES * len(CATEGORICAL), _HIDDEN, mode="sum")
            nn.init.normal_(self.codes.weight, std=0.02)
            self.numbers = nn.Linear(numeric, _HIDDEN)
            self.pooled = nn.Linear(_HIDDEN, 1)
            self.register_buffer("centre", torch.zeros(numeric))
            self.register_buffer("scale", torch.ones(numeric))

    def _side(self, items: Sequence[Item]) -> tuple[Tensor, Tensor]:
        rows = np.vstack([item.side for item in items if item.side is not None]).astype(np.float32)
        table = torch.tensor(rows, device=self.encoder.device)
        offsets = torch.arange(len(CATEGORICAL), device=table.device) * _CODES
        return table[:, : len(CATEGORICAL)].long() + offsets, table[:, len(CATEGORICAL) :].asinh()

    def standardize(self, items: Sequence[Item]) -> None:
        if self.side_features:
            numbers = self._side(items)[1]
            self.centre, self.scale = numbers.mean(0), numbers.std(0) + 0.05

    def forward(self, items: Sequence[Item]) -> tuple[Tensor, Tensor]:
        states = self.encode(items)
        length, flat = states.shape[1], states.flatten(0, 1)
        openings = [n * length + start for n, item in enumerate(items) for start, _ in item.spans]
        places = torch.tensor(
            [n * length + at for n, item in enumerate(items) for at in item.words], dtype=torch.long, device=flat.device
        )
        sentences, hidden = self.sentence(flat[openings]).squeeze(-1), self.mix(flat[places])
        if not (self.side_features and len(places)):
            return sentences, self.word(self.deepen(hidden))
        codes, numbers = self._side(items)
        hidden = self.deepen(
            hidden + self.codes(codes) + self.numbers(((numbers - self.centre) / self.scale).clamp(-5, 5))
        )
        starts = torch.tensor(openings, device=flat.device)
        owners = torch.searchsorted(starts, places) - 1
        votes = torch.zeros(len(starts), device=flat.device).index_add(
            0, owners, self.pooled(hidden).squeeze(-1).float()
        )
        return sentences + votes / torch.bincount(owners, minlength=len(starts)).clamp(min=1), self.word(hidden)
