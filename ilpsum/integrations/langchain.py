"""ilpsum as a LangChain document compressor."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, Literal, get_type_hints

from ilpsum.errors import BudgetError, needing, warn
from ilpsum.options import Keywords, Options
from ilpsum.summarizer import Summarizer, load
from ilpsum.summary import Summary

with needing("langchain", "IlpsumCompressor"):
    from langchain_core.callbacks import Callbacks
    from langchain_core.documents import BaseDocumentCompressor, Document
    from pydantic import ConfigDict, PrivateAttr, create_model

_SPANS = "ilpsum_spans"

_NOT_APPLICABLE = ("focus", "decode", "salience", "block_trigrams", "explain")
_TYPES = get_type_hints(Keywords) | {"keep": str | Sequence[str], "drop": str | Sequence[str], "protect": Any}
_DEFAULTS = {field.name: field.default for field in fields(Options)} | {"fill": 0.0, "parser": None}
_FIELDS: dict[str, Any] = {name: (_TYPES[name], _DEFAULTS[name]) for name in _TYPES if name not in _NOT_APPLICABLE}

_WithOptions: Any = create_model("_WithOptions", __base__=BaseDocumentCompressor, **_FIELDS)


class IlpsumCompressor(_WithOptions):
    """Keeps what answers the query, within one budget for all the documents.

    The fields are the options of `ilpsum.summarize`, except that `fill` is 0, so unrelated text stays out. A document's
    metadata may give a `title`, and a `score` or `relevance_score` for which higher is better.
    """

    model_config = ConfigDict(extra="forbid", arbitrary_types_allowed=True)

    mode: Literal["ilp", "cups"] = "ilp"
    model: str | Path | None = None  # a folder made by `ilpsum train`, in place of the mode's shipped model
    device: str = "auto"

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
        return {name: getattr(self, name) for name in _FIELDS} | {"focus": query, "decode": "ilp"}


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
