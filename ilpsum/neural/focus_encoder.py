"""A frozen cross-encoder that reads a question with one stretch of text, and describes each word of that."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from ilpsum.features.focus.stretches import Stretch
from ilpsum.support.pretrained import load_encoder, load_tokenizer

_LONGEST_QUESTION = 48  # words
_WINDOW = 512  # wordpieces
_REMEMBERED = 40  # stretches, since a page summarizes one text at several budgets
_FLOOR = 0.02  # of an even share of attention; less than this counts as none

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


@dataclass(frozen=True, slots=True)
class Encoding:
    relevance: float  # the cross-encoder's own log odds for the whole stretch
    words: NDArray[np.float16]  # a row for each word of its sentences; zeros for any that the window did not reach


class FocusEncoder:
    def __init__(self, name: str, revision: str | None, layers: list[int], device: torch.device) -> None:
        self.layers, self.device = layers, device
        self.tokenizer = load_tokenizer(name, revision)
        self.network = load_encoder(name, revision, with_classifier=True).to(device).eval()
        self.network.set_attn_implementation("eager")  # the others do not give their weights
        self._recent = lru_cache(_REMEMBERED)(self._encode)

    def encode(self, question: str, stretch: Stretch) -> Encoding:
        return self._recent(question, stretch.title, " ".join(raw.text for raw in stretch.sentences))

    @torch.inference_mode()
    def _encode(self, question: str, heading: str, text: str) -> Encoding:
        title, words = f"{heading}:".split() if heading else [], text.split()
        pieces = self.tokenizer(
            question.split()[:_LONGEST_QUESTION],
            title + words,
            is_split_into_words=True,
            truncation=True,
            max_length=_WINDOW,
            return_tensors="pt",
        )
        sides = torch.tensor([-1 if side is None else side for side in pieces.sequence_ids()])
        owners = torch.tensor([-1 if word is None else word - len(title) for word in pieces.word_ids()])
        output = self.network(**pieces.to(self.device), output_hidden_states=True, output_attentions=True)

        states = [output.hidden_states[layer][0].cpu() for layer in self.layers]
        rows = torch.cat([_attention_columns(torch.cat(output.attentions).cpu(), sides == 0), *states], dim=1)
        in_text = (sides == 1) & (owners >= 0)
        sums = torch.zeros(len(words), rows.shape[1]).index_add(0, owners[in_text], rows[in_text])
        counts = torch.bincount(owners[in_text], minlength=len(words)).clamp(min=1)
        return Encoding(float(output.logits[0, 0]), (sums / counts[:, None]).half().numpy())


def _attention_columns(attentions: torch.Tensor, in_question: torch.Tensor) -> torch.Tensor:
    """For each piece and head: the attention that it gets from [CLS], gets from the question, and pays the question."""
    heads = attentions.flatten(0, 1)
    length = heads.shape[-1]
    spread = in_question / in_question.sum().clamp(min=1)
    shares = torch.cat([heads[:, 0], spread @ heads, heads @ spread])
    return torch.log(shares * length + _FLOOR).T
