"""The files in which training keeps a word model's parts, and the models that they make."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ilpsum.features.cues import CueWeights
from ilpsum.features.targets import TARGETS
from ilpsum.features.vocabulary import Vocabulary
from ilpsum.features.word_model import WordModel
from ilpsum.learn.corpus import FOLDS
from ilpsum.scoring.model import LinearModel
from ilpsum.support.trees import load_trees

_base = lru_cache(maxsize=1)(LinearModel.load)


@dataclass(frozen=True, slots=True)
class Stages:
    """A part with a fold's number was fitted without that fold's rows, so that it may score them."""

    work: Path
    base: Path | None  # the model whose trees the new ones correct
    parser: str

    def path(self, part: str, fold: int | None = None) -> Path:
        return self.work / (part if fold is None else f"{part}-{fold}")

    def model(self, fold: int | None, *parts: str) -> WordModel:
        """The model that has the vocabulary and, if named, the "ranker" and the word "trees"."""
        return _model(self, fold, parts)

    def forget(self) -> None:
        _model.cache_clear()
        _base.cache_clear()


@lru_cache(maxsize=FOLDS + 1)
def _model(stages: Stages, fold: int | None, parts: tuple[str, ...]) -> WordModel:
    base = _base(stages.base).words if stages.base else None
    model = WordModel(Vocabulary.load(stages.path("vocabulary", fold)), CueWeights(0.0, {}), None, [], base)
    if "ranker" in parts:
        model.cues, model.ranker = CueWeights.load(stages.path("cues", fold)), load_trees(stages.path("ranker"))
    if "trees" in parts:
        model.boosters = [load_trees(stages.path("trees", fold) / target) for target in TARGETS]
    return model
