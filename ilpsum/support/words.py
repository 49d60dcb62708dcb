"""Words as ROUGE sees them, for labels, losses and coverage terms."""

import re
from functools import lru_cache

from nltk.stem.porter import PorterStemmer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

STOP_WORDS: frozenset[str] = ENGLISH_STOP_WORDS | {"s", "t", "n"}
TERM = re.compile(r"[a-z0-9]+")
_STEMMER = PorterStemmer()


@lru_cache(maxsize=200_000)
def stem(term: str) -> str:
    return str(_STEMMER.stem(term)) if 3 < len(term) < 100 else term


def stems(text: str, *, keep_stop_words: bool = True) -> list[str]:
    return [stem(term) for term in TERM.findall(text.lower()) if keep_stop_words or term not in STOP_WORDS]


@lru_cache(maxsize=200_000)
def word_stem(word: str) -> str:
    """One stem for a token: its longest. Empty for punctuation."""
    return max(stems(word), key=len, default="")
