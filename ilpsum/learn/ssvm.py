"""A structured SVM, trained by AdaGrad on loss-augmented decodes (Durrett et al. 2016)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path

import numpy as np

from ilpsum.decode.fast import solve_fast
from ilpsum.decode.problem import Floats, Problem, Solution
from ilpsum.learn.examples import Example
from ilpsum.learn.losses import ORDERS
from ilpsum.support.progress import progress
from ilpsum.support.writing import replacing

RATE = 0.1
_USUAL_BUDGET = 60
_L1 = 1e-8
_STEP_EFFORT = 2


def search_briefly(problem: Problem) -> Solution:
    """A violated margin is all that a step needs, so the search may stop before its proof."""
    return solve_fast(problem, _STEP_EFFORT)


@dataclass(slots=True)
class Trainer:
    """Each epoch is judged by the average of its weights, and the best of those is kept."""

    weights: Floats
    best: Floats
    squares: Floats
    scores: Floats = field(default_factory=lambda: np.zeros(0))  # on validation, after each epoch

    @classmethod
    def starting_at(cls, weights: Floats) -> "Trainer":
        return cls(weights.copy(), weights.copy(), np.zeros(len(weights)))

    def step(self, example: Example, decode: Callable[[Problem], Solution] = search_briefly) -> Floats:
        """Move toward the oracle and away from the loss-augmented decode. Return the change."""
        columns = example.columns
        before = self.weights[columns]
        rival = decode(example.scored(before, against_gain=True)).chosen
        if rival is None:
            return np.zeros(len(before))
        gradient = example.joint_features(example.oracle) - example.joint_features(rival)
        gradient *= min(_USUAL_BUDGET / example.problem.budget, 1)  # so that long summaries do not drown short ones
        self.squares[columns] += gradient**2
        rates = RATE / (1 + np.sqrt(self.squares[columns]))
        moved = before + rates * gradient
        after = np.sign(moved) * np.maximum(np.abs(moved) - rates * _L1, 0)
        self.weights[columns] = after
        return np.asarray(after - before)

    def epoch(self, examples: Sequence[Example], validation: Sequence[Example], loss: str, seed: int) -> None:
        number = len(self.scores) + 1
        lag = np.zeros(len(self.weights))
        order = np.random.default_rng([seed, number]).permutation(len(examples))
        for done, i in enumerate(progress(order, f"epoch {number}")):
            lag[examples[i].columns] += done * self.step(examples[i])
        average = self.weights - lag / len(examples)
        measures = validate(average, validation)
        score = measures[loss] + measures["faults"]
        if score > self.scores.max(initial=-1):
            self.best = average
        self.scores = np.append(self.scores, score)

    def save(self, path: Path) -> None:
        used = np.flatnonzero((self.squares != 0) | (self.weights != 0) | (self.best != 0))
        arrays = {f.name: getattr(self, f.name)[used] for f in fields(self) if f.name != "scores"}
        with replacing(path) as new, new.open("wb") as file:
            np.savez(file, used=used, scores=self.scores, **arrays)

    def restore(self, path: Path) -> None:
        with np.load(path) as stored:
            self.scores = stored["scores"]
            for name in ("weights", "best", "squares"):
                getattr(self, name)[:] = 0
                getattr(self, name)[stored["used"]] = stored[name]


def validate(weights: Floats, examples: Sequence[Example]) -> dict[str, float]:
    """The mean of each of `Example.measures`, from 0 to 100."""
    totals = dict.fromkeys([*ORDERS, "faults"], 0.0)
    for example in examples:
        if (chosen := search_briefly(example.scored(weights[example.columns])).chosen) is not None:
            for name, value in example.measures(chosen).items():
                totals[name] += 100 * value / len(examples)
    return totals
