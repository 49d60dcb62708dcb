"""From examples to a model's weights: the structured SVM, then calibration."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ilpsum.errors import InputError
from ilpsum.features.dense import PER_WORD
from ilpsum.features.weights import Weights
from ilpsum.learn.calibration import calibrate
from ilpsum.learn.examples import Example
from ilpsum.learn.losses import FAULT_COSTS
from ilpsum.learn.settings import Settings
from ilpsum.learn.ssvm import Trainer, validate
from ilpsum.scoring.model import LinearModel
from ilpsum.support.progress import progress, report
from ilpsum.support.workers import ordered_map
from ilpsum.units.rules import Rules

_ENOUGH_TO_CALIBRATE = 1_200
_SHORT = 70  # words; a longer summary fills its budget whatever a word costs, so it must not decide that cost


def collect_examples(task: Callable[..., Example | None], items: Sequence[object], jobs: int | None) -> list[Example]:
    examples = []
    for example in progress(ordered_map(task, items, jobs), "units and oracles", len(items)):
        if example:
            example.names = list(map(sys.intern, example.names))
            examples.append(example)
    if not examples:
        raise InputError("no sentence of these rows fits the training budget; raise it with --words")
    return examples


def number_features(examples: Sequence[Example]) -> dict[str, int]:
    """Give each feature a column, and tell the examples."""
    columns: dict[str, int] = {}
    for example in examples:
        example.columns = np.array([columns.setdefault(name, len(columns)) for name in example.names])
    return columns


def _initial_weights(sources: Sequence[str], loss: str) -> dict[str, float]:
    """Expected ROUGE: the probabilities, counted once, less a cost for each word."""
    weights = {}
    unigrams = 1.0 if loss == "rouge1" else 0.3
    for source in sources:
        weights[f"new content words ({source})"] = weights[f"new function words ({source})"] = unigrams / len(sources)
        weights[f"new bigrams ({source})"] = 1 / len(sources)
        weights[PER_WORD] = -1.5 * unigrams
    return weights


@dataclass(frozen=True, slots=True)
class Lessons:
    """What the weights are learned from."""

    example: Callable[[Rules, Any], Example | None]  # of one item
    teaching: Sequence[Any]
    checking: Sequence[Any]
    sources: Sequence[str]  # the names of the word probabilities


def weighted(
    model: LinearModel, lessons: Lessons, settings: Settings, work: Path, jobs: int | None, start: LinearModel | None
) -> tuple[LinearModel, float]:
    """The model with its weights, and their validation score. If it weighs faults, it gets plain weights too."""

    def fit(rules: Rules, checkpoint: str) -> tuple[Weights, float]:
        task = partial(lessons.example, rules)
        examples, checks = (
            collect_examples(task, lessons.teaching, jobs),
            collect_examples(task, lessons.checking, jobs),
        )
        earlier = start.under(rules).weights if start else None
        return fit_weights(examples, checks, lessons.sources, settings, work / checkpoint, earlier)

    weights, score = fit(settings.rules, "svm.npz")
    plain = None
    if settings.rules.coherence and "coherence" in model.groups:
        report("training the weights for --no-coherence")
        plain, _ = fit(replace(settings.rules, coherence=False), "plain-svm.npz")
    return replace(model, weights=weights, plain_weights=plain), score


def fit_weights(
    examples: list[Example],
    validation: list[Example],
    sources: Sequence[str],
    settings: Settings,
    checkpoint: Path,
    start: Weights | None = None,
) -> tuple[Weights, float]:
    """The calibrated weights of the best epoch, and their validation score."""
    columns = number_features([*examples, *validation])
    start = start or Weights(_initial_weights(sources, settings.loss))
    trainer = Trainer.starting_at(np.array([start[name] or -FAULT_COSTS.get(name, 0.0) for name in columns]))
    if checkpoint.exists():
        trainer.restore(checkpoint)
    while len(trainer.scores) < settings.epochs:
        trainer.epoch(examples, validation, settings.loss, settings.seed)
        trainer.save(checkpoint)
        report(f"epoch {len(trainer.scores)}: validation {settings.loss} F1 less faults {trainer.scores[-1]:.2f}")
    weights = trainer.best
    if not settings.recall:  # a small validation set alone would only give its noise to the weights
        enough = validation + examples[: max(_ENOUGH_TO_CALIBRATE - len(validation), 0)]
        short = [example for example in enough if example.problem.budget <= _SHORT]
        weights = calibrate(weights, columns, short or enough, sources)
    score = validate(weights, validation)[settings.loss]
    report(f"kept epoch {trainer.scores.argmax() + 1}: validation {settings.loss} F1 {score:.2f}")
    learned = {name: round(float(weights[column]), 6) for name, column in columns.items()}
    return Weights(start.named | learned, start.hashed), score
