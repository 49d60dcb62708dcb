"""Training rows as labelled encoder windows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from ilpsum.analysis.document import Document, Sentence
from ilpsum.analysis.pipeline import analyze
from ilpsum.decode.problem import Floats
from ilpsum.features.targets import labels
from ilpsum.features.vocabulary import Vocabulary
from ilpsum.inputs.row import Row
from ilpsum.learn.oracles import deleted_spans, extraction_oracle, span_oracle
from ilpsum.neural.items import Item, Spans, spans_of
from ilpsum.neural.part import load_windows
from ilpsum.neural.questions import extractor_items, span_items
from ilpsum.neural.settings import Architecture
from ilpsum.units.cuts.cups import cups_cuts
from ilpsum.units.cuts.cut import Cut, cut_between
from ilpsum.units.cuts.headline import with_headline_cuts

_FIRST_WINDOW = 0.7  # the share of a large corpus's stories that give their first window, not a later one

_vocabulary = lru_cache(maxsize=7)(Vocabulary.load)
_windows = lru_cache(maxsize=2)(load_windows)


@dataclass(frozen=True, slots=True)
class JudgedRow(Row):
    """One sentence whose cuts a reader has judged. It teaches the plausibility model which cuts are faulty."""

    cuts: tuple[tuple[int, int, bool], ...] = ()  # the first and the stopping character, and whether it is faulty


@dataclass(frozen=True, slots=True)
class Viewer:
    """All that a worker needs to make one network's windows."""

    name: str
    architecture: Architecture
    vocabulary: Path

    def items(self, document: Document, spans: Spans) -> list[Item]:
        windows = _windows(self.architecture)
        if self.name != "extractor":
            return span_items(self.name, self.architecture, windows, document, document.numbered, spans)
        counts = _vocabulary(self.vocabulary) if self.architecture.side_features else None
        return [item for item in extractor_items(windows, counts, document, document.numbered) if item.words]


@dataclass(frozen=True, slots=True)
class Labelled:
    items: list[Item]
    for_teacher: list[Item]  # the same text, as the teacher reads it


def label_row(parser: str, one_window: bool, teacher: Viewer | None, task: tuple[int, Row, Viewer]) -> Labelled:
    """With `one_window`, a story gives only one window: more stories teach more than more windows.

    The teacher then reads one too. That is the costly step, so the student also takes all its own windows within it.
    """
    number, row, student = task
    document = analyze(row.content, parser=parser, store=True)
    spans, truth = ({}, None) if student.name == "extractor" else _labelled_spans(student.name, document, row)
    items = student.items(document, spans)
    for_teacher = teacher.items(document, spans) if teacher else []
    if one_window and items and student.name != "plausibility":
        drawn = np.random.default_rng(number).geometric(_FIRST_WINDOW) - 1 if student.name == "extractor" else 0
        for_teacher = for_teacher[:1]
        items = [item for i, item in enumerate(items) if i == drawn % len(items) or _is_within(item, for_teacher)]
    if truth is None:
        _label_extraction(items, document, row.references)
    else:
        for item in items:
            item.span_labels = truth[item.span_keys]
    return Labelled(items, for_teacher)


def _is_within(item: Item, others: list[Item]) -> bool:
    """Whether another network's windows hold the middle of this one."""
    middle = item.span_keys[len(item.span_keys) // 2]
    return any(middle in other.span_keys for other in others)


def _label_extraction(items: list[Item], document: Document, references: Sequence[str]) -> None:
    chosen = {sentence.index for sentence in extraction_oracle(document.sentences, references)}
    for item in items:
        item.span_labels = np.array([[key in chosen] for key in item.span_keys], np.float16)
        item.word_labels = labels([document.tokens[key] for key in item.word_keys], references).astype(np.float16)


def _labelled_spans(name: str, document: Document, row: Row) -> tuple[Spans, Floats]:
    """The spans, and for each whether it is deleted and whether deleting it is a fault. Either may be unknown."""
    sentences = extraction_oracle(document.sentences, row.references) if name == "salience" else document.sentences
    cuts, truth = [], []
    for sentence in sentences:
        own = cups_cuts(sentence)
        if isinstance(row, JudgedRow):
            judged = dict.fromkeys(own, np.nan) | _judged_cuts(sentence, row)
            own = list(judged)
            truth += [(np.nan, faulty) for faulty in judged.values()]
        elif name == "salience":
            truth += [(deleted, np.nan) for deleted in span_oracle(sentence, own, row.references)]
        else:
            own = with_headline_cuts(sentence, own)
            truth += [(deleted, np.nan) for deleted in deleted_spans(sentence, own, row.references[0])]
        cuts.append(own)
    return spans_of(sentences, cuts), np.array(truth, float).reshape(-1, 2)


def _judged_cuts(sentence: Sentence, row: JudgedRow) -> dict[Cut, float]:
    found = [(cut_between(sentence, start, end, "judged"), faulty) for start, end, faulty in row.cuts]
    return {cut: float(faulty) for cut, faulty in found if cut}
