"""Training rows as labelled encoder windows."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from ilpsum.analysis.pipeline import analyze
from ilpsum.features.format1.sections import sections
from ilpsum.features.targets import labels
from ilpsum.features.vocabulary import Vocabulary
from ilpsum.inputs.row import Row
from ilpsum.learn.oracles import deleted_spans, extraction_oracle, span_oracle
from ilpsum.neural.items import Item, Windows
from ilpsum.neural.part import load_tokenizer, section_items
from ilpsum.neural.settings import Architecture
from ilpsum.units.cuts.cups import cups_cuts

_FIRST_WINDOW = 0.7  # the share of a large corpus's stories that give their first window, not a later one

_vocabulary = lru_cache(maxsize=6)(Vocabulary.load)


@lru_cache(maxsize=1)
def _windows(architecture: Architecture) -> Windows:
    return Windows(load_tokenizer(architecture), architecture.window)


def label_row(
    name: str, architecture: Architecture, parser: str, sample: bool, task: tuple[int, Row, Path]
) -> list[Item]:
    """`task` is a row's number, the row, and a vocabulary that was counted without it.

    With `sample`, the extractor gets one window of the story: more stories teach it more than more windows.
    """
    number, row, vocabulary = task
    windows, document = _windows(architecture), analyze(row.content, parser=parser, store=True)
    chosen = document.sentences if name == "plausibility" else extraction_oracle(document.sentences, row.references)
    if name == "extractor":
        counts = _vocabulary(vocabulary) if architecture.side_features else None
        items = [item for section in sections(document) for item in section_items(windows, section, counts)]
        items = [item for item in items if item.words]
        if sample and items:
            items = [items[(np.random.default_rng(number).geometric(_FIRST_WINDOW) - 1) % len(items)]]
        for item in items:
            item.span_labels = [document.sentences[key] in chosen for key in item.span_keys]
            item.word_labels = labels([document.tokens[key] for key in item.word_keys], row.references)
        return items
    items = []
    for sentence, pieces in zip(chosen, windows.pieces(chosen) if chosen else [], strict=True):
        cuts = cups_cuts(sentence)
        if name == "plausibility":
            truth = deleted_spans(sentence, cuts, row.references[0])
        else:
            truth = span_oracle(sentence, cuts, row.references)
        for item in windows.of_cuts(sentence, pieces, cuts):
            item.span_labels = [truth[key] for key in item.span_keys]
            items.append(item)
    return items
