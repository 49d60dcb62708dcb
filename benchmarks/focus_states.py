"""The cross-encoder's states, kept on disk, since the encoder is frozen and is most of the cost of training."""

from pathlib import Path

import numpy as np
import torch

from ilpsum.features.focus.stretches import Stretch
from ilpsum.neural.focus_encoder import Encoding, FocusEncoder
from ilpsum.support.hashing import digest
from ilpsum.support.writing import replacing

ENCODER = {
    "name": "cross-encoder/ms-marco-MiniLM-L6-v2",
    "revision": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    "layers": [3, 4, 5, 6],
}


class RememberingEncoder(FocusEncoder):
    def __init__(self, folder: Path = Path("runs/focus-states")) -> None:
        super().__init__(**ENCODER, device=torch.device("cpu"))
        self.folder = folder

    def encode(self, question: str, stretch: Stretch) -> Encoding:
        path = self.folder / f"{digest(ENCODER, question, stretch.title, [raw.text for raw in stretch.sentences])}.npz"
        if not path.exists():
            encoding = super().encode(question, stretch)
            with replacing(path) as new, new.open("wb") as file:
                np.savez(file, relevance=encoding.relevance, words=encoding.words)
        with np.load(path) as stored:
            return Encoding(float(stored["relevance"]), stored["words"])
