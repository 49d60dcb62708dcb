"""The structure that readers give a text."""

from dataclasses import dataclass
from typing import Literal

Range = tuple[int, int]  # half-open offsets into the text


@dataclass(frozen=True, slots=True)
class Block:
    """A stretch of the text that no sentence runs out of. A bullet or a speaker's label lies outside it."""

    start: int
    end: int
    kind: Literal["paragraph", "heading", "item", "turn"] = "paragraph"
    level: int = 0  # of a heading, from 1; of a list item, greater the deeper it is nested
    lead_in: Range | None = None  # of a list item: the block that introduces its list, as in "Members must not:"
    speaker: Range | None = None  # of a turn: the label, without its colon
    skipped: tuple[Range, ...] = ()  # what is layout and not text: a hyphen that ends a line, a "> ", a control code
    whole: bool = False  # the user gave it as one sentence
    passage: int = 0
