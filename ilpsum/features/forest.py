"""LightGBM's trees, evaluated for a whole table at once.

LightGBM walks one row through one tree, and the processor guesses wrong at many of the branches. Here a set
of rows is a string of bits, so that one operation sends 64 rows through a split.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from lightgbm import Booster
from numba import njit

from ilpsum.analysis.codes import Table
from ilpsum.decode.problem import Array, Floats

_NONE, _ONE = np.uint64(0), np.uint64(1)
_MODULUS = np.uint64(67)  # the powers of two in a word all leave different remainders
_POSITION = np.zeros(_MODULUS, np.int64)
_POSITION[[2**bit % int(_MODULUS) for bit in range(64)]] = range(64)


class Forest(NamedTuple):
    """A row for each tree and a column for each split. A child comes after its parent, and leaf i is ~i."""

    columns: Array
    ranks: Array  # where a numerical split's threshold stands in its column's row of `edges`
    categories: Array  # a bit for each category that goes left; 0 in a numerical split
    left: Array
    right: Array
    leaves: Array
    edges: Array  # for each column, its thresholds in order
    counts: Array  # how many each column has; none if it holds categories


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
            starts, bits = (list(map(int, trees[number][name].split())) for name in ("cat_boundaries", "cat_threshold"))
            for split in splits:
                at = int(exact[number, split])
                categories[number, split] = sum(b << 32 * i for i, b in enumerate(bits[starts[at] : starts[at + 1]]))
    rounded = exact.astype(np.float32)
    thresholds = np.where(rounded > exact, np.nextafter(rounded, np.float32(-np.inf)), rounded)
    columns, left, right = (field(name, np.int32) for name in ("split_feature", "left_child", "right_child"))
    ranks, found = np.zeros_like(columns), []
    for column in range(booster.num_feature()):
        own = (columns == column) & (left != 0) & (categories == 0)
        distinct, ranks[own] = np.unique(thresholds[own], return_inverse=True)
        found.append(distinct)
    counts = np.array([len(row) for row in found])
    edges = np.array([np.pad(row, (0, counts.max() - len(row))) for row in found])
    return Forest(columns, ranks, categories, left, right, field("leaf_value", np.float64), edges, counts)


def predict(forests: Sequence[Forest], table: Table) -> Floats:
    """A column for each forest, with the same log odds as its booster's."""
    columns = np.ascontiguousarray(table.T, np.float32)
    return np.column_stack([_predict(forest, _row_sets(forest, columns), len(table)) for forest in forests])


@njit(cache=True)
def _row_sets(forest: Forest, columns: Array) -> Array:
    """For each column, the rows up to each of its thresholds, or else the rows of each category."""
    sets = np.zeros((len(columns), max(forest.edges.shape[1] + 1, 64), (columns.shape[1] + 63) // 64), np.uint64)
    for column, count in enumerate(forest.counts):
        values = columns[column]
        codes = np.zeros(len(values), np.int32) if count else values.astype(np.int32) & np.int32(63)
        for edge in forest.edges[column, :count]:  # quicker than bisection, which branches
            for row in range(len(values)):
                codes[row] += values[row] > edge
        for row, code in enumerate(codes):
            sets[column, code, row // 64] |= _ONE << np.uint64(row % 64)
        for rank in range(1, count):
            for word in range(sets.shape[2]):
                sets[column, rank, word] |= sets[column, rank - 1, word]
    return sets


@njit(cache=True)
def _predict(forest: Forest, sets: Array, size: int) -> Array:
    width = sets.shape[2]
    sums, passing = np.zeros(64 * width), np.empty(width, np.uint64)
    rows = np.empty((2 * forest.left.shape[1], width), np.uint64)  # at each split, and from the end at each leaf
    for tree in range(len(forest.leaves)):
        rows[0] = rows[-1] = ~_NONE
        split = 0
        while forest.left[tree, split]:
            column, categories = forest.columns[tree, split], forest.categories[tree, split]
            for word in range(width):
                passing[word] = _NONE if categories else sets[column, forest.ranks[tree, split], word]
            while categories:
                category = _lowest_bit(categories)
                for word in range(width):
                    passing[word] |= sets[column, category, word]
                categories &= categories - _ONE
            left, right = forest.left[tree, split], forest.right[tree, split]
            for word in range(width):
                rows[left, word] = rows[split, word] & passing[word]
                rows[right, word] = rows[split, word] & ~passing[word]
            split += 1
        for leaf in range(split + 1):
            for word in range(width):
                bits = rows[~leaf, word]
                while bits:
                    sums[64 * word + _lowest_bit(bits)] += forest.leaves[tree, leaf]
                    bits &= bits - _ONE
    return sums[:size]


@njit(cache=True)
def _lowest_bit(bits: np.uint64) -> np.int64:
    return np.int64(_POSITION[(bits & ~(bits - _ONE)) % _MODULUS])
