"""The result of summarizing, and where each part of it came from."""

from collections.abc import Hashable
from dataclasses import asdict, dataclass, field, replace
from typing import Any


@dataclass(frozen=True, slots=True)
class Sentence:
    """What a user's scorer sees of one sentence. `start` and `end` are offsets into the summary's `source_text`."""

    text: str
    start: int
    end: int

    @property
    def words(self) -> list[str]:
        return self.text.split()


@dataclass(frozen=True, slots=True)
class Span:
    """Printed `text` that stands for source[start:end]: `copied`, `rewritten` or `repaired`.

    With passages, the offsets point into the text of the passage whose id is `passage`.
    """

    start: int
    end: int
    kind: str
    text: str
    passage: Any = None


@dataclass(frozen=True, slots=True)
class Piece:
    """A sentence's core, a phrase that could be cut, or a rewrite. `reason` says why it was kept or left out."""

    kind: str
    text: str
    ranges: tuple[tuple[int, int], ...]
    sentence: int  # its sentence's number in the document, from 0
    kept: bool
    score: float | None = None
    features: tuple[tuple[str, float], ...] = ()  # the parts of `score`, which add up to it
    plausibility: float | None = None  # that deleting it leaves a sound sentence
    salience: float | None = None  # that it belongs in a summary
    forced_by: str | None = None
    passage: Any = None
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class Summary:
    """`str(summary)` is the text, one sentence a line.

    `optimal` says that the solver proved this the best choice. Where `pruned` is set, that holds among
    the candidate sentences that were kept. Thresholding has no budget and proves nothing, so both are None.

    `pieces` are what the decoder chose among. With `explain`, `settled` has the text that it had no say in: headings,
    sentences that were not shortlisted, and those phrases within kept pieces whose cut was refused.
    """

    text: str
    length: int
    budget: int | None
    unit: str
    optimal: bool | None
    pruned: bool
    spans: tuple[Span, ...] = field(repr=False)
    pieces: tuple[Piece, ...] = field(repr=False)
    source_text: str = field(repr=False)
    compression_rate: float = field(repr=False, default=0.0)  # the share of the chosen sentences' words cut
    passages: tuple[tuple[Any, int], ...] = field(repr=False, default=())  # ids, and starts in source_text
    line_passages: tuple[Any, ...] = field(repr=False, default=())  # with passages, the id of each line's own
    settled: tuple[Piece, ...] = field(repr=False, default=())

    def __str__(self) -> str:
        return self.text

    def by_passage(self) -> dict[Any, str]:
        """The printed lines of each passage that was used, by its id. Empty unless passages were given."""
        lines: dict[Any, list[str]] = {}
        for name, line in zip(self.line_passages, self.text.split("\n"), strict=False):
            lines.setdefault(name if isinstance(name, Hashable) else str(name), []).append(line)
        return {name: "\n".join(own) for name, own in lines.items()}

    def to_dict(self) -> dict[str, Any]:
        """What `--format jsonl` writes, apart from `id` and `source_text`."""
        names = ("length", "budget", "unit", "optimal", "pruned", "compression_rate")
        with_text_ids = replace(self, line_passages=tuple(map(str, self.line_passages)))  # as JSON's keys must be
        return {
            "summary": self.text,
            **({"by_passage": with_text_ids.by_passage()} if self.passages else {}),
            **{name: getattr(self, name) for name in names},
            "spans": [_present(span) for span in self.spans],
            "pieces": [_present(piece) for piece in self.pieces],
            **({"settled": [_present(piece) for piece in self.settled]} if self.settled else {}),
        }

    def _repr_html_(self) -> str:
        from ilpsum.explain.page import notebook_html

        return notebook_html(self)


def _present(item: Span | Piece) -> dict[str, Any]:
    return {name: value for name, value in asdict(item).items() if value is not None and value != ()}
