"""ilpsum as a LangChain document compressor."""

import re
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, Literal

from ilpsum.errors import BudgetError, needing, warn
from ilpsum.options import Options, ScoreFunction, TokenFunction
from ilpsum.summarizer import Summarizer, load
from ilpsum.summary import Summary

with needing("langchain", "IlpsumCompressor"):
    from langchain_core.callbacks import Callbacks
    from langchain_core.documents import BaseDocumentCompressor, Document
    from pydantic import ConfigDict, PrivateAttr

_SPANS = "ilpsum_spans"


class IlpsumCompressor(BaseDocumentCompressor):
    """Keeps what answers the query, within one budget for all the documents.

    The fields are the options of `ilpsum.summarize`, except that `fill` is 0, so unrelated text stays out. A document's
    metadata may give a `title`, and a `score` or `relevance_score` for which higher is better.
    """

    model_config = ConfigDict(extra="forbid", arbitrary_types_allowed=True)

    mode: Literal["ilp", "cups"] = "ilp"
    model: str | Path | None = None  # a folder made by `ilpsum train`, in place of the mode's shipped model
    device: str = "auto"

    words: int | None = None
    chars: int | None = None
    ratio: float | None = None
    tokens: int | None = None
    tokenizer: TokenFunction | str | None = None
    sentences: int | None = None
    fill: float = 0.0
    focus_by: Literal["words", "meaning"] = "words"
    keep: str | Sequence[str] = ()
    drop: str | Sequence[str] = ()
    protect: str | re.Pattern[str] | Sequence[str | re.Pattern[str]] = ()
    compression: bool = True
    anaphora: bool = True
    rewrites: bool = True
    guards: bool = True
    coherence: bool = True
    rewrite_threshold: float | None = None
    antecedent_threshold: float | None = None
    scorer: ScoreFunction | str | None = None
    plausibility: float | None = None
    parser: Literal["spacy", "stanza"] | None = None
    solver: str = "auto"
    time_limit: float | None = None

    _summarizer: Summarizer = PrivateAttr()

    def model_post_init(self, context: Any, /) -> None:
        """Wrong options are refused now, and not at the first query."""
        self._summarizer = load(self.model or self.mode, device=self.device)
        self._summarizer.check_options(self._options("any query"))

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> Sequence[Document]:
        """The documents that were used, in their order, each with the offsets of what is left of it."""
        passages = [_passage(number, document) for number, document in enumerate(documents)]
        passages = [passage for passage in passages if any(map(str.isalnum, passage["text"]))]
        if not passages:
            return []
        try:
            summary = self._summarizer.summarize(passages=passages, **self._options(query))
        except BudgetError as error:  # one query's long sentences should not end a chain
            warn(str(error))
            return []
        return [_shortened(documents[number], number, text, summary) for number, text in summary.by_passage().items()]

    def _options(self, query: str) -> dict[str, Any]:
        given = {field.name: getattr(self, field.name) for field in fields(Options) if hasattr(self, field.name)}
        return given | {"focus": query, "decode": "ilp"}


def _passage(number: int, document: Document) -> dict[str, Any]:
    metadata = document.metadata
    score = metadata.get("relevance_score", metadata.get("score"))
    return {"id": number, "text": document.page_content, "title": metadata.get("title"), "score": score}


def _shortened(document: Document, number: int, text: str, summary: Summary) -> Document:
    spans = [
        {"start": span.start, "end": span.end, "kind": span.kind, "text": span.text}
        for span in summary.spans
        if span.passage == number
    ]
    return document.model_copy(update={"page_content": text, "metadata": {**document.metadata, _SPANS: spans}})
