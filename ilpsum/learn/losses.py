"""The gain that training maximizes: ROUGE less a reader's complaints, in a form that the ILP can optimize."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ilpsum.decode.problem import Floats
from ilpsum.features.coverage import STOP_STEMS, Gram
from ilpsum.features.faults import BAD_CUT, DANGLING, DEBRIS, EMPTY, KEY_FACT, MAIN_POINT, REPEATS
from ilpsum.support.words import stems

ORDERS = {"rouge1": 1, "rouge2": 2}
# F1 is 2·overlap / (length + reference), so near a typical F1 a word pays only if it adds half that much.
WORD_COSTS = {"rouge1": 0.17, "rouge2": 0.06}
# A certain fault costs as much as this many of the reference's words. Stating the main point avoids one.
FAULT_COSTS = {DANGLING: 12.0, EMPTY: 8.0, DEBRIS: 16.0, REPEATS: 6.0, BAD_CUT: 3.0, MAIN_POINT: -16.0, KEY_FACT: -3.5}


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
