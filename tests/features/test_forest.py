import lightgbm
import numpy as np
import pytest

from ilpsum.analysis.codes import DEPS, ENTITIES, TAGS
from ilpsum.features.forest import flatten, predict
from ilpsum.support.trees import logits


def table_of(random, rows):
    return np.column_stack([random.integers(0, 64, (rows, 2)), random.normal(size=(rows, 3))]).astype(np.float32)


@pytest.mark.parametrize(("seed", "rows"), [(0, 3000), (1, 3000), (2, 200), (3, 5)])  # five rows allow no split
def test_flattened_trees_predict_what_lightgbm_does(seed, rows):
    random = np.random.default_rng(seed)
    table = table_of(random, rows)
    truth = (table[:, 0] % 3 == 0) + table[:, 2] * (table[:, 1] > 40) + random.normal(size=rows) > 0.5
    data = lightgbm.Dataset(table, truth, categorical_feature=[0, 1])
    booster = lightgbm.train({"objective": "binary", "verbosity": -1, "num_threads": 1}, data, 20)
    forest, unseen = flatten(booster), table_of(random, 500)
    edges = forest.edges[2, :100]
    unseen[: 2 * len(edges), 2] = [*edges, *np.nextafter(edges, np.float32(np.inf))]
    np.testing.assert_allclose(predict([forest], unseen)[:, 0], logits(booster, unseen), atol=1e-12)


def test_every_category_fits_the_bits_of_a_split():
    assert max(*TAGS.values(), *DEPS.values(), *ENTITIES.values()) < 64
