"""The public functions, and the one place that picks a scorer and a decoder."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, Unpack, overload

from ilpsum.analysis.language import warn_if_not_english
from ilpsum.analysis.outline import Outline
from ilpsum.analysis.pipeline import outline_of
from ilpsum.decode.solve import check_solver
from ilpsum.errors import BudgetError, InputError, UsageError, needing, warn
from ilpsum.features.focus.model import Answers
from ilpsum.inputs.source import Content
from ilpsum.options import BUDGETS, Keywords, Options
from ilpsum.scoring.focus import Focus
from ilpsum.scoring.linear import LinearScorer
from ilpsum.scoring.model import LinearModel
from ilpsum.scoring.scorer import ExtractingScorer, Scorer
from ilpsum.scoring.user import UserScorer, find_function
from ilpsum.selection.budget import Budget
from ilpsum.selection.result import build_summary
from ilpsum.selection.select import select
from ilpsum.selection.threshold import Thresholding, Thresholds
from ilpsum.summary import Summary
from ilpsum.support.folders import MODES, model_folder, reading_model
from ilpsum.support.workers import in_batches
from ilpsum.units.rules import GATE, Rules

if TYPE_CHECKING:
    from ilpsum.neural.model import CupsModel

_GPU_BATCH = 16  # texts
_AS_PASSAGES = "each string of a list is one sentence, so pass whole passages as passages=[{'text': ...}, ...]"


class Summarizer:
    """A loaded model. Get one from `ilpsum.load`. Options are those of the command line, as keywords."""

    def __init__(self, model: "LinearModel | CupsModel", device: str = "auto") -> None:
        self._model, self._device = model, device

    @property
    def mode(self) -> str:
        return "ilp" if isinstance(self._model, LinearModel) else "cups"

    def summarize(
        self,
        text: str | Sequence[str] | None = None,
        *,
        passages: Sequence[Mapping[str, Any]] | None = None,
        **options: Unpack[Keywords],
    ) -> Summary:
        """Summarize a text, a list of its sentences, or `passages` that share one budget."""
        if text is not None and passages is not None:
            raise UsageError("give a text or passages, not both")
        checked = self.check_options(options)
        return self.summarize_document(self.read(text if passages is None else passages, checked), checked)

    @overload
    def summarize_many(
        self, texts: Iterable[Content], *, errors: Literal["raise"] = ..., **options: Unpack[Keywords]
    ) -> Iterator[Summary]: ...

    @overload
    def summarize_many(
        self, texts: Iterable[Content], *, errors: Literal["yield"], **options: Unpack[Keywords]
    ) -> Iterator[Summary | InputError]: ...

    def summarize_many(
        self, texts: Iterable[Content], *, errors: str = "raise", **options: Unpack[Keywords]
    ) -> Iterator[Summary | InputError]:
        """Summarize lazily and in order. With `errors="yield"`, a bad text gives its `InputError` in its place."""
        if errors not in ("raise", "yield"):
            raise UsageError("errors must be 'raise' or 'yield'")
        if isinstance(texts, str):
            raise UsageError("summarize_many takes several texts; for one, call summarize")
        checked = self.check_options(options)

        def attempt(text: Content, scorer: Scorer | None) -> Summary | InputError:
            try:
                return self.summarize_document(self.read(text, checked, scorer), checked, scorer)
            except InputError as error:
                if errors == "raise":
                    raise
                return error

        def attempt_batch(batch: list[Content]) -> Iterator[Summary | InputError]:
            return map(attempt, batch, self.read_ahead(batch, checked))

        return chain.from_iterable(map(attempt_batch, in_batches(texts, self.batch_size)))

    def compress(self, text: str | Sequence[str], **options: Unpack[Keywords]) -> Summary:
        """Shorten every sentence of a text with the span models. It needs a CUPS model."""
        checked = self.check_options(options, compressing=True)
        return self.compress_document(self.read(text, checked), checked)

    # The commands use what follows, to check options once and to share a parse. It is not public.

    @property
    def batch_size(self) -> int:
        """How many texts to read ahead. A CPU gains nothing by it."""
        return 1 if isinstance(self._model, LinearModel) or self._model.device.type == "cpu" else _GPU_BATCH

    def read_ahead(self, texts: Sequence[Content], options: Options) -> list[Scorer | None]:
        """For each text, a scorer whose networks have run, all in one batch. None where there is nothing to gain."""
        if len(texts) < 2 or options.focus or options.keep:
            return [None] * len(texts)
        from ilpsum.neural.batching import read_shortlists, read_whole

        scorers: list[Any] = [None] * len(texts)
        for number, text in enumerate(texts):
            with suppress(InputError):  # it is raised again in the text's own turn
                scorers[number] = self._scorer(outline_of(text, options.parser), options)
        readable = [scorer for scorer in scorers if scorer]
        if options.check_for(self.mode) == "threshold":
            read_whole(readable)
        else:
            budgets = [Budget.of(options, scorer.outline.source.text).in_words for scorer in readable]
            read_shortlists(readable, self._rules(options), budgets)
        return scorers

    def read(self, text: Any, options: Options, ahead: Scorer | None = None) -> Outline:
        outline = ahead.outline if ahead else outline_of(text, options.parser)
        warn_if_not_english(outline)
        return outline

    def check_options(self, given: Mapping[str, Any], *, compressing: bool = False) -> Options:
        named = given.get("parser")
        options = Options.of({**given, "parser": self._model.parser if named is None else named})
        if compressing:
            if self.mode != "cups":
                raise UsageError("compressing needs a CUPS model; load 'cups' or a folder trained with --mode cups")
            options.refuse([*BUDGETS, "sentences", "decode", "block_trigrams"], "does not apply to compressing")
        options.check_for(self.mode)
        check_solver(options.solver)
        if options.focus_by == "meaning":
            self._meaning_reader()
        if options.scorer:
            find_function(options.scorer)
        elif options.parser != self._model.parser:
            warn(f"the model was trained with {self._model.parser}, so it may choose worse with {options.parser}")
        return options

    def summarize_document(self, outline: Outline, options: Options, ahead: Scorer | None = None) -> Summary:
        scorer = ahead or self._scorer(outline, options)
        if options.check_for(self.mode) == "threshold":
            decoder, limits = self._thresholding(scorer, options)
            return build_summary(outline, decoder.summarize(limits, options.block_trigrams, options.explain), None)
        budget = Budget.of(options, outline.source.text)
        focus = self._focus(outline, options)
        try:
            selection = select(scorer, self._rules(options), budget, options, focus)
        except BudgetError as error:
            if outline.sentences[0].block.whole and not outline.annotated:
                raise BudgetError(f"{error}; {_AS_PASSAGES}", error.minimum_budget) from None
            raise
        return build_summary(outline, selection, budget)

    def compress_document(self, outline: Outline, options: Options) -> Summary:
        decoder, limits = self._thresholding(self._scorer(outline, options), options)
        return build_summary(outline, decoder.compress(limits, options.explain), None)

    def _scorer(self, outline: Outline, options: Options) -> Scorer:
        outline.parses.device = self._device
        if options.scorer:
            return UserScorer(options.scorer, outline)
        if isinstance(self._model, LinearModel):
            return LinearScorer(self._model.under(self._rules(options)), outline)
        from ilpsum.neural.scorer import NeuralScorer  # only CUPS needs torch

        return NeuralScorer(self._model, self._model.combiner.under(self._rules(options)), outline)

    def _focus(self, outline: Outline, options: Options) -> Focus | None:
        if options.focus is None:
            return None
        read = self._meaning_reader() if options.focus_by == "meaning" else Answers
        focus = Focus(read(outline, options.focus), only_related=not options.least_share)
        if not focus.answers.has_evidence:
            warn("nothing bears on the focus, since no word of it is in the text; use the text's own words")
        elif not focus.bears:
            warn("nothing in the text seems to bear on the focus; check that it is the right text")
        return focus if focus.answers.has_evidence or focus.only_related else None

    def _meaning_reader(self) -> Callable[[Outline, str], Answers]:
        with needing("neural", "--focus-by meaning"):
            from ilpsum.neural.focus import MeaningAnswers, load_meaning_model
        device = None if isinstance(self._model, LinearModel) else self._model.device
        return partial(MeaningAnswers, model=load_meaning_model(device))

    def _rules(self, options: Options) -> Rules:
        if isinstance(self._model, LinearModel):
            return self._model.rules.under(options)
        trained = self._model.combiner.rules
        return replace(trained, gate=GATE, coherence=trained.coherence and not self._model.follows_paper).under(options)

    def _thresholding(self, scorer: Scorer, options: Options) -> tuple[Thresholding, Thresholds]:
        assert isinstance(scorer, ExtractingScorer) and not isinstance(self._model, LinearModel)
        asked = {name: getattr(options, name) for name in options.changed("sentences", "plausibility", "salience")}
        rules = Rules(coherence=not self._model.follows_paper).under(options)
        return Thresholding(scorer, rules, options.protect), replace(self._model.thresholds, **asked)


def open_model(model: str | PathLike[str], device: str = "auto", *, remember: bool = False) -> Summarizer:
    """With `remember`, the networks' outputs go into the cache."""
    folder = model_folder(model)
    with reading_model(folder) as stored:
        neural = stored["kind"] == "cups"
    if not neural:
        if device not in ("auto", "cpu"):
            raise UsageError("an ILP model runs on the CPU; a device needs --mode cups")
        return Summarizer(LinearModel.load(folder), device)
    with needing("neural", "--mode cups"):
        from ilpsum.neural.model import CupsModel
    cups = CupsModel(folder, device, remember=remember)
    cups.check()
    return Summarizer(cups, device)


def load(model: str | PathLike[str] = "ilp", *, device: str = "auto") -> Summarizer:
    """Load "ilp", "cups", "cups-large", or a folder made by `ilpsum train`."""
    return open_model(model, device)


_shipped = cache(load)


def summarize(
    text: str | Sequence[str] | None = None,
    *,
    mode: Literal["ilp", "cups"] = "ilp",
    passages: Sequence[Mapping[str, Any]] | None = None,
    **options: Unpack[Keywords],
) -> Summary:
    """Summarize with a shipped model, in 50 words unless the options say otherwise."""
    if mode not in MODES:
        raise UsageError("mode must be 'ilp' or 'cups'; load a model folder with ilpsum.load")
    return _shipped(mode).summarize(text, passages=passages, **options)
