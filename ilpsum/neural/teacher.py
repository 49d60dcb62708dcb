"""Pass on what a stronger network knows, by mixing its probabilities into a weaker one's labels."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from ilpsum.decode.problem import Floats
from ilpsum.neural.labelling import Labelled, Viewer
from ilpsum.neural.part import VOCABULARY, Part

_SHARE = 0.8  # of each label


class Teacher:
    def __init__(self, folder: Path, name: str, device: torch.device) -> None:
        self.part = Part.load(folder, name).ready(device)
        self.viewer = Viewer(name, self.part.architecture, folder / VOCABULARY)

    def soften(self, rows: Sequence[Labelled]) -> None:
        """The rows' windows are batched together, by length."""
        outputs = 2 if self.part.architecture.judges_faults else 1
        predictions = iter(self.part.predict([item for row in rows for item in row.for_teacher]))
        for row in rows:
            if not row.for_teacher:
                continue
            spans, words = map(np.vstack, zip(*(next(predictions) for _ in row.for_teacher), strict=True))
            span_keys = [key for item in row.for_teacher for key in item.span_keys]
            word_keys = [key for item in row.for_teacher for key in item.word_keys]
            for item in row.items:
                assert item.span_labels is not None
                _mix(item.span_labels[:, :outputs], item.span_keys, spans[:, :outputs], span_keys)
                if item.word_labels is not None:
                    _mix(item.word_labels, item.word_keys, words, word_keys)


def _mix(labels: NDArray[np.floating], keys: list[int], probabilities: Floats, read: list[int]) -> None:
    """In place, for the keys that the teacher has read. Where a label is unknown, the teacher alone decides."""
    row_of = {key: row for row, key in enumerate(read)}
    shared = [row for row, key in enumerate(keys) if key in row_of]
    own, taught = labels[shared], probabilities[[row_of[keys[row]] for row in shared]]
    labels[shared] = np.where(np.isnan(own), taught, (1 - _SHARE) * own + _SHARE * taught)
