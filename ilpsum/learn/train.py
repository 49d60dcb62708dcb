"""Train a linear model from rows of documents and summaries."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from ilpsum.analysis.pipeline import outline_of
from ilpsum.decode.problem import Floats
from ilpsum.errors import InputError, UsageError
from ilpsum.features.dense import PER_WORD
from ilpsum.features.format1.word_model import WordModel
from ilpsum.features.groups import DIMENSIONS, PRESETS, columns
from ilpsum.features.vocabulary import Vocabulary
from ilpsum.inputs.row import Row
from ilpsum.learn.calibration import calibrate
from ilpsum.learn.corpus import prepare_corpora, write_vocabularies
from ilpsum.learn.examples import Example, build_example
from ilpsum.learn.ssvm import Trainer, validate
from ilpsum.learn.word_training import FOLDS, fit_word_models, fold_of, held_out
from ilpsum.learn.workspace import workspace
from ilpsum.scoring.linear import LinearModel, LinearScorer
from ilpsum.support.hashing import fingerprint
from ilpsum.support.progress import progress, report
from ilpsum.support.saving import check_replaceable, saving_model
from ilpsum.support.workers import ordered_map
from ilpsum.support.writing import replacing
from ilpsum.units.rules import Rules

_BUDGET_OVER_REFERENCE = 1.2
_ENOUGH_TO_CALIBRATE = 500


@dataclass(frozen=True, slots=True)
class Settings:
    loss: str = "rouge1"
    groups: tuple[str, ...] = PRESETS["default"]
    rules: Rules = field(default_factory=Rules)
    words: int | str | None = None  # a budget, "reference", or None for one that suits the corpus
    epochs: int = 6
    seed: int = 0
    parser: str = "spacy"

    @property
    def recall(self) -> bool:
        """Without a cost for each word, the gain and the budget are the paper's."""
        return "costs" not in self.groups

    def budget(self, rows: Sequence[Row]) -> int:
        if isinstance(self.words, int):
            return self.words
        return round(_BUDGET_OVER_REFERENCE * float(np.mean([row.reference_words for row in rows])))

    def row_budget(self, row: Row, usual: int) -> int:
        return row.reference_words if self.words == "reference" or (self.words is None and self.recall) else usual


def train(
    rows: list[Row],
    output: Path,
    settings: Settings,
    *,
    validation: list[Row] | None = None,
    init: Path | None = None,
    trees: Path | None = None,
    jobs: int | None = None,
    sources: Sequence[str] = (),
) -> int:
    """Write a model to `output`, and return how many bad rows were left out.

    With `trees`, the word trees are those of that model, and every row trains the SVM.
    """
    check_replaceable(output)
    start = LinearModel.load(init) if init else None
    corpus, held = prepare_corpora(rows, validation, settings.parser, jobs, settings.seed)
    origin, lender = (fingerprint(folder) if folder else None for folder in (init, trees))
    with workspace(output, asdict(settings), corpus.signature(), held.signature(), origin, lender) as work:
        write_vocabularies(corpus, work)
        items, depth = [("", row) for row in corpus.rows], None
        if trees:
            depth = _borrow_trees(trees, work)
        elif "probabilities" in settings.groups:
            base = (init, start.words.depth) if init and start and start.words else None
            fit_word_models(corpus.rows, work, base, settings.parser, jobs, settings.seed)
            items = [(f"-{fold_of(i)}", corpus.rows[i]) for i in held_out(len(corpus.rows))]
            depth = base[1] + 1 if base else 0
        budget = settings.budget(corpus.rows)
        task = partial(_example, work, depth, settings, budget)
        examples = collect_examples(task, items, jobs)
        checks = collect_examples(task, [("", row) for row in held.rows], jobs)
        present = [] if depth is None else ["trees"]
        weights, score = fit_weights(examples, checks, present, settings, work, start.weights if start else None)
        record = {
            "data": list(sources),
            "rows": len(corpus.rows),
            "validation_rows": len(held.rows),
            "init": origin,
            "borrowed_trees": lender,
            "validation_f1": round(score, 2),
        }
        record |= {"loss": settings.loss, "epochs": settings.epochs, "seed": settings.seed, "parser": settings.parser}
        model = _unweighted(work, "", depth, settings)
        with saving_model(output) as new:
            replace(model, weights=weights, budget=budget, training=record).save(new)
        _unweighted.cache_clear()
    return corpus.skipped + held.skipped


def _initial_weights(sources: Sequence[str], loss: str) -> Floats:
    """Expected ROUGE: the probabilities, counted once, less a cost for each word."""
    weights = np.zeros(DIMENSIONS)
    unigrams = 1.0 if loss == "rouge1" else 0.3
    for source in sources:
        names = [f"new {kind} ({source})" for kind in ("content words", "function words", "bigrams")]
        weights[columns(names)] = np.array([unigrams, unigrams, 1.0]) / len(sources)
        weights[columns([PER_WORD])] = -1.5 * unigrams
    return weights


def collect_examples(task: Callable[..., Example | None], items: Sequence[object], jobs: int | None) -> list[Example]:
    examples = [e for e in progress(ordered_map(task, items, jobs), "units and oracles", len(items)) if e]
    if not examples:
        raise InputError("no sentence of these rows fits the training budget; raise it with --words")
    return examples


def fit_weights(
    examples: list[Example],
    validation: list[Example],
    sources: Sequence[str],
    settings: Settings,
    work: Path,
    start: Floats | None = None,
) -> tuple[Floats, float]:
    """The calibrated weights of the best epoch, and their validation score. `sources` name the probabilities."""
    trainer = Trainer.starting_at(_initial_weights(sources, settings.loss) if start is None else start)
    if (checkpoint := work / "svm.npz").exists():
        trainer.restore(checkpoint)
    while len(trainer.scores) < settings.epochs:
        trainer.epoch(examples, validation, settings.loss, settings.seed)
        trainer.save(checkpoint)
        report(f"epoch {len(trainer.scores)}: validation {settings.loss} F1 {trainer.scores[-1]:.2f}")
    weights = trainer.best
    if not settings.recall:  # a small validation set alone would only give its noise to the weights
        weights = calibrate(weights, validation + examples[: max(_ENOUGH_TO_CALIBRATE - len(validation), 0)], sources)
    score = validate(weights, validation)[settings.loss]
    report(f"kept epoch {trainer.scores.argmax() + 1}: validation {settings.loss} F1 {score:.2f}")
    return weights, score


def _borrow_trees(folder: Path, work: Path) -> int:
    words = LinearModel.load(folder).words
    if words is None:
        raise UsageError(f"{folder} has no word trees to take; give a model trained with the 'probabilities' features")
    with replacing(work / "words") as new:
        words.save(new)
    return words.depth


@lru_cache(maxsize=FOLDS + 1)
def _unweighted(work: Path, suffix: str, depth: int | None, settings: Settings) -> LinearModel:
    words = None if depth is None else WordModel.load(work / f"words{suffix}", depth)
    vocabulary = words.vocabulary if words else Vocabulary.load(work / "vocabulary")
    return LinearModel(settings.rules, settings.groups, vocabulary, words)


def _example(work: Path, depth: int | None, settings: Settings, budget: int, item: tuple[str, Row]) -> Example | None:
    suffix, row = item
    model = _unweighted(work, suffix, depth, settings)
    scorer = LinearScorer(model, outline_of(row.content, settings.parser))
    return build_example(
        scorer, settings.rules, row.references, settings.row_budget(row, budget), settings.loss, settings.recall
    )
