"""The parts of a score, under names that a reader knows."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from heapq import nlargest

from ilpsum.features.faults import MAIN_POINT
from ilpsum.features.focus import concepts
from ilpsum.scoring import focus
from ilpsum.support.words import TERM, stem
from ilpsum.units.candidates import Unit

LENGTH = "its length"
PLACE = "its place in the text"
WORDING = "its wording"
LIKELY_WORDS = "how often summaries use such words"
NAMES = "the people and things that it names"
PHRASE_KIND = "its kind of phrase"
RATING = "the neural network's rating"
NEEDED = "its sentence may need it"
ROOM = "room in the budget"
USERS_SCORER = "your scorer"
ANSWER, RELATED, UNRELATED = focus.ANSWER, focus.RELATED, focus.UNRELATED
FOCUS_WORDS = "has words of the focus"
EXPLAINS = "may explain another line"
_REST = "everything else"

_LABELS = {  # the first pattern that matches the start of a feature's name
    r"words$|words, by": LENGTH,
    r"opening a sentence": "starting a new line",
    r"keeping|words of:": PHRASE_KIND,
    r"likely ": LIKELY_WORDS,
    r"extractor|salience": RATING,
    r"needed by its": NEEDED,
    r"rewrite": "rewriting a word",
    r"(?:first |last )?word |tag |after |before |\S+ seen \S+ times": WORDING,
    r".*(?:entities|entity ranked|mention of) ": NAMES,
    r".* in sentence |(?:opens|inside) paragraph": PLACE,
}
_SHOWN_WORDS = 3
_VISIBLE = 0.005


@lru_cache(maxsize=4096)
def feature_label(name: str) -> str:
    """A name that is plain already stays as it is."""
    return next((label for pattern, label in _LABELS.items() if re.match(pattern, name)), name)


def concept_label(name: str) -> str | None:
    """None for a concept that is a stem or a pair of stems."""
    if name == "the main point":
        return MAIN_POINT
    return FOCUS_WORDS if name == concepts.WORDING or name.endswith(concepts.TERM_MARK) else None


def spelled(names: Iterable[str], unit: Unit) -> list[str]:
    """Each concept's stems as the unit's sentence spells them."""
    if unit.replacement:
        words = {stem(term): word for word in unit.replacement.text.split() for term in TERM.findall(word.lower())}
    else:
        words = {token.stem: token.word for token in [*unit.sentence.tokens, *unit.tokens]}
    return [" ".join(words.get(part, part) for part in name.split()) for name in names]


def adding_up(
    terms: Mapping[str, float], words: Mapping[str, float], unit: Unit, score: float
) -> tuple[tuple[str, float], ...]:
    """A unit's terms and what its best words earn, the strongest first. As rounded, they sum to `score`."""
    best = nlargest(_SHOWN_WORDS, words, key=words.__getitem__)
    parts = {f"says “{text}”": words[name] for name, text in zip(best, spelled(best, unit), strict=True)}
    parts["its other words"] = sum(words.values()) - sum(parts.values())
    strongest = sorted([*terms.items(), *parts.items()], key=lambda pair: -abs(pair[1]))
    shown = [(name, round(float(value), 3)) for name, value in strongest if abs(value) >= _VISIBLE]
    rest = round(score - sum(value for _, value in shown), 3)
    return (*shown, (_REST, rest)) if rest else tuple(shown)
