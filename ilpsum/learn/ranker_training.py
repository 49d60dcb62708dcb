"""Fit the first stage: cue weights and trees that say how much of the summary each sentence holds."""

import sys
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from ilpsum.analysis.codes import Table
from ilpsum.analysis.outline import Outline
from ilpsum.analysis.pipeline import outline_of
from ilpsum.decode.problem import Floats
from ilpsum.features.coverage import STOP_STEMS
from ilpsum.features.ranker_table import ranker_cues
from ilpsum.features.word_model import Reading
from ilpsum.inputs.row import Row
from ilpsum.learn.boosting import binned, boost, stack
from ilpsum.learn.corpus import FOLDS, fold_of
from ilpsum.learn.cues import fit_cues_by_fold
from ilpsum.learn.stages import Stages
from ilpsum.support.progress import progress, report
from ilpsum.support.trees import as_table, save_trees
from ilpsum.support.words import stems
from ilpsum.support.workers import ordered_map
from ilpsum.support.writing import replacing

_MOST_SENTENCES = 800_000  # a larger corpus is sampled: evenly within each document, and long documents the most
_FEWEST_EACH = 40
_CUE_PENALTY = 60.0


def sentence_worth(outline: Outline, references: Sequence[str]) -> Floats:
    """The references' content words and bigrams in each sentence, for its length. The best three average 1."""
    wanted = [stems(reference) for reference in references]
    words = {own for reference in wanted for own in reference} - STOP_STEMS
    pairs = {pair for reference in wanted for pair in pairwise(reference) if not STOP_STEMS.issuperset(pair)}
    hits = np.array([len(words.intersection(own)) + len(pairs.intersection(pairwise(own))) for own in outline.stems])
    density = hits / np.array([len(own) + 10 for own in outline.stems])
    return density / max(float(np.sort(density)[-3:].mean()), 1e-9)


def _rows_of(stages: Stages, most: int, item: tuple[int, Row]) -> tuple[list[str], Table, list[list[str]], Floats]:
    number, row = item
    outline = outline_of(row.content, stages.parser)
    columns = Reading(stages.model(fold_of(number)), outline).ranker_table
    sample = np.sort(np.random.default_rng(number).permutation(len(outline.sentences))[:most])
    cues, names = list(ranker_cues(outline)), list(columns)
    worth = sentence_worth(outline, row.references)
    return names, as_table(columns, names)[sample], [cues[i] for i in sample], worth[sample]


def fit_ranker(rows: Sequence[Row], stages: Stages, jobs: int | None, seed: int) -> None:
    if stages.path("ranker").exists():
        return
    task = partial(_rows_of, stages, max(3 * _MOST_SENTENCES // len(rows), _FEWEST_EACH))
    tables, truths = [], []
    cues: list[list[str]] = []
    for names, table, own, worth in progress(ordered_map(task, enumerate(rows), jobs), "ranking", len(rows)):  # noqa: B007
        tables.append(table)
        truths.append(worth)
        cues += [list(map(sys.intern, sentence)) for sentence in own]
    owner = np.repeat(np.arange(len(rows)), list(map(len, tables)))
    table, truth = stack(tables), np.concatenate(truths)
    report(f"fitting the ranker on {len(table):,} sentences")
    fewest = int(np.clip(len(rows) // 1000, 3, 15))
    weights, folds, held_out = fit_cues_by_fold(cues, truth, owner, penalty=_CUE_PENALTY, fewest=fewest)
    table[:, names.index("cues")] = held_out
    for fold, fitted in [(None, weights), *enumerate(folds)]:
        with replacing(stages.path("cues", fold)) as new:
            fitted.save(new)
    ranker = boost(binned(table, names, [], "regression", jobs, seed), truth, owner % (2 * FOLDS) == 0)
    with replacing(stages.path("ranker")) as new:
        save_trees(ranker, new)
