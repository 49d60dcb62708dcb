"""A list item and the lead-in that it continues."""

from collections import defaultdict
from collections.abc import Iterator

from ilpsum.analysis.document import RawSentence, Sentence
from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Clause
from ilpsum.support.lexicon import SUBJECTS
from ilpsum.units.candidates import Candidates

_LIMITING = {"not", "n't", "no", "never", "if", "unless", "when", "except", "only", "false", "myths"}


def list_clauses(outline: Outline, candidates: Candidates) -> Iterator[Clause]:
    """An item keeps the lead-in that it depends on, and a line that ends in a colon keeps something that follows."""
    followers: dict[int, list[int]] = defaultdict(list)
    for sentence, core in candidates.cores():
        lead_in = outline.lead_in(sentence.raw)
        followers[lead_in.index if lead_in else sentence.index - 1].append(core)
        if lead_in and _depends_on(candidates, sentence, lead_in):
            yield Clause(candidates.core_of(lead_in.index), (core,), "it introduces the list")
    for sentence, core in candidates.cores():
        if sentence.raw.text.endswith(":") and sentence.index + 1 < len(outline.sentences):
            yield Clause(tuple(followers[sentence.index]), (core,), "it gives what the colon announces")


def _depends_on(candidates: Candidates, item: Sentence, lead_in: RawSentence) -> bool:
    """Only a whole statement stands without its lead-in, and only if that does not deny or limit it."""
    parsed = candidates.document.numbered.get(lead_in.index)
    limits = parsed is None or any(token.lower in _LIMITING for token in parsed.tokens)
    if lead_in.text.endswith((".", "!", "?")):
        return False
    return limits or item.raw.text[0].islower() or item.root.child(*SUBJECTS) is None
