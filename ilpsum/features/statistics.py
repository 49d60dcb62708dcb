"""Counts over a whole text's stems. They need no parser, and both stages read them."""

from itertools import chain, repeat

import numpy as np
from numpy.typing import ArrayLike

from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Floats, Ints
from ilpsum.features.vocabulary import USUAL_SHARE, Vocabulary
from ilpsum.support.words import stems

_SMOOTHING = 8  # documents


class Statistics:
    """Stems are numbered as they first appear. The last number, `unknown`, stands for any that the text lacks."""

    def __init__(self, outline: Outline, vocabulary: Vocabulary) -> None:
        self.outline, self.vocabulary = outline, vocabulary
        running = list(chain.from_iterable(outline.stems))
        self.numbers = {own: number for number, own in enumerate(dict.fromkeys([*running, ""]))}
        self.unknown = self.numbers[""]

        # One entry for each sentence.
        self.lengths = np.array([len(own) for own in outline.stems])
        self.sections = np.array([raw.section for raw in outline.sentences])

        # One entry for each running word.
        self.stem = np.array(list(map(self.numbers.__getitem__, running)), dtype=np.int64)
        self.sentence = np.repeat(np.arange(len(self.lengths)), self.lengths)
        self.is_first_in_sentence = _first_of_each(self.sentence * len(self.numbers) + self.stem)
        self._pairs, pair = np.unique(self.pair_codes(self.stem), return_inverse=True)
        self._pair_counts = np.bincount(pair, minlength=len(self._pairs))
        self._pair_counts_in_lead = np.bincount(pair, self.sentence < 5, len(self._pairs))
        self.pair_count = self._pair_counts[pair]

        # One entry for each stem.
        seen = np.array(list(map(vocabulary.documents.get, self.numbers, repeat(0))), float)
        reached = np.array(list(map(vocabulary.summaries.get, self.numbers, repeat(0))), float)
        self.prior = (reached + USUAL_SHARE * _SMOOTHING) / (seen + _SMOOTHING)
        self.rarity = np.log((vocabulary.size + 1) / (seen + 1 + vocabulary.size / 5000))
        self.content = np.array([own not in vocabulary.stop_stems for own in self.numbers])
        self.count = self.over_stems(np.ones(len(running)))
        self.weight = np.log1p(self.count) * self.rarity * self.content
        self.first_place = np.append(np.flatnonzero(_first_of_each(self.stem)), len(running))
        self.first_sentence = np.append(self.sentence, len(self.lengths))[self.first_place]
        tenth = 10 * np.arange(len(running)) // max(len(running), 1)
        self.spread = self.over_stems(_first_of_each(tenth * len(self.numbers) + self.stem))  # tenths of the text
        self.in_lead = self.over_stems(self.sentence < 5)
        headings = set(stems(" ".join({raw.heading for raw in outline.sentences})))
        self.in_heading = np.array([own in headings for own in self.numbers])

    def over_stems(self, values: ArrayLike) -> Floats:
        """Sum a value of each running word by its stem."""
        return np.bincount(self.stem, np.asarray(values, float), len(self.numbers)).astype(float)

    def over_sentences(self, values: ArrayLike) -> Floats:
        """Sum a value of each running word by its sentence."""
        return np.bincount(self.sentence, np.asarray(values, float), len(self.lengths)).astype(float)

    def pair_codes(self, numbers: Ints) -> Ints:
        """One number for each stem together with the next."""
        return numbers * len(self.numbers) + np.append(numbers[1:], self.unknown)[: len(numbers)]

    def pair_counts(self, numbers: Ints) -> tuple[Floats, Floats]:
        """How often each stem stands before the next one: in the whole text, and in its lead."""
        codes = self.pair_codes(numbers)
        if not len(self._pairs):
            return np.zeros(len(codes)), np.zeros(len(codes))
        at = np.searchsorted(self._pairs, codes).clip(max=len(self._pairs) - 1)
        found = (self._pairs[at] == codes).astype(float)
        return self._pair_counts[at] * found, self._pair_counts_in_lead[at] * found


def _first_of_each(codes: Ints) -> np.ndarray:
    is_first = np.zeros(len(codes), bool)
    is_first[np.unique(codes, return_index=True)[1]] = True
    return is_first
