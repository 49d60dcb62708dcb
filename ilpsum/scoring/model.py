"""The linear model: weights over unit features and coverage terms, the trees that feed them, and its folder."""

from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from ilpsum.errors import ModelError
from ilpsum.features.format1.word_model import SectionModel
from ilpsum.features.groups import GROUPS
from ilpsum.features.vocabulary import Vocabulary
from ilpsum.features.weights import Weights
from ilpsum.features.word_model import WordModel, load_word_model
from ilpsum.support.folders import FORMAT_VERSION, reading_model, write_metadata
from ilpsum.units.rules import Rules

_WEIGHTS, _PLAIN_WEIGHTS = "weights.json.gz", "plain-weights.json.gz"


@dataclass(slots=True)
class LinearModel:
    rules: Rules
    groups: tuple[str, ...]
    vocabulary: Vocabulary
    words: WordModel | SectionModel | None
    weights: Weights = field(default_factory=Weights)
    plain_weights: Weights | None = None  # trained without the terms for coherence, to use where those are off
    budget: int = 50  # in words; what the weights were trained for
    parser: str = "spacy"
    training: dict[str, Any] = field(default_factory=dict)
    format: int = FORMAT_VERSION

    def under(self, rules: Rules) -> "LinearModel":
        """The model with the weights that suit these rules."""
        return replace(self, weights=self.plain_weights) if self.plain_weights and not rules.coherence else self

    def save(self, folder: Path) -> None:
        trees = self.words and ("two stages" if isinstance(self.words, WordModel) else "sections")
        settings = {"rules": asdict(self.rules), "features": self.groups, "trees": trees, "budget": self.budget}
        write_metadata(
            folder,
            "ilp",
            **settings,
            plain_weights=bool(self.plain_weights),
            parser=self.parser,
            training=self.training,
        )
        self.weights.save(folder / _WEIGHTS)
        if self.plain_weights:
            self.plain_weights.save(folder / _PLAIN_WEIGHTS)
        if self.words:
            self.words.save(folder)
        else:
            self.vocabulary.save(folder / "vocabulary.json.gz")

    @classmethod
    def load(cls, folder: Path) -> "LinearModel":
        with reading_model(folder, "ilp") as stored:
            if stored["format"] == 1:
                stored = _from_format_1(stored)
            unknown = (stored["rules"].keys() - {rule.name for rule in fields(Rules)}) | (
                set(stored["features"]) - GROUPS.keys()
            )
            if unknown:
                raise ModelError(f"{folder} uses '{min(unknown)}', from a newer release; upgrade ilpsum to read it")
            words = stored["trees"] and load_word_model(folder, two_stages=stored["trees"] == "two stages")
            return cls(
                rules=Rules(**stored["rules"]),
                groups=tuple(stored["features"]),
                vocabulary=words.vocabulary if words else Vocabulary.load(folder / "vocabulary.json.gz"),
                words=words,
                weights=Weights.load(folder / _WEIGHTS) if stored["format"] > 1 else Weights.load_hashed(folder),
                plain_weights=Weights.load(folder / _PLAIN_WEIGHTS) if stored["plain_weights"] else None,
                budget=int(stored["budget"]),
                parser=stored["parser"],
                training=stored["training"],
                format=stored["format"],
            )


def _from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    trees = None if stored["word_model_bases"] is None else "sections"
    return stored | {"trees": trees, "plain_weights": False, "parser": stored["training"].get("parser", "spacy")}
