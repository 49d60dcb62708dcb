"""Train a linear model from rows of documents and summaries."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from statistics import median_low

from ilpsum.analysis.pipeline import outline_of
from ilpsum.errors import UsageError
from ilpsum.features.format1.word_model import SectionModel
from ilpsum.features.word_model import WordModel
from ilpsum.inputs.row import Row
from ilpsum.learn.corpus import fold_of, prepare_corpora, write_vocabularies
from ilpsum.learn.examples import Example, build_example
from ilpsum.learn.ranker_training import fit_ranker
from ilpsum.learn.settings import Settings
from ilpsum.learn.stages import Stages
from ilpsum.learn.weights import Lessons, weighted
from ilpsum.learn.word_training import fit_word_trees, held_out
from ilpsum.learn.workspace import workspace
from ilpsum.scoring.linear import LinearScorer
from ilpsum.scoring.model import LinearModel
from ilpsum.support.hashing import fingerprint
from ilpsum.support.saving import check_replaceable, saving_model
from ilpsum.units.rules import Rules


def train(
    rows: list[Row],
    output: Path,
    settings: Settings,
    *,
    validation: list[Row] | None = None,
    init: Path | None = None,
    trees: Path | None = None,
    jobs: int | None = None,
    sources: Sequence[str] = (),
) -> int:
    """Write a model to `output`, and return how many bad rows were left out.

    With `trees`, the ranker and the word trees are those of that model, and every row trains the SVM.
    """
    check_replaceable(output)
    start = LinearModel.load(init) if init else None
    corpus, held = prepare_corpora(rows, validation, settings.parser, jobs, settings.seed)
    origin, lender = (fingerprint(folder) if folder else None for folder in (init, trees))
    budgets = settings.budgets(corpus.rows)
    with workspace(output, asdict(settings), corpus.signature(), held.signature(), origin, lender) as work:
        recipe = _Recipe(Stages(work, init, settings.parser), settings, trees)
        recipe.forget()
        write_vocabularies(corpus, work)
        teaching: list[tuple[int | None, Row, int]] = [(None, *pair) for pair in zip(corpus.rows, budgets, strict=True)]
        if recipe.fits_trees:
            fit_ranker(corpus.rows, recipe.stages, jobs, settings.seed)
            fit_word_trees(corpus.rows, budgets, recipe.stages, jobs, settings.seed)
            teaching = [(fold_of(i), corpus.rows[i], budgets[i]) for i in held_out(len(corpus.rows))]
        model = recipe.unweighted(None)
        checking = [(None, *pair) for pair in zip(held.rows, settings.budgets(held.rows), strict=True)]
        lessons = Lessons(partial(_example, recipe), teaching, checking, ["trees"] if model.words else [])
        model, score = weighted(model, lessons, settings, work, jobs, start)
        record = {
            "data": list(sources),
            "rows": len(corpus.rows),
            "validation_rows": len(held.rows),
            "init": origin,
            "borrowed_trees": lender,
            "validation_f1": round(score, 2),
            "loss": settings.loss,
            "epochs": settings.epochs,
            "seed": settings.seed,
        }
        with saving_model(output) as new:
            replace(model, budget=median_low(budgets), training=record).save(new)
        recipe.forget()
    return corpus.skipped + held.skipped


@dataclass(frozen=True, slots=True)
class _Recipe:
    """How any process finds the model that scores a row."""

    stages: Stages
    settings: Settings
    lender: Path | None  # the model whose trees are borrowed

    @property
    def fits_trees(self) -> bool:
        return self.lender is None and "probabilities" in self.settings.groups

    def unweighted(self, fold: int | None) -> LinearModel:
        words = None
        if self.lender:
            words = _borrowed(self.lender)
        elif self.fits_trees:
            words = self.stages.model(fold, "ranker", "trees")
        vocabulary = (words or self.stages.model(None)).vocabulary
        return LinearModel(self.settings.rules, self.settings.groups, vocabulary, words, parser=self.settings.parser)

    def forget(self) -> None:
        self.stages.forget()
        _borrowed.cache_clear()


@lru_cache(maxsize=1)
def _borrowed(folder: Path) -> WordModel | SectionModel:
    words = LinearModel.load(folder).words
    if words is None:
        raise UsageError(f"{folder} has no word trees to take; give a model trained with the 'probabilities' features")
    return words


def _example(recipe: _Recipe, rules: Rules, item: tuple[int | None, Row, int]) -> Example | None:
    fold, row, budget = item
    settings = recipe.settings
    scorer = LinearScorer(recipe.unweighted(fold), outline_of(row.content, settings.parser, store=True))
    return build_example(scorer, rules, row.references, budget, settings.loss, settings.recall)
