"""The heads that turn the cross-encoder's view of a stretch into odds for its words and its sentences."""

import torch
from torch import Tensor, nn


class FocusHeads(nn.Module):
    """Both kinds of odds are relative: they say where in this stretch the answer is, not whether it is there."""

    def __init__(self, columns: int, hidden: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(columns))
        self.register_buffer("scale", torch.ones(columns))
        self.mix = nn.Linear(columns, hidden)
        self.dropout = nn.Dropout(dropout)
        self.context = nn.Conv1d(hidden, hidden, kernel_size=5, padding=2)
        self.word = nn.Linear(hidden, 1)
        self.sentence = nn.Linear(2 * hidden + 1, 1)

    def forward(self, words: Tensor, lengths: list[int]) -> tuple[Tensor, Tensor]:
        """`words` has a row for each word of one stretch, and `lengths` says how many each sentence has."""
        hidden = self.dropout(nn.functional.gelu(self.mix((words.float() - self.centre) / self.scale)))
        hidden = hidden + self.dropout(nn.functional.gelu(self.context(hidden.T).T))
        word_odds = self.word(hidden).squeeze(-1)
        pooled = [
            torch.cat([states.mean(0), states.amax(0), odds.logsumexp(0, keepdim=True)])
            for states, odds in zip(hidden.split(lengths), word_odds.split(lengths), strict=True)
        ]
        return self.sentence(torch.stack(pooled)).squeeze(-1), word_odds
