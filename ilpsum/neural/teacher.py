"""Pass on what a stronger network knows, by mixing its probabilities into a weaker one's labels."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from ilpsum.decode.problem import Floats
from ilpsum.neural.labelling import Labelled, Viewer
from ilpsum.neural.part import VOCABULARY, Part

_SHARE = 0.6  # of each label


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
                _mix(item.span_labels[:, :outputs], _in_order(spans, span_keys, item.span_keys)[:, :outputs])
                if item.word_labels is not None:
                    _mix(item.word_labels, _in_order(words, word_keys, item.word_keys))


def _in_order(probabilities: Floats, keys: list[int], wanted: list[int]) -> Floats:
    row_of = {key: row for row, key in enumerate(keys)}
    return probabilities[[row_of[key] for key in wanted]]


def _mix(labels: NDArray[np.floating], probabilities: Floats) -> None:
    """In place. Where a label is unknown, the teacher alone decides."""
    labels[:] = np.where(np.isnan(labels), probabilities, (1 - _SHARE) * labels + _SHARE * probabilities)
