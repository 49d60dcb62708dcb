"""Fit the word and bigram trees so that no training story's probabilities depend on its own summary."""

from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

from ilpsum.analysis.codes import Table
from ilpsum.analysis.pipeline import analyze
from ilpsum.features.format1.sections import sections
from ilpsum.features.format1.token_table import CATEGORICAL
from ilpsum.features.format1.word_model import WordModel
from ilpsum.features.targets import TARGETS, labels, stemmed_tokens
from ilpsum.features.vocabulary import Vocabulary
from ilpsum.inputs.row import Row
from ilpsum.support.progress import progress, report
from ilpsum.support.workers import cores, ordered_map
from ilpsum.support.writing import replacing

FOLDS = 5
HELD_OUT = 2_000  # of a large corpus, this many stories train the SVM and the others the trees
_OPENING = 130  # every story gives its first tokens, and a sample of the others
_SAMPLED = 110
_MOST_TOKENS = 6_000_000
_WORTH_THREADS = 1_000_000  # tokens; on fewer, threads mostly wait for each other, and crawl on a busy machine
_MOST_TREES = 260


def is_large(size: int) -> bool:
    return size >= FOLDS * HELD_OUT // 2


def fold_of(number: int) -> int:
    return number % FOLDS


def held_out(size: int) -> list[int]:
    """The rows that train the SVM."""
    return list(range(0, size, FOLDS))[:HELD_OUT] if is_large(size) else list(range(size))


@lru_cache(maxsize=FOLDS + 1)
def _tabler(work: Path, fold: int, base: tuple[Path, int] | None) -> WordModel:
    return WordModel(Vocabulary.load(work / f"vocabulary-{fold}"), [], WordModel.load(*base) if base else None)


def _rows_of(
    work: Path, base: tuple[Path, int] | None, parser: str, share: float, item: tuple[int, Row]
) -> tuple[Table, NDArray[np.bool_]]:
    number, row = item
    model = _tabler(work, fold_of(number), base)
    parts = [section for section in sections(analyze(row.content, parser=parser)) if stemmed_tokens(section)]
    table = np.vstack([model.table(section) for section in parts])
    truth = np.vstack([labels(stemmed_tokens(section), row.references) for section in parts])
    chance = np.where(np.arange(len(table)) < _OPENING, 1.0, _SAMPLED / max(len(table) - _OPENING, 1))
    keep = np.random.default_rng(number).random(len(table)) < np.minimum(chance, 1) * share
    return table[keep], truth[keep]


def fit_word_models(
    rows: Sequence[Row], work: Path, base: tuple[Path, int] | None, parser: str, jobs: int | None, seed: int
) -> None:
    """Write `words-K` for scoring the held-out rows of fold K, and `words` to ship.

    The vocabularies `vocabulary-K`, which leave fold K out, and `vocabulary` must be in `work`.
    """
    if (work / "words").exists():
        return
    share = min(_MOST_TOKENS / (len(rows) * (_OPENING + _SAMPLED)), 1.0)
    task = partial(_rows_of, work, base, parser, share)
    parts = list(progress(ordered_map(task, enumerate(rows), jobs), "word features", len(rows)))
    owner = np.repeat(np.arange(len(rows)), [len(table) for table, _ in parts])
    truth = np.vstack([answers for _, answers in parts])
    table = np.empty((len(owner), parts[0][0].shape[1]), np.float32)
    end = len(table)
    while parts:  # freed as they are copied
        part = parts.pop()[0]
        table[end - len(part) : end], end = part, end - len(part)
    starts = table[:, -len(TARGETS) :].astype(float) if base else None
    data = lightgbm.Dataset(
        table, categorical_feature=CATEGORICAL, params=_parameters(len(owner), jobs, seed)
    ).construct()
    del table
    base_model = WordModel.load(*base) if base else None

    def fit(
        name: str, vocabulary: str, held: NDArray[np.bool_], rounds: list[int] | None = None
    ) -> list[lightgbm.Booster]:
        boosters = []
        for target, label in enumerate(TARGETS):
            report(f"fitting {label} trees on {(~held).sum():,} tokens")
            start = None if starts is None else starts[:, target]
            boosters.append(_boost(data, truth[:, target], start, held, rounds[target] if rounds else None))
        save(name, vocabulary, boosters)
        return boosters

    def save(name: str, vocabulary: str, boosters: list[lightgbm.Booster]) -> None:
        with replacing(work / name) as new:
            WordModel(Vocabulary.load(work / vocabulary), boosters, base_model).save(new)

    if is_large(len(rows)):
        save("words", "vocabulary", fit("words-0", "vocabulary-0", np.isin(owner, held_out(len(rows)))))
        return
    fitted = [fit(f"words-{fold}", f"vocabulary-{fold}", owner % FOLDS == fold) for fold in range(FOLDS)]
    rounds = np.mean([[booster.current_iteration() for booster in pair] for pair in fitted], axis=0)
    fit("words", "vocabulary", np.zeros(len(owner), bool), [max(round(count), 1) for count in rounds])


def _parameters(tokens: int, jobs: int | None, seed: int) -> dict[str, Any]:
    """Smaller trees for less data, so that nobody has to tune them."""
    return {
        "objective": "binary",
        "learning_rate": 0.1,
        "num_leaves": int(np.clip(np.sqrt(tokens) / 22, 8, 96)),
        "min_data_in_leaf": int(np.clip(tokens // 400, 5, 400)),
        "feature_fraction": 0.4,
        "lambda_l2": 50,
        "max_bin": 127,
        "num_threads": (jobs or cores()) if tokens > _WORTH_THREADS else 1,
        "deterministic": True,
        "force_col_wise": True,
        "seed": seed,
        "verbose": -1,
    }


def _boost(
    data: lightgbm.Dataset,
    truth: NDArray[np.bool_],
    start: NDArray[np.float64] | None,
    held: NDArray[np.bool_],
    rounds: int | None,
) -> lightgbm.Booster:
    """Train for `rounds`, or else until the held-out tokens stop improving."""

    def subset(mask: NDArray[np.bool_]) -> lightgbm.Dataset:
        part = data.subset(np.flatnonzero(mask)).construct().set_label(truth[mask])  # type: ignore[arg-type]
        return part if start is None else part.set_init_score(start[mask])

    parameters = data.params or {}
    if rounds or not held.any():
        return lightgbm.train(parameters, subset(~held), rounds or 1)
    stop = lightgbm.early_stopping(15, verbose=False)
    return lightgbm.train(parameters, subset(~held), _MOST_TREES, valid_sets=[subset(held)], callbacks=[stop])
