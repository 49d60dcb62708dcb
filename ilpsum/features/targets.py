"""What word models predict: for each token, whether it and the bigram that it begins reach the summary."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ilpsum.analysis.document import Sentence, Token
from ilpsum.support.words import stems

TARGETS = ("word", "bigram")


def stemmed_tokens(sentences: Iterable[Sentence]) -> list[Token]:
    """The tokens that ROUGE sees. Each is one row of a word model's table."""
    return [token for sentence in sentences for token in sentence.tokens if token.stem]


def labels(tokens: Sequence[Token], references: Sequence[str]) -> NDArray[np.bool_]:
    """For each token: is its stem in a reference, and is the bigram that it begins?"""
    sequences = [stems(reference) for reference in references]
    words = {stem for sequence in sequences for stem in sequence}
    bigrams = {pair for sequence in sequences for pair in pairwise(sequence)}
    own = [token.stem for token in tokens]
    return np.array([(a in words, (a, b) in bigrams) for a, b in pairwise([*own, ""])], bool).reshape(-1, 2)
