"""Fit boosted trees whose size suits the data, so that nobody has to tune them."""

import lightgbm
import numpy as np
from numpy.typing import NDArray

from ilpsum.analysis.codes import Table
from ilpsum.support.workers import cores

_WORTH_THREADS = 1_000_000  # rows; on fewer, threads mostly wait for each other, and crawl on a busy machine
_MOST_TREES = 160


def stack(tables: list[Table]) -> Table:
    """Join tables and empty the list, freeing each as it is copied."""
    joined = np.empty((sum(map(len, tables)), tables[0].shape[1]), np.float32)
    end = len(joined)
    while tables:
        table = tables.pop()
        joined[end - len(table) : end], end = table, end - len(table)
    return joined


def binned(
    table: Table, names: list[str], categorical: list[str], objective: str, jobs: int | None, seed: int
) -> lightgbm.Dataset:
    parameters = {
        "objective": objective,
        "learning_rate": 0.12,
        "num_leaves": int(np.clip(np.sqrt(len(table)) / 20, 8, 72)),
        "min_data_in_leaf": int(np.clip(len(table) // 400, 5, 400)),
        "feature_fraction": 0.4,
        "lambda_l2": 50,
        "max_bin": 63,
        "num_threads": (jobs or cores()) if len(table) > _WORTH_THREADS else 1,
        "deterministic": True,
        "force_col_wise": True,
        "feature_pre_filter": False,
        "seed": seed,
        "verbose": -1,
    }
    return lightgbm.Dataset(table, feature_name=names, categorical_feature=categorical, params=parameters).construct()


def boost(
    data: lightgbm.Dataset,
    truth: np.ndarray,
    held: NDArray[np.bool_],
    *,
    start: np.ndarray | None = None,
    rounds: int | None = None,
) -> lightgbm.Booster:
    """Train from the scores `start` for `rounds`, or else until the rows that are `held` out stop improving."""

    def subset(mask: NDArray[np.bool_]) -> lightgbm.Dataset:
        part = data.subset(np.flatnonzero(mask)).construct().set_label(truth[mask])  # type: ignore[arg-type]
        return part if start is None else part.set_init_score(start[mask])

    parameters = data.params or {}
    if rounds or not held.any():
        return lightgbm.train(parameters, subset(~held), rounds or 1)
    stop = lightgbm.early_stopping(15, verbose=False)
    return lightgbm.train(parameters, subset(~held), _MOST_TREES, valid_sets=[subset(held)], callbacks=[stop])
