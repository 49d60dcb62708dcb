"""Antecedents with probabilities, and the entity chains that follow from them."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from ilpsum.analysis.coreference.candidates import candidate_rows
from ilpsum.analysis.coreference.mentions import is_mention, link_nouns
from ilpsum.analysis.document import Coreference, Document
from ilpsum.support.folders import SHIPPED, reading_model

_NEGLIGIBLE = 0.005


@dataclass(frozen=True, slots=True)
class Ranker:
    """The weights of a scikit-learn perceptron with one hidden layer, calibration included."""

    hidden: NDArray[np.float64]
    bias: NDArray[np.float64]
    output: NDArray[np.float64]
    nobody: NDArray[np.float64]  # added to the score of the last row

    def scores(self, table: NDArray[np.float64]) -> NDArray[np.float64]:
        scores = np.maximum(table @ self.hidden + self.bias, 0) @ self.output
        scores[-1] += self.nobody
        return np.asarray(scores)


@cache
def load_ranker(folder: Path = SHIPPED / "antecedents") -> Ranker:
    with reading_model(folder, "antecedents"), np.load(folder / "weights.npz") as arrays:
        return Ranker(**arrays)


def coreference(document: Document) -> Coreference:
    """The document's own annotation, or else ours, which is made on first use."""
    if document.coreference is None:
        document.coreference = resolve(document, load_ranker())
    return document.coreference


def resolve(document: Document, ranker: Ranker) -> Coreference:
    mentions = [token for token in document.tokens if is_mention(token)]
    first = link_nouns(document, mentions)
    result = Coreference([], {})
    entity_of = dict(first)
    for pronoun, candidates, table in candidate_rows(document, mentions, first):
        indices: list[int | None] = [*(token.index for token in candidates), None]
        ranked = sorted(zip(indices, softmax(ranker.scores(table)).tolist(), strict=True), key=lambda pair: -pair[1])
        result.antecedents[pronoun.index] = [pair for pair in ranked if pair[1] >= _NEGLIGIBLE]
    for index, entities in entity_odds(result.antecedents, first).items():
        likeliest = max(entities, key=entities.__getitem__)
        entity_of[index] = index if likeliest is None else likeliest
    chains = defaultdict(list)
    for mention in mentions:
        chains[entity_of[mention.index]].append(mention.index)
    result.chains = list(chains.values())
    return result


def entity_odds(
    antecedents: dict[int, list[tuple[int | None, float]]], entity_of: dict[int, int]
) -> dict[int, dict[int | None, float]]:
    """For each pronoun, the probability of each entity. Doubt about an earlier pronoun carries forward."""
    odds: dict[int, dict[int | None, float]] = {}
    for pronoun in sorted(antecedents):
        total: dict[int | None, float] = defaultdict(float)
        for mention, probability in antecedents[pronoun]:
            inherited = {None: 1.0} if mention is None else odds.get(mention) or {entity_of[mention]: 1.0}
            for entity, share in inherited.items():
                total[entity] += probability * share
        odds[pronoun] = {entity: share for entity, share in total.items() if share >= _NEGLIGIBLE} or {None: 1.0}
    return odds
