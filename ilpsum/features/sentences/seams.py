"""Places where a sentence does not read on: a speaker started again, words were lost, or two texts were joined.

A small convolutional network gives each gap between words its chance. It needs no parser.
"""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import expit

from ilpsum.decode.problem import Floats
from ilpsum.support.folders import SHIPPED, read_packed, reading_model

START, END = "<start>", "<end>"
REACHES = (1, 1, 2, 4)  # each layer reads a place, and those this far to either side

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)*\w*|\w+(?:[_./]\w+)*|(?<=\w)'(?:s|t|re|ve|ll|m|d)\b|--|[,;:?()$%&=—–-]")
_ENDING = re.compile(r"(?:ing|ed|ly|ss|us|s|tion|ment|ity|al|ive|able|ic|er|ize|ate)$")


def tokens(sentence: str) -> list[str]:
    """Its words, and those marks that bear on its grammar."""
    return _TOKEN.findall(sentence.replace("’", "'"))


def shape(token: str) -> str:
    """What stands for a word that the network has not learned."""
    if token[0].isdigit():
        return "<year>" if len(token) == 4 and token.startswith(("1", "20")) else "<number>"
    if not token.isalpha():
        return "<code>"
    if not token.islower():
        return "<name>" if token.istitle() else "<capitals>"
    ending = _ENDING.search(token)
    return f"<{ending[0] if ending else 'short' if len(token) < 4 else 'word'}>"


def numbered(sentence: str, numbers: dict[str, int]) -> list[int]:
    return [numbers.get(token.lower()) or numbers[shape(token)] for token in tokens(sentence)]


@dataclass(frozen=True, slots=True)
class SeamModel:
    numbers: dict[str, int]  # of words and shapes
    arrays: dict[str, Floats]

    def chances(self, sentence: str) -> Floats:
        """Of a seam before each token and after the last, if half of all sentences have one."""
        states = self.arrays["words"][[self.numbers[START], *numbered(sentence, self.numbers), self.numbers[END]]]
        for layer, reach in enumerate(REACHES):
            read = _with_neighbours(states, reach) @ self.arrays[f"weights{layer}"] + self.arrays[f"bias{layer}"]
            states = np.maximum(read, 0) + (states if layer else 0)
        return np.asarray(expit(states[1:] @ self.arrays["weights"] + self.arrays["bias"]))


def _with_neighbours(states: Floats, reach: int) -> Floats:
    wide = np.zeros((len(states), 3, states.shape[1]), states.dtype)
    wide[reach:, 0], wide[:, 1], wide[:-reach, 2] = states[:-reach], states, states[reach:]
    return wide.reshape(len(states), -1)


@cache
def load_seam_model() -> SeamModel:
    folder = SHIPPED / "seams"
    with reading_model(folder, "seams"), np.load(folder / "weights.npz") as arrays:
        words = read_packed(folder / "words.txt.gz").split()
        numbers = {word: number for number, word in enumerate(words)}
        return SeamModel(numbers, {name: array.astype(np.float32) for name, array in arrays.items()})
