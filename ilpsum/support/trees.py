"""Boosted trees, stored in LightGBM's own text format."""

from pathlib import Path

import numpy as np
from lightgbm import Booster
from numpy.typing import NDArray

from ilpsum.support.folders import read_packed, write_packed


def save_trees(booster: Booster, path: Path) -> None:
    write_packed(path, booster.model_to_string())


def load_trees(path: Path) -> Booster:
    return Booster(model_str=read_packed(path))


def logits(booster: Booster, table: NDArray[np.floating]) -> NDArray[np.float64]:
    return np.asarray(booster.predict(table, raw_score=True, num_threads=1))
