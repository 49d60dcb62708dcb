"""LightGBM's trees, evaluated for a whole table at once.

LightGBM walks one row through one tree, and the processor guesses wrong at many of the branches. Here each
split is applied to all rows without branching, which the compiler vectorizes.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from lightgbm import Booster
from numba import njit

from ilpsum.decode.problem import Array, Floats
from ilpsum.features.token_table import Table


class Forest(NamedTuple):
    """A row for each tree and a column for each split. A child comes after its parent, and leaf i is ~i."""

    columns: Array
    thresholds: Array
    categories: Array  # a bit for each category that goes left; 0 in a numerical split
    left: Array
    right: Array
    leaves: Array


def flatten(booster: Booster) -> Forest:
    """For trees with one output, over tables with no missing value and categories from 0 to 63."""
    blocks = booster.model_to_string().partition("end of trees")[0].split("\nTree=")[1:]
    trees = [dict(line.split("=") for line in block.strip().splitlines()[1:]) for block in blocks]
    width = max(int(tree["num_leaves"]) for tree in trees)

    def field(name: str, kind: type) -> Array:
        table: Array = np.zeros((len(trees), width + 1), kind)
        for row, tree in zip(table, trees, strict=True):
            values = tree[name].split()
            row[: len(values)] = values
        return table

    exact = field("threshold", np.float64)
    categories = np.zeros(exact.shape, np.uint64)
    for number, kinds in enumerate(field("decision_type", np.int32)):
        if splits := np.flatnonzero(kinds & 1).tolist():
            edges, bits = (list(map(int, trees[number][name].split())) for name in ("cat_boundaries", "cat_threshold"))
            for split in splits:
                at = int(exact[number, split])
                categories[number, split] = sum(b << 32 * i for i, b in enumerate(bits[edges[at] : edges[at + 1]]))
    rounded = exact.astype(np.float32)
    thresholds = np.where(rounded > exact, np.nextafter(rounded, np.float32(-np.inf)), rounded)
    left, right = field("left_child", np.int32), field("right_child", np.int32)
    return Forest(
        field("split_feature", np.int32), thresholds, categories, left, right, field("leaf_value", np.float64)
    )


def predict(forests: Sequence[Forest], table: Table) -> Floats:
    """A column for each forest, with the same log odds as its booster's."""
    columns = np.ascontiguousarray(table.T, np.float32)
    return np.column_stack([_predict(forest, columns) for forest in forests])


@njit(cache=True)
def _predict(forest: Forest, columns: Array) -> Array:
    size = columns.shape[1]
    sums, at = np.zeros(size), np.empty(size, np.int32)
    for tree in range(len(forest.leaves)):
        at[:] = 0 if forest.left[tree, 0] else -1
        split = np.int32(0)
        while forest.left[tree, split]:
            values, left, right = (
                columns[forest.columns[tree, split]],
                forest.left[tree, split],
                forest.right[tree, split],
            )
            threshold, categories = forest.thresholds[tree, split], forest.categories[tree, split]
            if categories:
                for i in range(size):
                    child = left if (categories >> np.uint64(np.int32(values[i]))) & np.uint64(1) else right
                    at[i] = child if at[i] == split else at[i]
            else:
                for i in range(size):
                    child = left if values[i] <= threshold else right
                    at[i] = child if at[i] == split else at[i]
            split = np.int32(split + 1)
        for i in range(size):
            sums[i] += forest.leaves[tree, ~at[i]]
    return sums
