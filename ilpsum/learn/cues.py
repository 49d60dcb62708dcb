"""Fit `CueWeights`, with scores for the training rows that come from other documents' rows alone."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.linear_model import LogisticRegression, Ridge

from ilpsum.decode.problem import Floats
from ilpsum.features.cues import CueWeights
from ilpsum.learn.corpus import FOLDS

_NEGLIGIBLE = 0.02  # of the mean weight


def fit_cues(
    rows: Sequence[Sequence[str]], targets: ArrayLike, documents: ArrayLike, *, penalty: float, fewest: int = 3
) -> tuple[CueWeights, Floats]:
    """The weights, and each row's held-out score. True-or-false targets give log odds, and numbers a ridge fit.

    `documents` numbers each row's document. A cue counts only if `fewest` documents have it.
    """
    weights, _, held_out = fit_cues_by_fold(rows, targets, documents, penalty=penalty, fewest=fewest)
    return weights, held_out


def fit_cues_by_fold(
    rows: Sequence[Sequence[str]], targets: ArrayLike, documents: ArrayLike, *, penalty: float, fewest: int = 3
) -> tuple[CueWeights, list[CueWeights], Floats]:
    """As `fit_cues`, and between its results the weights that leave out each fold."""
    answers, owners = np.asarray(targets), np.asarray(documents)
    names = _common_cues(rows, owners.tolist(), fewest)
    matrix = _matrix(rows, names)
    held_out, folds = np.zeros(len(rows)), []
    for fold in range(FOLDS):
        held = owners % FOLDS == fold
        bias, weights = _fit(matrix[~held], answers[~held], penalty)
        held_out[held] = bias + matrix[held] @ weights
        folds.append(_named(names, bias, weights))
    return _named(names, *_fit(matrix, answers, penalty)), folds, held_out


def _named(names: list[str], bias: float, weights: Floats) -> CueWeights:
    least = _NEGLIGIBLE * np.abs(weights).sum() / max(len(names), 1)
    kept = {name: float(f"{weight:.3g}") for name, weight in zip(names, weights, strict=True) if abs(weight) > least}
    return CueWeights(bias, kept)


def _common_cues(rows: Sequence[Sequence[str]], owners: list[int], fewest: int) -> list[str]:
    by_document: dict[int, set[str]] = {}
    for row, owner in zip(rows, owners, strict=True):
        by_document.setdefault(owner, set()).update(row)
    counts = Counter(cue for cues in by_document.values() for cue in cues)
    return sorted(cue for cue, count in counts.items() if count >= fewest)


def _matrix(rows: Sequence[Sequence[str]], names: list[str]) -> sparse.csr_array:
    numbers = {name: number for number, name in enumerate(names)}
    known = [[numbers[cue] for cue in row if cue in numbers] for row in rows]
    columns = np.array([number for row in known for number in row], dtype=np.int32)
    pointers = np.cumsum([0, *map(len, known)], dtype=np.int32)
    matrix = sparse.csr_array((np.ones(len(columns)), columns, pointers), shape=(len(rows), len(names)))
    matrix.sum_duplicates()
    return matrix


def _fit(matrix: sparse.csr_array, answers: np.ndarray, penalty: float) -> tuple[float, Floats]:
    if not matrix.shape[1] or len(np.unique(answers)) < 2:
        return 0.0, np.zeros(matrix.shape[1])
    if answers.dtype == bool:
        model = LogisticRegression(C=1 / penalty, max_iter=300).fit(matrix, answers)
    else:
        model = Ridge(alpha=penalty, solver="sparse_cg", tol=1e-3).fit(matrix, answers)
    return float(np.ravel(model.intercept_)[0]), np.ravel(model.coef_)
