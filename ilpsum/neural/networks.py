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


def in_encoder(weight_name: str) -> bool:
    """Whether a weight belongs to the encoder or its adapter, and not to a head."""
    return weight_name.startswith("encoder.")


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
        interest = self.attention(states).transpose(1, 2).float()
        attention = interest.masked_fill(~inside, -1e9).softmax(-1)
        pooled = attention.to(states.dtype) @ states
        is_real = inside.any(-1)  # the other spans are padding
        logits = self.output(pooled)[is_real].squeeze(-1)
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
            self.codes = nn.Embedding(_CODES * len(CATEGORICAL), _HIDDEN)
            nn.init.normal_(self.codes.weight, std=0.02)
            self.numbers = nn.Linear(numeric, _HIDDEN)
            self.pooled = nn.Linear(_HIDDEN, 1)
            self.register_buffer("centre", torch.zeros(numeric))
            self.register_buffer("scale", torch.ones(numeric))

    def _side(self, items: Sequence[Item]) -> tuple[Tensor, Tensor]:
        """Each word's categories, as rows of `codes`, and its numbers with their long tails drawn in."""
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
        length, pieces = states.shape[1], states.flatten(0, 1)
        sentence_places, word_places = [], []
        for number, item in enumerate(items):
            sentence_places += [number * length + start for start, _ in item.spans]
            word_places += [number * length + start for start in item.words]
        openings = torch.tensor(sentence_places, dtype=torch.long, device=pieces.device)
        words = torch.tensor(word_places, dtype=torch.long, device=pieces.device)

        sentence_logits = self.sentence(pieces[openings]).squeeze(-1)
        hidden = self.mix(pieces[words])
        if not (self.side_features and word_places):
            return sentence_logits, self.word(self.deepen(hidden))
        codes, numbers = self._side(items)
        standardized = ((numbers - self.centre) / self.scale).clamp(-5, 5)
        hidden = self.deepen(hidden + self.codes(codes).sum(1) + self.numbers(standardized))
        return sentence_logits + self._mean_votes(hidden, openings, words), self.word(hidden)

    def _mean_votes(self, hidden: Tensor, openings: Tensor, words: Tensor) -> Tensor:
        """Each word votes on its sentence, which is how side features reach the sentence's score."""
        owners = torch.searchsorted(openings, words) - 1
        votes = self.pooled(hidden).squeeze(-1).float()
        totals = torch.zeros(len(openings), device=votes.device).index_add(0, owners, votes)
        return totals / torch.bincount(owners, minlength=len(openings)).clamp(min=1)
