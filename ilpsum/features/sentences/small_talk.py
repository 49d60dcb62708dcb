"""What speakers say that is whole and fluent, but is not their business."""

import re
from collections import Counter

from ilpsum.features.sentences.context import unquoted
from ilpsum.features.sentences.seams import load_seam_model
from ilpsum.support.words import STOP_WORDS, stem

_COURTESY = re.compile(
    r"(?i)^(?:(?:and|so|okay|well|first),? )?(?:thanks?(?! to)|welcome|good (?:morning|afternoon|evening)|hello|hi)\b"
    r"|\b(?:I|we)(?:['’]\w+)? (?:\w+ ){0,4}(?:to (?:welcome|thank)|(?:hand|turn|pass) (?:\w+ ){0,3}over to)\b"
    r"|\bbefore (?:I|we) (?:begin|(?:get )?start)"
)
_WORD = re.compile(r"(?<![\w'’])[a-z]{3,}(?![\w'’])")
_ZIPF = 0.1  # a word's share of all words, times its rank
_FEWEST_USES, _TIMES_USUAL = 3, 12
_IDLE = (0.15, 0.04)  # the chance that a reader objects to a sentence with no word of the topic, and with one


def is_courtesy(text: str) -> bool:
    """A speaker greets, thanks or hands over."""
    return bool(_COURTESY.search(unquoted(text)))


class Topic:
    """The words that a conversation uses far more than the language does. `counts` are those of its stems."""

    def __init__(self, counts: Counter[str]) -> None:
        self.counts, self.size = counts, counts.total()
        self.ranks = load_seam_model().numbers  # it numbers words from the commonest

    def idleness(self, text: str) -> float:
        topical = sum(map(self._has, set(_WORD.findall(text.lower())) - STOP_WORDS))
        return _IDLE[topical] if topical < len(_IDLE) else 0.0

    def _has(self, word: str) -> bool:
        usual = self.size * _ZIPF / self.ranks.get(word, len(self.ranks))
        return self.counts[stem(word)] >= max(_FEWEST_USES, _TIMES_USUAL * usual)
