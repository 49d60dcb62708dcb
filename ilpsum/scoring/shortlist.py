"""Which sentences are parsed and enter the ILP: the most promising, and the context that those need."""

import re
from collections.abc import Collection, Iterator
from heapq import nlargest, nsmallest

from ilpsum.analysis.document import RawSentence
from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Floats
from ilpsum.features.sentences.flaws import Flaws
from ilpsum.scoring.focus import Focus
from ilpsum.scoring.scorer import Scorer

_SMALLEST_BUDGET = 50  # smaller budgets share one shortlist, so that the least that works is the same for all
_FEWEST = 6  # sentences
_LONGEST_COUNTED = 45  # words; a longer sentence will seldom fit, so it must not crowd others out
_FOR_SPEECH = 1.5  # times the room, since only the parse shows that many spoken sentences are not whole
_POINTS_BACK = re.compile(r"\b(?:he|his|him|she|her)\b|^\W*(?:they|their|it|its|this|these|that|such)\b", re.IGNORECASE)


def shortlist(
    scorer: Scorer, words: float, required: Collection[int] = (), focus: Focus | None = None, *, sound: bool = False
) -> list[RawSentence]:
    """The candidates for a summary of about `words` words, in order. With `sound`, flawed sentences give way."""
    outline = scorer.outline
    if len(outline.distinct) <= scorer.unpruned and not focus:
        return outline.distinct
    if words < _SMALLEST_BUDGET or scorer.counted:  # so that a small budget has something that fits
        required = {*required, *(raw.index for raw in nsmallest(3, outline.distinct, key=lambda raw: len(raw.text)))}
    words = max(words, _SMALLEST_BUDGET)
    if focus:
        return best_sentences(outline, focus.worth(scorer.worth()), focus.room(words), {*required, *focus.context()})
    if scorer.counted:
        return _counted(outline, scorer.worth(), round(scorer.counted * words / _SMALLEST_BUDGET), required)
    room = scorer.room(words) * (_FOR_SPEECH if sound and outline.verbatim else 1)
    return best_sentences(outline, scorer.worth(), room, required, scorer.flaws if sound else None)


def _counted(outline: Outline, worth: Floats, count: int, required: Collection[int]) -> list[RawSentence]:
    """As a CUPS model of format 1 was trained. Its scores depend on which sentences enter."""
    best = nlargest(count, outline.distinct, key=lambda raw: worth[raw.index])
    return [raw for raw in outline.distinct if raw in best or raw.index in required]


def best_sentences(
    outline: Outline, worth: Floats, room: float, required: Collection[int] = (), flaws: Flaws | None = None
) -> list[RawSentence]:
    """About `room` words of the best sentences and their context, and the required ones besides."""
    kept: set[RawSentence] = set()
    ranked = sorted(outline.distinct, key=lambda raw: -worth[raw.index])
    for raw in flaws.soundest_first(ranked) if flaws else ranked:
        if room <= 0 and len(kept) >= _FEWEST:
            break
        for added in {raw, *_context(outline, raw)} - kept:
            kept.add(added)
            room -= min(len(added.text.split()), _LONGEST_COUNTED)
    for index in required:
        kept.update([outline.sentences[index], *_context(outline, outline.sentences[index])])
    return [raw for raw in outline.distinct if raw in kept]


def _context(outline: Outline, raw: RawSentence) -> Iterator[RawSentence]:
    """A list item's lead-ins, and the sentence before one that seems to point back."""
    item: RawSentence | None = raw
    while item and (item := outline.lead_in(item)):
        yield item
    if raw.index and _POINTS_BACK.search(raw.text):
        yield outline.sentences[raw.index - 1]
