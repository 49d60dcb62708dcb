"""The Python interface."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from ilpsum.analysis.document import Document
from ilpsum.analysis.language import warn_if_not_english
from ilpsum.analysis.pipeline import Content, analyze, read_source
from ilpsum.budget import Budget
from ilpsum.decode.solve import check_solver
from ilpsum.errors import IlpsumError, InputError, UsageError, require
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


class Summarizer:
    """A loaded model. Get one from `ilpsum.load`. Options are those of the command line, as keywords."""

    def __init__(self, model: "LinearModel | CupsModel") -> None:
        self._model = model

    @property
    def mode(self) -> str:
        return "ilp" if isinstance(self._model, LinearModel) else "cups"

    def summarize(
        self,
        text: str | Sequence[str] | None = None,
        *,
        passages: Sequence[Mapping[str, Any]] | None = None,
        **options: Any,
    ) -> Summary:
        """Summarize a text, a list of its sentences, or `passages` that share one budget."""
        if text is not None and passages is not None:
            raise UsageError("give a text or passages, not both")
        checked = self._checked(options)
        document, places = self._read(passages if passages is not None else text, checked)
        return self._summarize(document, checked, places)

    @overload
    def summarize_many(
        self, texts: Iterable[Content], *, errors: Literal["raise"] = ..., **options: Any
    ) -> Iterator[Summary]: ...

    @overload
    def summarize_many(
        self, texts: Iterable[Content], *, errors: Literal["yield"], **options: Any
    ) -> Iterator[Summary | IlpsumError]: ...

    def summarize_many(
        self, texts: Iterable[Content], *, errors: str = "raise", **options: Any
    ) -> Iterator[Summary | IlpsumError]:
        """Summarize lazily and in order. With `errors="yield"`, a bad text gives its `InputError` in its place."""
        if errors not in ("raise", "yield"):
            raise UsageError("errors must be 'raise' or 'yield'")
        if isinstance(texts, str):
            raise UsageError("summarize_many takes several texts; for one, call summarize")
        checked = self._checked(options)

        def attempt(text: Content) -> Summary | IlpsumError:
            try:
                document, places = self._read(text, checked)
                return self._summarize(document, checked, places)
            except InputError as error:
                if errors == "raise":
                    raise
                return error

        return map(attempt, texts)

    def compress(self, text: str | Sequence[str], **options: Any) -> Summary:
        """Shorten every sentence of a text with the span models. It needs a CUPS model."""
        checked = self._checked(options, compressing=True)
        return self._compress(self._read(text, checked)[0], checked)

    def _compress(self, document: Document, options: Options) -> Summary:
        selection = self._reading(document, options).compress(document.sentences, self._thresholds(options))
        return build_summary(document, selection, None)

    def _checked(self, given: dict[str, Any], *, compressing: bool = False) -> Options:
        options = Options.of(given)
        if compressing:
            if self.mode != "cups":
                raise UsageError("compressing needs a CUPS model; load 'cups' or a folder trained with --mode cups")
            options.refuse([*BUDGETS, "sentences", "decode", "block_trigrams"], "does not apply to compressing")
        options.check_for(self.mode)
        check_solver(options.solver)
        return options

    def _read(self, content: Any, options: Options) -> tuple[Document, Passages]:
        source = read_source(content)
        document = analyze(source, parser=options.parser)
        warn_if_not_english(document)
        return document, source.passages

    def _summarize(self, document: Document, options: Options, passages: Passages = ()) -> Summary:
        if options.check_for(self.mode) == "threshold":
            reading = self._reading(document, options)
            selection = reading.summarize(self._thresholds(options), options.block_trigrams, options.explain)
            return build_summary(document, selection, None, passages)
        budget = Budget.of(options, document.text)
        return build_summary(document, select(self._scorer(document, options), budget, options), budget, passages)

    def _scorer(self, document: Document, options: Options) -> Scorer:
        model = self._model
        if isinstance(model, LinearModel):
            return LinearScorer(model, document, model.rules.under(options))
        from ilpsum.neural.scorer import NeuralScorer

        return NeuralScorer(model, model.combiner, document, model.combiner.rules.under(options), options.plausibility)

    def _reading(self, document: Document, options: Options) -> "Reading":
        from ilpsum.neural.scorer import Reading

        assert not isinstance(self._model, LinearModel)
        return Reading(self._model, document, Rules().under(options))

    def _thresholds(self, options: Options) -> "Thresholds":
        assert not isinstance(self._model, LinearModel)
        asked = options.changed("sentences", "plausibility", "salience")
        return replace(self._model.thresholds, **{name: getattr(options, name) for name in asked})


def model_folder(model: str | PathLike[str]) -> Path:
    return SHIPPED / str(model) if model in MODES else Path(model)


def open_model(model: str | PathLike[str], device: str = "auto", *, remember: bool = False) -> Summarizer:
    folder = model_folder(model)
    with reading_model(folder) as stored:
        neural = stored["kind"] == "cups"
    if not neural:
        if device not in ("auto", "cpu"):
            raise UsageError("an ILP model runs on the CPU; a device needs --mode cups")
        return Summarizer(LinearModel.load(folder))
    cups = require("ilpsum.neural.model", "neural", "--mode cups").CupsModel(folder, device, remember=remember)
    cups.check()
    return Summarizer(cups)


def load(model: str | PathLike[str] = "ilp", *, device: str = "auto") -> Summarizer:
    """Load "ilp", "cups", or a folder made by `ilpsum train`."""
    return open_model(model, device)


_shipped = cache(load)


def summarize(text: str | Sequence[str] | None = None, *, mode: str = "ilp", **options: Any) -> Summary:
    """Summarize with a shipped model, in 50 words unless the options say otherwise."""
    if mode not in MODES:
        raise UsageError("mode must be 'ilp' or 'cups'; load a model folder with ilpsum.load")
    return _shipped(mode).summarize(text, **options)
