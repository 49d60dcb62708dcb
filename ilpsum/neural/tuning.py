"""Fit the two decoders to trained networks: the thresholds, and the combiner that feeds the ILP."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import lru_cache, partial
from itertools import product
from pathlib import Path
from statistics import median_low

import numpy as np

from ilpsum.analysis.pipeline import outline_of
from ilpsum.decode.problem import Floats
from ilpsum.inputs.row import Row
from ilpsum.learn.corpus import prepare_corpora, prepare_corpus
from ilpsum.learn.examples import Example, build_example
from ilpsum.learn.losses import f1, grams
from ilpsum.learn.settings import Settings
from ilpsum.learn.weights import Lessons, weighted
from ilpsum.learn.workspace import workspace
from ilpsum.neural.devices import jobs_for, pick_device
from ilpsum.neural.folder import saving_part, write_thresholds
from ilpsum.neural.model import CupsModel
from ilpsum.neural.scorer import NeuralScorer
from ilpsum.scoring.model import LinearModel
from ilpsum.selection.context import in_context
from ilpsum.selection.threshold import Thresholding, Thresholds, threshold, top_sentences
from ilpsum.support.folders import FORMAT_VERSION, SHIPPED
from ilpsum.support.hashing import fingerprint
from ilpsum.support.progress import progress, report
from ilpsum.support.saving import check_replaceable
from ilpsum.support.words import stems
from ilpsum.support.workers import ordered_map
from ilpsum.units.rules import GATE, Rules

_COUNTS = range(1, 5)
_CONTEXTS = (0.0, 0.5, 0.8)
_SALIENCES = [round(0.05 * step, 2) for step in range(2, 19)]


@lru_cache(maxsize=1)
def _model(output: Path, init: Path | None, device: str) -> CupsModel:
    return CupsModel(output, device, remember=True, init=init)


def _grid_scores(where: tuple[Path, Path | None, str], parser: str, plausibility: float, row: Row) -> Floats:
    """ROUGE-1 F1 for each sentence count, share of context and salience threshold."""
    model = _model(*where)
    scorer = NeuralScorer(model, model.combiner, outline_of(row.content, parser, store=True))
    decoder, (_, words) = Thresholding(scorer, Rules()), scorer.extraction
    decoder.candidates(top_sentences(decoder.ranked, _COUNTS[-1]))  # so that the networks see one batch
    references, scores = [grams(stems(text), 1) for text in row.references], []
    for count, context in product(_COUNTS, _CONTEXTS):
        candidates, alone = decoder.candidates(top_sentences(decoder.ranked, count))
        judgements = in_context(candidates, alone, words, context)
        for salience in _SALIENCES:
            chosen = threshold(candidates, judgements, plausibility, salience)
            kept = [t.stem for unit in candidates.units if chosen[unit.index] for t in unit.tokens if t.stem]
            scores.append(max(f1(grams(kept, 1), reference) for reference in references))
    return np.array(scores)


def tune_thresholds(
    rows: list[Row],
    output: Path,
    *,
    plausibility: float | None = None,
    init: Path | None = None,
    device: str = "auto",
    parser: str = "spacy",
    jobs: int | None = None,
    sources: Sequence[str] = (),
) -> int:
    """Choose the sentence count, the share of context and the salience threshold by ROUGE-1.

    The plausibility threshold is given, not tuned: ROUGE would always lower it, at the cost of grammar.
    """
    check_replaceable(output)
    _model.cache_clear()
    corpus = prepare_corpus(rows, parser, jobs)
    gate = _model(output, init, device).thresholds.plausibility if plausibility is None else plausibility
    task = partial(_grid_scores, (output, init, device), parser, gate)
    jobs = jobs_for(pick_device(device), jobs)
    means = 100 * np.mean(list(progress(ordered_map(task, corpus.rows, jobs), "thresholds", len(corpus.rows))), axis=0)
    count, context, salience = list(product(_COUNTS, _CONTEXTS, _SALIENCES))[means.argmax()]
    chosen = f"{count} sentences, plausibility {gate}, salience {salience}, context {context}"
    report(f"{chosen}: ROUGE-1 F1 {means.max():.2f}")
    with saving_part(output, "thresholds", init) as folder:
        record = {"data": list(sources), "rows": len(corpus.rows), "f1": round(float(means.max()), 2)}
        write_thresholds(folder, Thresholds(count, gate, salience, context), record)
    return corpus.skipped


@lru_cache(maxsize=1)
def _unweighted(trees: Path, settings: Settings) -> LinearModel:
    groups = tuple(dict.fromkeys([*settings.groups, "confidence", "neural"]))
    return replace(
        LinearModel.load(trees), rules=settings.rules, groups=groups, parser=settings.parser, format=FORMAT_VERSION
    )


def _example(
    where: tuple[Path, Path | None, str], trees: Path, settings: Settings, rules: Rules, item: tuple[Row, int]
) -> Example | None:
    row, budget = item
    outline = outline_of(row.content, settings.parser, store=True)
    scorer = NeuralScorer(_model(*where), _unweighted(trees, settings), outline)
    return build_example(scorer, replace(rules, gate=GATE), row.references, budget, settings.loss, settings.recall)


def train_combiner(
    rows: list[Row],
    output: Path,
    settings: Settings,
    *,
    validation: list[Row] | None = None,
    init: Path | None = None,
    trees: Path | None = None,
    device: str = "auto",
    jobs: int | None = None,
    sources: Sequence[str] = (),
) -> int:
    """Learn by structured SVM how the networks' scores, and the word trees of the ILP model `trees`, combine.

    Rows that the networks and the trees have not seen give the truest weights.
    """
    check_replaceable(output)
    _model.cache_clear()
    _unweighted.cache_clear()
    places = _model(output, init, device).places
    trees = trees or places.get("combiner", SHIPPED / "ilp")
    model = _unweighted(trees, settings)
    corpus, held = prepare_corpora(rows, validation, settings.parser, jobs, settings.seed)
    parts = [fingerprint(place) for place in (trees, *places.values())]
    with workspace(output, asdict(settings), corpus.signature(), held.signature(), parts) as work:
        budget = median_low(settings.budgets(corpus.rows))
        task = partial(_example, (output, init, device), trees, settings)
        teaching, checking = (list(zip(own.rows, settings.budgets(own.rows), strict=True)) for own in (corpus, held))
        lessons = Lessons(task, teaching, checking, ["encoder", "trees"] if model.words else ["encoder"])
        model, score = weighted(model, lessons, settings, work, jobs_for(pick_device(device), jobs), None)
        record = {"data": list(sources), "rows": len(corpus.rows), "trees": model.training.get("trees", model.training)}
        record["validation_f1"] = round(score, 2)
        with saving_part(output, "combiner", init) as folder:
            replace(model, budget=budget, training=record).save(folder)
    return corpus.skipped + held.skipped
