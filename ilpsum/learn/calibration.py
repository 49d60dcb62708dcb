"""Settle a few global weights directly on the validation score, after the SVM.

The SVM's margin is measured against one noisy oracle, so it weighs the kinds of unit well but misjudges
how long a summary should be, and what whole phrases are worth against single words.
"""

from collections.abc import Sequence

import numpy as np

from ilpsum.decode.problem import Floats
from ilpsum.features.dense import PER_CONFIDENT_WORD, PER_SENTENCE, PER_WORD
from ilpsum.learn.examples import Example
from ilpsum.learn.ssvm import validate

_STEPS = (1.0, 0.5)
_MOST_MOVES = 5


def calibrate(weights: Floats, columns: dict[str, int], examples: Sequence[Example], sources: Sequence[str]) -> Floats:
    """Coordinate ascent on ROUGE-1 plus ROUGE-2, less the faults. `sources` name the model's probabilities."""
    directions = [{PER_WORD: 0.4}, {PER_SENTENCE: -0.3}]
    if sources:
        directions.insert(0, {f"new bigrams ({source})": 0.8 / len(sources) for source in sources} | {PER_WORD: -0.5})
    directions = [{PER_CONFIDENT_WORD: -3.0, PER_WORD: -0.2}, *directions, {PER_CONFIDENT_WORD: -3.0}]
    directions = [direction for direction in directions if direction.keys() <= columns.keys()]
    best, score = weights, sum(validate(weights, examples).values())
    for size in _STEPS:
        for direction in directions:
            for sign in (1, -1):
                start = best
                for _ in range(_MOST_MOVES):
                    trial = best.copy()
                    trial[[columns[name] for name in direction]] += sign * size * np.array(list(direction.values()))
                    if (found := sum(validate(trial, examples).values())) <= score:
                        break
                    best, score = trial, found
                if best is not start:
                    break
    return best
