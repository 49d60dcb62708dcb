"""The gain that training maximizes: ROUGE less a reader's complaints, in a form that the ILP can optimize."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ilpsum.decode.problem import Floats
from ilpsum.features.coverage import STOP_STEMS, Gram
from ilpsum.features.faults import BAD_CUT, DANGLING, DEBRIS, EMPTY, KEY_FACT, MAIN_POINT, REPEATS, SETS_SCENE
from ilpsum.support.words import stems

ORDERS = {"rouge1": 1, "rouge2": 2}
# F1 is 2·overlap / (length + reference), so near a typical F1 a word pays only if it adds half that much.
WORD_COSTS = {"rouge1": 0.17, "rouge2": 0.06}
# A certain fault costs as much as this many of the reference's words. What readers welcome has a negative cost.
# They were set by blind readings of validation stories.
FAULT_COSTS = {
    DANGLING: 22.0,
    EMPTY: 9.0,
    DEBRIS: 18.0,
    REPEATS: 7.0,
    BAD_CUT: 2.5,
    MAIN_POINT: -17.0,
    KEY_FACT: -4.0,
    SETS_SCENE: -4.5,
}


def grams(sequence: Sequence[str], order: int) -> Counter[Gram]:
    return Counter(zip(sequence, strict=True) if order == 1 else pairwise(sequence))


def gains(concepts: Sequence[Gram], references: Sequence[str], order: int, *, content_only: bool = False) -> Floats:
    """For each concept, the share of the references that hold it."""
    counts = Counter(gram for text in references for gram in grams(stems(text), order))
    if content_only:
        counts = Counter({gram: count for gram, count in counts.items() if not STOP_STEMS.issuperset(gram)})
    return np.array([counts.get(gram, 0) for gram in concepts], float) / len(references)


def f1(predicted: Counter[Gram], reference: Counter[Gram]) -> float:
    return 2 * (predicted & reference).total() / max(predicted.total() + reference.total(), 1)
