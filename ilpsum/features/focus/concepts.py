"""What a summary earns once for having: each term of the focus, and for a topic its very words and phrases."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ilpsum.features.focus.matches import Matches
from ilpsum.support.words import stems
from ilpsum.units.candidates import Candidates, Unit

TERM_MARK = " (focus)"  # follows a term's stem in its concept's name
WORDING = "worded as the focus is"

_EQUALLY = 0.6  # of a topic's weight is shared equally among its terms, since the user chose each of them
_AS_WRITTEN = 0.4  # of a term's weight is withheld from a related form, which may be another word
_PAIR = 0.15  # of an average term's weight, for two words side by side as in the topic

_Wording = str | tuple[str, str]  # a stem, or two side by side


@dataclass(frozen=True, slots=True)
class Concept:
    name: str
    share: float  # of the whole focus
    units: list[int]


def question_concepts(matches: Matches, candidates: Candidates) -> Iterator[Concept]:
    for term, units in _term_holders(matches, candidates).items():
        yield Concept(matches.question.terms[term] + TERM_MARK, matches.shares[term], units)


def topic_concepts(matches: Matches, candidates: Candidates) -> Iterator[Concept]:
    topic = matches.question
    average = 1 / max(len(topic.terms), 1)
    shares = _EQUALLY * average + (1 - _EQUALLY) * matches.shares
    for term, units in _term_holders(matches, candidates).items():
        yield Concept(topic.terms[term] + TERM_MARK, (1 - _AS_WRITTEN) * shares[term], units)

    wording: dict[_Wording, float] = dict(zip(topic.terms, _AS_WRITTEN * shares, strict=True))
    wording.update(dict.fromkeys(topic.pairs, _PAIR * average))
    holders = defaultdict(list)
    for unit in candidates.units:
        words = _printed_stems(unit)
        own: list[_Wording] = [*words, *pairwise(words)]
        for held in dict.fromkeys(own):
            if held in wording:
                holders[held].append(unit.index)
    for held, units in holders.items():
        yield Concept(WORDING, wording[held], units)


def _term_holders(matches: Matches, candidates: Candidates) -> dict[int, list[int]]:
    """By the number of each term that the candidates have in any form, the units that have it."""
    holders = defaultdict(list)
    for unit in candidates.units:
        for term in dict.fromkeys(matches.term_of[own][0] for own in _printed_stems(unit) if own in matches.term_of):
            holders[term].append(unit.index)
    return holders


def _printed_stems(unit: Unit) -> list[str]:
    return stems(unit.replacement.text if unit.replacement else " ".join(token.word for token in unit.tokens))
