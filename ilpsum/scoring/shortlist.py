"""Which sentences enter the ILP. A story enters whole; a long document is pruned, so that time stays linear."""

from collections.abc import Callable, Collection
from heapq import nlargest, nsmallest

from ilpsum.analysis.document import Sentence
from ilpsum.scoring.scorer import Scorer
from ilpsum.units.constraints.coherence import distinct_sentences

_UNPRUNED = 120  # sentences
_PER_50_WORDS = 40
_SHORTEST = 3  # always entered, so that a small budget has something that fits


def shortlist(
    scorer: Scorer,
    words: float,
    sentences: list[Sentence] | None = None,
    *,
    required: Collection[int] = (),
    bonus: Callable[[Sentence], float] = lambda sentence: 0.0,
) -> tuple[list[Sentence], bool]:
    """The candidates for a summary of about `words` words, in order, and whether any were left out."""
    sentences = distinct_sentences(scorer.document) if sentences is None else sentences
    count = round((scorer.shortlist or _PER_50_WORDS) * max(words / 50, 1))
    if len(sentences) <= max(count + _SHORTEST, 0 if scorer.shortlist else _UNPRUNED):
        return sentences, False
    best = nlargest(count, sentences, key=lambda sentence: scorer.worth(sentence) + bonus(sentence))
    short = nsmallest(_SHORTEST, sentences, key=lambda sentence: len(sentence.tokens))
    kept = {sentence.index for sentence in best + short} | set(required)
    return [sentence for sentence in sentences if sentence.index in kept], True
