"""Find the id, the document and the references among a record's fields."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

from ilpsum.errors import InputError
from ilpsum.inputs.row import Row
from ilpsum.inputs.treebank import detokenize

_USUAL = {
    "id": ("id", "doc_id", "document_id", "guid", "name"),
    "document": (
        "document",
        "article",
        "text",
        "doc_list",
        "passages",
        "sentence",
        "sentences",
        "content",
        "body",
        "story",
        "source",
    ),
    "summary": (
        "summaries",
        "summary",
        "highlights",
        "abs_list",
        "abstract",
        "references",
        "reference",
        "compressions",
        "compression",
        "target",
        "tldr",
    ),
}
_SEVERAL = ("summaries", "references", "compressions")


def _normal(name: object) -> str:
    return re.sub(r"[\s-]+", "_", str(name).strip().lower())


@dataclass(frozen=True, slots=True)
class Columns:
    """Names that the user gave. The usual names are found without them, in any letter case."""

    document: str | None = None
    summary: str | None = None
    id: str | None = None
    copy: tuple[str, ...] = ()
    needs: str = "document"  # or "summary", for predictions and references

    def find(self, role: str, names: Iterable[Any]) -> Any:
        present = {_normal(name): name for name in names}
        given = getattr(self, role)
        return next((present[name] for name in ([_normal(given)] if given else _USUAL[role]) if name in present), None)

    def used(self, names: list[str]) -> list[str]:
        """Those of a table's columns that a row may be made from."""
        if self.find(self.needs, names) is None and "error" not in names:
            raise self.missing(self.needs, names)
        wanted = {*chain(*_USUAL.values()), "error", *map(_normal, (self.document, self.summary, self.id, *self.copy))}
        return [name for name in names if _normal(name) in wanted]

    def missing(self, role: str, names: Iterable[Any]) -> InputError:
        seen = ", ".join(map(str, names))[:100] or "none"
        wanted = getattr(self, role) or role
        return InputError(f"there is no '{wanted}' field (found: {seen}); name the right one with --{role}-field")

    def row(self, record: Any, default_id: Any, where: str) -> Row:
        if not isinstance(record, Mapping):
            return Row(default_id, where=where, error='the row is not an object; write it as {"document": "..."}')
        filled = [name for name, value in record.items() if value is not None]
        own_id = record.get(self.find("id", filled))
        row_id = default_id if own_id in (None, "") else own_id.strip() if isinstance(own_id, str) else own_id
        copied = {name: record.get(Columns(id=name).find("id", record)) for name in self.copy}
        try:
            if self.needs == "summary" and "error" in filled and self.find("summary", filled) is None:
                raise InputError(f"the row holds an error, not a summary ({record['error']}); summarize it again")
            for role in ("document", "summary", "id"):
                wanted = role == self.needs or getattr(self, role)
                if wanted and self.find(role, record if role == "id" else filled) is None:
                    raise self.missing(role, filled)
            if absent := [name for name in self.copy if Columns(id=name).find("id", record) is None]:
                raise InputError(f"there is no '{absent[0]}' field to copy; check --copy-field")
            content, summary = record.get(self.find("document", filled)), self.find("summary", filled)
            if isinstance(content, list):
                content = [detokenize(item) if isinstance(item, list) else item for item in content]
            references = _references(record.get(summary), _normal(summary) in _SEVERAL)
        except InputError as error:
            return Row(row_id, where=where, error=str(error), fields=copied)
        return Row(row_id, content, references, where, extracted=isinstance(content, list), fields=copied)


def _references(value: Any, several: bool) -> tuple[str, ...]:
    """A list is several references under a plural name, and otherwise the sentences of one."""
    if value is None:
        return ()
    if isinstance(value, str):
        return (value.replace("\r\n", "\n"),)
    if not isinstance(value, list) or not all(isinstance(item, str | list) for item in value):
        raise InputError("the summary is neither text nor a list of texts; correct the row")
    if several:
        return tuple(text for item in value for text in _references(item, False))
    return ("\n".join(detokenize(item) if isinstance(item, list) else item for item in value),)
