"""One document of a corpus."""

from dataclasses import dataclass, field
from typing import Any

from ilpsum.errors import InputError


@dataclass(frozen=True, slots=True)
class Row:
    """A row that could not be read has an `error` and no content."""

    id: Any
    content: Any = None  # a string, a list of sentences, a list of passages, or the `Source` that a reader extracted
    references: tuple[str, ...] = ()
    where: str = ""  # the file and line, for messages
    error: str | None = None
    extracted: bool = False  # the text is our extraction, so offsets need `source_text`
    fields: dict[str, Any] = field(default_factory=dict)

    def checked_content(self) -> Any:
        if self.error:
            raise InputError(self.error)
        return self.content

    @property
    def reference_words(self) -> int:
        return max(round(sum(len(text.split()) for text in self.references) / len(self.references)), 1)
