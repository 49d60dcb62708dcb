"""Boosted trees, stored in LightGBM's own text format."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ilpsum.errors import ModelError, first_line
from ilpsum.support.folders import read_packed, write_packed

try:
    from lightgbm import Booster as Booster
except OSError as error:
    raise ModelError(
        f"LightGBM did not load ({first_line(error)}); it needs OpenMP: install libgomp1 on Linux, or libomp on macOS"
    ) from error

Columns = Mapping[str, ArrayLike]
"""A table by the names of its columns. Trees record those names, so a later release may add or reorder columns."""


def save_trees(booster: Booster, path: Path) -> None:
    write_packed(path, booster.model_to_string())


def load_trees(path: Path) -> Booster:
    return Booster(model_str=read_packed(path))


def logits(booster: Booster, table: NDArray[np.floating]) -> NDArray[np.float64]:
    return np.asarray(booster.predict(table, raw_score=True, num_threads=1))


def as_table(columns: Columns, names: list[str]) -> NDArray[np.float32]:
    """The named columns, in that order. For stored trees, the names are their `feature_name()`."""
    return np.ascontiguousarray(np.array([columns[name] for name in names], dtype=np.float32).T)


def predict(booster: Booster, columns: Columns) -> NDArray[np.float64]:
    """The trees' raw scores, from the columns that they were trained on."""
    return logits(booster, as_table(columns, _names(booster)))


@lru_cache(maxsize=32)
def _names(booster: Booster) -> list[str]:
    return booster.feature_name()
