"""Settle a few global weights directly on the validation score, after the SVM.

The SVM's margin is measured against one noisy oracle, so it weighs the kinds of unit well but misjudges
how long a summary should be, and what whole phrases are worth against single words.
"""

from collections.abc import Sequence

import numpy as np

from ilpsum.decode.problem import Floats
from ilpsum.features.dense import PER_CONFIDENT_WORD, PER_PHRASE, PER_SENTENCE, PER_WORD
from ilpsum.features.faults import BAD_CUT
from ilpsum.learn.examples import Example
from ilpsum.learn.ssvm import validate

_ROUNDS = 8
_TRIALS = 8  # pairs of opposite ones, in each round
_RATE = 8  # steps taken for each point of score that one step gains. At most one step is taken in a round
_TRUSTED = 500  # examples; fewer move the weights less


def calibrate(weights: Floats, columns: dict[str, int], examples: Sequence[Example], sources: Sequence[str]) -> Floats:
    """Raise ROUGE-1 plus ROUGE-2, less the faults. `sources` name the model's probabilities.

    That score moves in jumps, and single trials would stop at the first dip. So its slope is fitted to several.
    """

    def score(trial: Floats) -> float:
        return sum(validate(trial, examples).values())

    steps = _steps(columns, sources)
    trust = min(len(examples) / _TRUSTED, 1) ** 0.5
    generator, path = np.random.default_rng(0), [weights]
    for _ in range(_ROUNDS):
        trials = generator.normal(size=(_TRIALS, len(steps)))
        rises = np.array([score(path[-1] + move) - score(path[-1] - move) for move in trials @ steps]) / 2
        slope = np.linalg.solve(trials.T @ trials + np.eye(len(steps)), trials.T @ rises)  # ridge regression
        path.append(path[-1] + trust * np.clip(_RATE * slope, -1, 1) @ steps)
    settled: Floats = np.mean(path[-_ROUNDS // 2 :], axis=0)
    return settled if score(settled) > score(weights) else weights


def _steps(columns: dict[str, int], sources: Sequence[str]) -> Floats:
    """A row for each way in which the weights may move."""
    ways = [{PER_WORD: 0.3}, {PER_SENTENCE: 0.3}, {PER_CONFIDENT_WORD: -2.0, PER_WORD: 0.1}]
    if BAD_CUT not in columns:  # for readers, ROUGE must not buy more cuts
        ways.append({PER_PHRASE: 0.1})
    if sources:
        ways.append({f"new bigrams ({source})": 0.6 / len(sources) for source in sources} | {PER_WORD: -0.4})
    if len(sources) == 2:  # from one source to the other
        kinds = "new content words", "new function words", "new bigrams"
        shares = dict(zip(sources, (0.15, -0.15), strict=True))
        ways.append({f"{kind} ({source})": share for kind in kinds for source, share in shares.items()})
    return np.array([[way.get(name, 0) for name in columns] for way in ways if way.keys() <= columns.keys()])
