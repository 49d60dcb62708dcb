"""A frozen sentence encoder that tells how like a question each sentence is, whether or not they share a word."""

import numpy as np
import torch

from ilpsum.decode.problem import Floats
from ilpsum.support.pretrained import load_encoder, load_tokenizer

_WINDOW = 128  # wordpieces
_BATCH = 8  # texts of similar length, so that little time goes on padding


class Likeness:
    def __init__(self, name: str, revision: str | None, device: torch.device) -> None:
        self.device = device
        self.tokenizer = load_tokenizer(name, revision)
        self.network = load_encoder(name, revision).to(device).eval()

    def cosines(self, question: str, sentences: list[str]) -> Floats:
        texts = [question, *sentences]
        order = np.argsort([len(text) for text in texts], kind="stable")
        vectors = np.zeros((len(texts), self.network.config.hidden_size))
        for first in range(0, len(texts), _BATCH):
            batch = order[first : first + _BATCH]
            vectors[batch] = self._vectors([texts[number] for number in batch])
        return vectors[1:] @ vectors[0]

    @torch.inference_mode()
    def _vectors(self, texts: list[str]) -> Floats:
        pieces = self.tokenizer(texts, padding=True, truncation=True, max_length=_WINDOW, return_tensors="pt")
        states = self.network(**pieces.to(self.device)).last_hidden_state
        sums = (states * pieces["attention_mask"][..., None]).sum(dim=1)
        return torch.nn.functional.normalize(sums).cpu().numpy()
