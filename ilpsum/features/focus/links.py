"""Names that link one stretch to another.

A question in two steps finds one sentence by its words. A name in that sentence leads to the one with the answer.
"""

import re

import numpy as np

from ilpsum.decode.problem import Floats
from ilpsum.features.focus.matches import Matches
from ilpsum.support.words import stems

_ANCHORS = 5  # the sentences that match best, from which links are followed
_NAME = re.compile(r"\b[A-Z]\w+")
_QUALIFIER = re.compile(r"\s*[(,].*")  # as in "Mercury (planet)"
_OPENING_WORDS = 5  # that stand for a missing title
_COMMON = 4.0  # a word that is less rare names nothing


def link_columns(matches: Matches) -> dict[str, Floats]:
    stretch_of, shares = matches.stretch_of, matches.local_shares
    held = np.maximum(matches.in_sentence, matches.in_title[stretch_of])
    names = [_names(matches, raw.text) for raw in matches.outline.sentences]
    subjects = [_subject(matches, number) for number in range(len(matches.stretches))]
    columns = {name: np.zeros(len(held)) for name in ("linked", "linked_joint", "linked_new", "shared_name")}

    def raise_to(name: str, values: Floats) -> None:
        columns[name] = np.maximum(columns[name], values)

    anchors = np.argsort(-(held @ shares), kind="stable")[:_ANCHORS]
    for anchor in anchors:
        elsewhere = stretch_of != stretch_of[anchor]
        named = np.array([_share_among(subject, names[anchor]) for subject in subjects])[stretch_of] * elsewhere
        joint = np.maximum(held, held[anchor]) @ shares
        raise_to("linked", named * (held[anchor] @ shares))
        raise_to("linked_joint", named * joint)
        raise_to("linked_new", named * (joint - held[anchor] @ shares))
        own = {word: rarity for word, rarity in names[anchor].items() if word not in matches.term_of}
        shared = np.array([sum(rarity for word, rarity in own.items() if word in other) for other in names])
        raise_to("shared_name", np.minimum(shared / (4 * _COMMON), 1) * joint * elsewhere)

    columns["leads_on"] = np.zeros(len(held))
    relevance = matches.in_stretch @ shares
    for target in np.argsort(-relevance, kind="stable")[:_ANCHORS]:
        naming = np.array([_share_among(subjects[target], own) for own in names]) * (stretch_of != target)
        raise_to("leads_on", naming * relevance[target])
    columns["beyond_best"] = (held * (1 - held[anchors[0]])) @ shares
    return columns


def _names(matches: Matches, text: str) -> dict[str, float]:
    """The capitalized words that are rare enough, with their rarity."""
    rarities = {word: matches.statistics.rarity(word) for word in stems(" ".join(_NAME.findall(text)))}
    return {word: rarity for word, rarity in rarities.items() if rarity > _COMMON}


def _subject(matches: Matches, number: int) -> dict[str, float]:
    stretch = matches.stretches[number]
    opening = " ".join(stretch.sentences[0].text.split()[:_OPENING_WORDS])
    return _names(matches, _QUALIFIER.sub("", stretch.title or opening))


def _share_among(subject: dict[str, float], names: dict[str, float]) -> float:
    """Squared, since a part of a name often belongs to somebody else."""
    share = sum(rarity for word, rarity in subject.items() if word in names) / max(sum(subject.values()), 1)
    return share**2
