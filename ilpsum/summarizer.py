"""The Python interface."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from os import PathLike
from typing import Any, Literal, overload

from ilpsum.analysis.pipeline import Content
from ilpsum.engine import MODES, Engine, read_document
from ilpsum.errors import InputError, UsageError
from ilpsum.options import Options
from ilpsum.summary import Summary


class Summarizer:
    """A loaded model. Get one from `ilpsum.load`. Options are those of the command line, as keywords."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    @property
    def mode(self) -> str:
        return self._engine.mode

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
        return self._summarize(text if passages is None else passages, self._engine.options(options))

    @overload
    def summarize_many(
        self, texts: Iterable[Content], *, errors: Literal["raise"] = ..., **options: Any
    ) -> Iterator[Summary]: ...

    @overload
    def summarize_many(
        self, texts: Iterable[Content], *, errors: Literal["yield"], **options: Any
    ) -> Iterator[Summary | InputError]: ...

    def summarize_many(
        self, texts: Iterable[Content], *, errors: str = "raise", **options: Any
    ) -> Iterator[Summary | InputError]:
        """Summarize lazily and in order. With `errors="yield"`, a bad text gives its `InputError` in its place."""
        if errors not in ("raise", "yield"):
            raise UsageError("errors must be 'raise' or 'yield'")
        if isinstance(texts, str):
            raise UsageError("summarize_many takes several texts; for one, call summarize")
        checked = self._engine.options(options)

        def attempt(text: Content) -> Summary | InputError:
            try:
                return self._summarize(text, checked)
            except InputError as error:
                if errors == "raise":
                    raise
                return error

        return map(attempt, texts)

    def compress(self, text: str | Sequence[str], **options: Any) -> Summary:
        """Shorten every sentence of a text with the span models. It needs a CUPS model."""
        checked = self._engine.options(options, compressing=True)
        return self._engine.compress(read_document(text, checked)[0], checked)

    def _summarize(self, content: Any, options: Options) -> Summary:
        document, passages = read_document(content, options)
        return self._engine.summarize(document, options, passages)


def load(model: str | PathLike[str] = "ilp", *, device: str = "auto") -> Summarizer:
    """Load "ilp", "cups", or a folder made by `ilpsum train`."""
    return Summarizer(Engine.open(model, device))


_shipped = cache(load)


def summarize(text: str | Sequence[str] | None = None, *, mode: str = "ilp", **options: Any) -> Summary:
    """Summarize with a shipped model, in 50 words unless the options say otherwise."""
    if mode not in MODES:
        raise UsageError("mode must be 'ilp' or 'cups'; load a model folder with ilpsum.load")
    return _shipped(mode).summarize(text, **options)
