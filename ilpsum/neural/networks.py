"""The extractor and the span model, as heads over any Transformer encoder."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from ilpsum.features.format1.token_table import CATEGORICAL, COLUMNS
from ilpsum.neural.devices import run_encoder
from ilpsum.neural.frozen import Top
from ilpsum.neural.items import Item

_HIDDEN = 160
_CODES = 64  # above the largest tag, dependency or entity code


def in_encoder(weight_name: str) -> bool:
    """Whether a weight belongs to the encoder or its adapter, and not to a head."""
    return weight_name.startswith("encoder.")


class Network(nn.Module):
    """`forward` gives logits: a row for each span of the items, and a row of two for each of their words."""

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        self.width: int = encoder.width if isinstance(encoder, Top) else encoder.config.hidden_size

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def encode(self, items: Sequence[Item]) -> Tensor:
        if isinstance(self.encoder, Top):
            return self.encoder(items)
        return run_encoder(self.encoder, items).last_hidden_state.float()

    def standardize(self, items: Sequence[Item]) -> None:
        """Before any training, take the mean and scale of the inputs from these items."""
        if isinstance(self.encoder, Top):
            self.encoder.standardize(items)

    def loss(self, items: Sequence[Item], spans: Tensor, words: Tensor) -> Tensor:
        loss = _known_loss(spans, [item.span_labels for item in items])
        return loss + 4 * _known_loss(words, [item.word_labels for item in items]) if len(words) else loss


def _known_loss(logits: Tensor, labels: list[Any]) -> Tensor:
    """The mean cross entropy over the labels that are known. A network may have fewer outputs than there are labels."""
    truth = torch.tensor(np.vstack(labels)[:, : logits.shape[1]], dtype=torch.float32, device=logits.device)
    known = truth.isfinite()
    return cross_entropy(logits, truth.nan_to_num(), known.float(), reduction="sum") / known.sum().clamp(min=1)


class SpanModel(Network):
    """Attention within a span pools its wordpieces. The first logit is for deleting the span.

    With `edges`, the head also sees how the span joins its sentence. It then has a second logit, for a faulty cut.
    """

    def __init__(self, encoder: Any, edges: bool) -> None:
        super().__init__(encoder)
        self.edges = edges
        self.attention = nn.Linear(self.width, 1)
        if edges:
            hidden = nn.Linear(5 * self.width, _HIDDEN)
            self.output = nn.Sequential(nn.Dropout(0.1), hidden, nn.GELU(), nn.Linear(_HIDDEN, 2))
        else:
            self.output = nn.Linear(self.width, 1)

    def forward(self, items: Sequence[Item]) -> tuple[Tensor, Tensor]:
        states = self.encode(items)
        most = max(len(item.spans) for item in items)
        spans = torch.tensor([item.spans + [(0, 0)] * (most - len(item.spans)) for item in items], device=self.device)
        starts, stops = spans[..., :1], spans[..., 1:]
        places = torch.arange(states.shape[1], device=self.device)
        inside = (places >= starts) & (places < stops)
        attention = self.attention(states).transpose(1, 2).masked_fill(~inside, -1e9).softmax(-1)
        seen = attention @ states
        if self.edges:
            rows = torch.arange(len(items), device=self.device)[:, None, None]
            around = torch.cat([starts - 1, starts, stops - 1, stops], -1)
            seen = torch.cat([seen, states[rows, around].flatten(2)], -1)
        is_real = inside.any(-1)  # the other spans are padding
        return self.output(seen[is_real]), seen.new_zeros((0, 2))


class Extractor(Network):
    """Scores each sentence at its [CLS] or its first wordpiece, and each word and bigram at its first wordpiece."""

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
        rows = np.vstack([item.side for item in items if item.side is not None])
        table = torch.from_numpy(rows).to(self.device).float()
        offsets = torch.arange(len(CATEGORICAL), device=table.device) * _CODES
        return table[:, : len(CATEGORICAL)].long() + offsets, table[:, len(CATEGORICAL) :].asinh()

    def standardize(self, items: Sequence[Item]) -> None:
        super().standardize(items)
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

        sentence_logits = self.sentence(pieces[openings])
        hidden = self.mix(pieces[words])
        if not (self.side_features and word_places):
            return sentence_logits, self.word(self.deepen(hidden))
        codes, numbers = self._side(items)
        standardized = ((numbers - self.centre) / self.scale).clamp(-5, 5)
        hidden = self.deepen(hidden + self.codes(codes).sum(1) + self.numbers(standardized))
        return sentence_logits + self._mean_votes(hidden, openings, words)[:, None], self.word(hidden)

    def _mean_votes(self, hidden: Tensor, openings: Tensor, words: Tensor) -> Tensor:
        """Each word votes on its sentence, which is how side features reach the sentence's score."""
        owners = torch.searchsorted(openings, words, right=True) - 1
        votes = self.pooled(hidden).squeeze(-1)
        totals = torch.zeros(len(openings), device=votes.device).index_add(0, owners, votes)
        return totals / torch.bincount(owners, minlength=len(openings)).clamp(min=1)
