"""What a decoder chose, as lines that are ready to print."""

from dataclasses import dataclass, field

from ilpsum.analysis.document import Sentence
from ilpsum.render.line import Atom, line_text
from ilpsum.summary import Piece

Line = tuple[Sentence, list[Atom]]


@dataclass(slots=True)
class Selection:
    lines: list[Line] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    optimal: bool | None = True
    pruned: bool = False
    settled: list[Piece] = field(default_factory=list)  # what the decoder had no say in, if reasons were asked for


def printed(lines: list[Line]) -> str:
    return "\n".join(line_text(atoms) for _, atoms in lines)
