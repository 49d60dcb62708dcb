"""A model at work: the steps that the Python interface, the commands and comparisons share."""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ilpsum.analysis.document import Document
from ilpsum.analysis.language import warn_if_not_english
from ilpsum.analysis.pipeline import analyze, read_source
from ilpsum.budget import Budget
from ilpsum.decode.solve import check_solver
from ilpsum.errors import UsageError, require
from ilpsum.linear import LinearModel, LinearScorer
from ilpsum.options import BUDGETS, Options
from ilpsum.result import Passages, build_summary
from ilpsum.scoring import Scorer
from ilpsum.selection import select
from ilpsum.storage import SHIPPED, reading_model
from ilpsum.summary import Summary
from ilpsum.units.rules import Rules

if TYPE_CHECKING:
    from ilpsum.neural.folder import Thresholds
    from ilpsum.neural.model import CupsModel
    from ilpsum.neural.scorer import Reading

MODES = ("ilp", "cups")


def model_folder(model: str | PathLike[str]) -> Path:
    return SHIPPED / str(model) if model in MODES else Path(model)


def read_document(content: Any, options: Options) -> tuple[Document, Passages]:
    source = read_source(content)
    document = analyze(source, parser=options.parser)
    warn_if_not_english(document)
    return document, source.passages


@dataclass(frozen=True, slots=True)
class Engine:
    model: "LinearModel | CupsModel"

    @classmethod
    def open(cls, model: str | PathLike[str], device: str = "auto", *, remember: bool = False) -> "Engine":
        folder = model_folder(model)
        with reading_model(folder) as stored:
            neural = stored["kind"] == "cups"
        if not neural:
            if device not in ("auto", "cpu"):
                raise UsageError("an ILP model runs on the CPU; a device needs --mode cups")
            return cls(LinearModel.load(folder))
        cups = require("ilpsum.neural.model", "neural", "--mode cups").CupsModel(folder, device, remember=remember)
        cups.check()
        return cls(cups)

    @property
    def mode(self) -> str:
        return "ilp" if isinstance(self.model, LinearModel) else "cups"

    def options(self, given: dict[str, Any], *, compressing: bool = False) -> Options:
        options = Options.of(given)
        if compressing:
            if self.mode != "cups":
                raise UsageError("compressing needs a CUPS model; load 'cups' or a folder trained with --mode cups")
            options.refuse([*BUDGETS, "sentences", "decode", "block_trigrams"], "does not apply to compressing")
        options.check_for(self.mode)
        check_solver(options.solver)
        return options

    def summarize(self, document: Document, options: Options, passages: Passages = ()) -> Summary:
        if options.check_for(self.mode) == "threshold":
            reading, limits = self._thresholding(document, options)
            selection = reading.summarize(limits, options.block_trigrams, options.explain)
            return build_summary(document, selection, None, passages)
        budget = Budget.of(options, document.text)
        return build_summary(document, select(self._scorer(document, options), budget, options), budget, passages)

    def compress(self, document: Document, options: Options, passages: Passages = ()) -> Summary:
        reading, limits = self._thresholding(document, options)
        return build_summary(document, reading.compress(document.sentences, limits), None, passages)

    def _scorer(self, document: Document, options: Options) -> Scorer:
        model = self.model
        if isinstance(model, LinearModel):
            return LinearScorer(model, document, model.rules.under(options))
        from ilpsum.neural.scorer import NeuralScorer

        return NeuralScorer(model, model.combiner, document, model.combiner.rules.under(options), options.plausibility)

    def _thresholding(self, document: Document, options: Options) -> tuple["Reading", "Thresholds"]:
        from ilpsum.neural.scorer import Reading

        assert not isinstance(self.model, LinearModel)
        asked = {name: getattr(options, name) for name in options.changed("sentences", "plausibility", "salience")}
        return Reading(self.model, document, Rules().under(options)), replace(self.model.thresholds, **asked)
