"""The labels that CUPS learns from: which sentences to extract, and which spans to delete."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from ilpsum.analysis.document import Sentence
from ilpsum.support.words import TERM, stems
from ilpsum.units.cuts.cut import Cut


def _gram_sets(sentences: Sequence[Sequence[str]]) -> tuple[set[object], set[object]]:
    return {word for words in sentences for word in words}, {pair for words in sentences for pair in pairwise(words)}


class Similarity:
    """Unigram F1 plus bigram F1 over sets of stems, against the closest reference."""

    def __init__(self, references: Sequence[str]) -> None:
        self.references = [_gram_sets([stems(reference)]) for reference in references]

    def __call__(self, sentences: Sequence[Sequence[str]]) -> float:
        own = _gram_sets(sentences)
        return max(
            sum(2 * len(a & b) / max(len(a) + len(b), 1) for a, b in zip(own, reference, strict=True))
            for reference in self.references
        )


def extraction_oracle(sentences: Sequence[Sentence], references: Sequence[str], count: int = 3) -> list[Sentence]:
    """Greedily add the sentence that helps most, until none helps."""
    similarity = Similarity(references)
    words = [[token.stem for token in sentence.tokens if token.stem] for sentence in sentences]
    chosen: list[int] = []
    best = 0.0
    for _ in range(count):
        so_far = [words[i] for i in chosen]
        scores = [similarity([*so_far, added]) for added in words]
        if max(scores) <= best:
            break
        best = max(scores)
        chosen.append(scores.index(best))
    return [sentences[i] for i in sorted(chosen)]


def span_oracle(sentence: Sentence, cuts: Sequence[Cut], references: Sequence[str]) -> list[bool]:
    """True where deleting a span alone brings the sentence closer to the reference, or it lies in such a span."""
    similarity = Similarity(references)

    def without(start: int, stop: int) -> float:
        return similarity([[t.stem for t in sentence.tokens if t.stem and not start <= t.index < stop]])

    whole = without(0, 0)
    helpful = [cut for cut in cuts if without(cut.start, cut.stop) > whole]
    return [any(outer.start <= cut.start and cut.stop <= outer.stop for outer in helpful) for cut in cuts]


def deleted_spans(sentence: Sentence, cuts: Sequence[Cut], compression: str) -> list[bool]:
    """True where a given compression leaves out most of a span, including its head."""
    terms = [(term, token.index) for token in sentence.tokens for term in TERM.findall(token.lower)]
    matcher = SequenceMatcher(None, [term for term, _ in terms], TERM.findall(compression.lower()), autojunk=False)
    kept = {index for at, _, size in matcher.get_matching_blocks() for _, index in terms[at : at + size]}
    labels = []
    for cut in cuts:
        words = [token for token in cut.tokens(sentence) if token.is_word]
        head = min(words, key=lambda token: token.depth)
        labels.append(head.index not in kept and 2 * sum(token.index in kept for token in words) < len(words))
    return labels
