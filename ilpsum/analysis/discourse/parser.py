"""Elementary discourse units, and the nucleus and satellite relations between those of one sentence."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from lightgbm import Booster
from numpy.typing import NDArray

from ilpsum.analysis.discourse.tables import Segment, arc_table, segment_table
from ilpsum.analysis.document import Sentence
from ilpsum.support.folders import SHIPPED, reading_model
from ilpsum.support.trees import load_trees, logits

NUCLEUS = "nucleus"  # a later nucleus of a multinuclear relation; every other relation names a satellite
_MOST_UNITS = 20  # the search is quartic, and a "sentence" with more units is a run of unpunctuated text


@dataclass(frozen=True, slots=True)
class DiscourseUnit:
    start: int
    stop: int
    parent: int  # its number in the sentence; -1 for the root
    relation: str


@dataclass(frozen=True, slots=True)
class DiscourseParser:
    segmenter: Booster
    attacher: Booster
    labeller: Booster
    relations: list[str]
    threshold: float  # on the segmenter's log odds

    def segment(self, sentence: Sentence) -> list[Segment]:
        tokens = sentence.tokens
        odds = logits(self.segmenter, segment_table(sentence)) if tokens[1:] else np.zeros(0)
        return [tokens[a:b] for a, b in pairwise([0, *(np.flatnonzero(odds > self.threshold) + 1), len(tokens)])]

    def attach(self, segments: list[Segment]) -> list[DiscourseUnit]:
        size = len(segments)
        if not 1 < size <= _MOST_UNITS:
            return [DiscourseUnit(segments[0][0].index, segments[-1][-1].index + 1, -1, NUCLEUS)]
        table = arc_table(segments)
        parents = best_projective_tree(logits(self.attacher, table).reshape(size, size))
        arcs = table[[i * size + (i if parent < 0 else parent) for i, parent in enumerate(parents)]]
        relations = [self.relations[label] for label in logits(self.labeller, arcs).argmax(axis=1)]
        return [
            DiscourseUnit(segment[0].index, segment[-1].index + 1, parent, relation if parent >= 0 else NUCLEUS)
            for segment, parent, relation in zip(segments, parents, relations, strict=True)
        ]


@cache
def load_discourse_parser(folder: Path = SHIPPED / "discourse") -> DiscourseParser:
    with reading_model(folder, "discourse") as stored:
        segmenter, attacher, labeller = (
            load_trees(folder / f"{name}.lightgbm.gz") for name in ("segmenter", "attacher", "labeller")
        )
        return DiscourseParser(segmenter, attacher, labeller, stored["relations"], stored["threshold"])


def best_projective_tree(scores: NDArray[np.float64]) -> list[int]:
    """Each unit's parent, or -1. scores[i, j] is for j as the parent of i, and scores[i, i] for i as the root."""
    Forest = tuple[float, tuple[tuple[int, int], ...]]

    @cache
    def tree(first: int, stop: int, parent: int) -> Forest:
        """The best single tree over first:stop, hung from `parent`."""
        options = []
        for head in range(first, stop):
            left, right = forest(first, head, head), forest(head + 1, stop, head)
            score = scores[head, head if parent < 0 else parent] + left[0] + right[0]
            options.append((score, (*left[1], (head, parent), *right[1])))
        return max(options)

    @cache
    def forest(first: int, stop: int, parent: int) -> Forest:
        splits = [(tree(first, middle, parent), forest(middle, stop, parent)) for middle in range(first + 1, stop + 1)]
        return max(((a[0] + b[0], a[1] + b[1]) for a, b in splits), default=(0.0, ()))

    return [parent for _, parent in tree(0, len(scores), -1)[1]]
