"""The table from which boosted trees predict whether each word reaches the summary.

Stored trees refer to these columns and codes by position, so neither may be reordered.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from ilpsum.analysis.codes import DEPS, ENTITIES, TAGS, Table
from ilpsum.analysis.document import Sentence, Token
from ilpsum.features.targets import stemmed_tokens
from ilpsum.features.vocabulary import Vocabulary
from ilpsum.support import lexicon

COLUMNS = 77
CATEGORICAL = list(range(9))
_SIDE_CLAUSES = {"relcl", "advcl", "appos", "acl", "parataxis"}
_PERSONAL = {"i", "me", "my", "we", "us", "our", "you", "your"}
_SMOOTHING = 8


def token_table(section: list[Sentence], vocabulary: Vocabulary) -> Table:
    """One row for each of `stemmed_tokens(section)`, which must not be empty."""
    tokens = stemmed_tokens(section)
    size = len(tokens)
    row = np.arange(size)
    sentence = np.array([token.sentence for token in tokens]) - section[0].index
    row_of = {token.index: i for i, token in enumerate(tokens)}
    head = np.array([row_of.get(token.head.index, i) for i, token in enumerate(tokens)])
    before, after = np.maximum(row - 1, 0), np.minimum(row + 1, size - 1)

    numbers: dict[str, int] = {}
    kind = np.array([numbers.setdefault(token.stem, len(numbers)) for token in tokens])
    seen = np.array([vocabulary.documents.get(stem, 0) for stem in numbers], float)[kind]
    reached = np.array([vocabulary.summaries.get(stem, 0) for stem in numbers], float)[kind] * (seen > 0)
    prior = (reached + 0.12 * _SMOOTHING) / (seen + _SMOOTHING)
    rarity = np.log((vocabulary.size + 1) / (seen + 1 + vocabulary.size / 5000))
    content = np.array([token.lower not in vocabulary.stop_words for token in tokens])
    quoted = np.array([token.quoted for token in tokens])
    subject = np.array([token.dep in ("nsubj", "nsubjpass") for token in tokens])

    def over_stem(values: NDArray[np.generic]) -> NDArray[np.float64]:
        return np.bincount(kind, values.astype(float))[kind].astype(float)

    def over_sentence(values: NDArray[np.generic]) -> NDArray[np.float64]:
        return np.bincount(sentence, values.astype(float), len(section)).astype(float)

    def sentence_mean(values: NDArray[np.generic]) -> NDArray[np.float64]:
        return over_sentence(values * content) / (over_sentence(content) + 1)

    count = over_stem(np.ones(size))
    first = np.unique(kind, return_index=True)[1][kind]
    last = size - 1 - np.unique(kind[::-1], return_index=True)[1][kind]
    weight = np.log1p(count) * rarity
    pair = np.unique(kind * len(numbers) + kind[after], return_inverse=True)[1]
    pair_count = np.bincount(pair)[pair]
    in_opening, in_lead = over_stem(sentence == 0), over_stem(sentence < 5)
    length = over_sentence(np.ones(size))
    tf_idf, echo = sentence_mean(weight), sentence_mean(np.log(count) * rarity * (first == row))
    promise = sentence_mean(prior * np.log1p(count))
    opening = np.searchsorted(sentence, sentence)
    by_sentence = [
        length,
        tf_idf,
        tf_idf / (tf_idf.max() + 1e-9),
        echo,
        promise,
        promise / (promise.max() + 1e-9),
        sentence_mean(prior),
        sentence_mean(rarity),
        sentence_mean(first == row),
        sentence_mean(count == 1),
        sentence_mean(in_opening > 0),
        over_sentence(quoted) / np.maximum(length, 1),
        over_sentence(np.array([token.lower in _PERSONAL for token in tokens])),
        over_sentence(np.array([token.tag.startswith("NNP") for token in tokens])),
        over_sentence(np.array([token.tag == "CD" for token in tokens])),
        np.roll(length, 1),
        np.roll(tf_idf, -1),
        *np.array([_sentence_shape(section, s) for s in section]).T,
    ]
    tag = np.array([TAGS.get(token.tag, 0) for token in tokens])
    dep = np.array([DEPS.get(token.dep, 0) for token in tokens])
    flat = [token for s in section for token in s.tokens]
    base = section[0].start
    surroundings = np.array([TAGS.get(token.tag, 0) for token in flat] + [0])
    at = np.array([token.index for token in tokens]) - base
    columns = [
        tag,
        dep,
        [ENTITIES.get(token.entity, 0) for token in tokens],
        surroundings[at - 1],
        surroundings[at + 1],
        dep[head],
        dep[after],
        np.array([TAGS.get(s.root.tag, 0) for s in section])[sentence],
        surroundings[[s.start - base for s in section]][sentence],
        [token.depth for token in tokens],
        [token.stop - token.first for token in tokens],
        [len(token.word) for token in tokens],
        _side_depths(flat)[at],
        *(quoted, content, row, row - opening, row / size, np.full(size, size), sentence),
        *(count, count / size, in_opening, in_lead, over_stem(sentence < 12), over_stem(subject), over_stem(quoted)),
        *(
            first,
            sentence[first],
            row - first,
            (last - first) / size,
            rarity,
            prior,
            weight,
            weight / (weight.max() + 1e-9),
        ),
        *(count[head], prior[head], rarity[head], head - row),
        *(count[before], prior[before], rarity[before], count[after], prior[after], rarity[after]),
        *(first[after], in_lead[after], pair_count, pair_count[before], pair_count / count),
        np.bincount(pair, sentence < 5)[pair],
        np.convolve(weight * content, np.ones(7))[3 : size + 3],
        sentence[after] - sentence,
        *(values[sentence] for values in by_sentence),
    ]
    return np.array(columns, dtype=np.float32).T


def _sentence_shape(section: list[Sentence], sentence: Sentence) -> list[int]:
    position = sentence.index - section[0].index
    subject = sentence.root.child("nsubj", "nsubjpass")
    marks = Counter(token.word for token in sentence.tokens)
    return [
        sentence.paragraph - section[0].paragraph,
        position == 0 or section[position - 1].paragraph != sentence.paragraph,
        len(section) - position,
        sentence.root.lemma in lexicon.REPORTING,
        0 if subject is None else {"PRON": 1, "PROPN": 2}.get(subject.pos, 3),
        marks["?"],
        marks[","],
    ]


def _side_depths(tokens: list[Token]) -> NDArray[np.int64]:
    """How many side clauses enclose each token."""
    depths = np.zeros(len(tokens), np.int64)
    for token in tokens:
        if token.dep in _SIDE_CLAUSES:
            depths[token.first - tokens[0].index : token.stop - tokens[0].index] += 1
    return depths
