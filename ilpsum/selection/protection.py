"""Text that a user's patterns match, which is never cut or rewritten."""

import re
from collections.abc import Iterator, Sequence

from ilpsum.analysis.document import Document, Sentence
from ilpsum.analysis.splitting import SKIPPED
from ilpsum.decode.problem import Clause
from ilpsum.options import Patterns
from ilpsum.units.candidates import Candidates
from ilpsum.units.cuts.cut import Cut


class Protected:
    """Patterns are matched in each sentence as it is printed whole: on one line, with single spaces."""

    def __init__(self, document: Document, sentences: Sequence[Sentence], patterns: Patterns) -> None:
        self.tokens = {index for sentence in sentences for index in _matched(document, sentence, patterns)}

    def may_cut(self, cut: Cut) -> bool:
        return self.tokens.isdisjoint(range(cut.start, cut.stop))

    def objection(self, cut: Cut) -> str | None:
        """Why the cut may not be made, if it may not."""
        return None if self.may_cut(cut) else "Kept because it holds text that you protected."

    def clauses(self, candidates: Candidates) -> Iterator[Clause]:
        for unit in candidates.units:
            if unit.replacement and not self.tokens.isdisjoint(range(unit.start, unit.stop)):
                yield Clause((), (unit.index,))


def _matched(document: Document, sentence: Sentence, patterns: Patterns) -> Iterator[int]:
    text = ""
    owners: list[int | None] = []  # the token of each character
    for token in sentence.tokens if patterns else ():
        space = " " if token.spaced and text else ""
        spelled = document.text[token.start : token.end].replace(SKIPPED, "")
        text += space + spelled
        owners += [None] * len(space) + [token.index] * len(spelled)
    for pattern in patterns:
        for match in re.finditer(pattern, text):
            yield from (index for index in owners[match.start() : match.end()] if index is not None)
