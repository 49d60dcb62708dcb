"""The structure that readers give a text."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Block:
    """A stretch of the source that no sentence runs out of."""

    start: int
    end: int
    whole: bool = False  # the user gave it as one sentence
    passage: int = 0
