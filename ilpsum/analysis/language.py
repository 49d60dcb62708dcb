"""Notice text that the English models cannot read."""

import re

from ilpsum.analysis.outline import Outline
from ilpsum.errors import warn

# Common in any English prose and rare in other languages, unlike "a", "in", "is", "of" or "was".
_ENGLISH = frozenset(
    "the and to that with this from have has had are were been it they you she his not but which their will "
    "would what there at by said".split()
)
_NOT_LETTERS = re.compile(r"[\d_]+")
_SAMPLE = 40  # sentences
_FEWEST_WORDS = 20
_LOWEST_SHARE = 0.04


def warn_if_not_english(outline: Outline) -> None:
    words = re.findall(r"\w+", " ".join(raw.text for raw in outline.sentences[:_SAMPLE]).lower())
    letters = _NOT_LETTERS.sub("", "".join(words))
    foreign_script = 2 * len(letters.encode("ascii", "ignore")) < len(letters)
    few_common = len(words) >= _FEWEST_WORDS and sum(word in _ENGLISH for word in words) < _LOWEST_SHARE * len(words)
    if foreign_script or few_common:
        warn("the text does not look like English prose, and the models know only English; expect a poor summary")
