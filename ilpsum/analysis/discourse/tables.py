"""Tables for the discourse segmenter and parser. The shipped trees know the columns by position."""

from collections.abc import Sequence

import numpy as np

from ilpsum.analysis.codes import DEPS, TAGS, Table
from ilpsum.analysis.document import Sentence, Token
from ilpsum.support.lexicon import REPORTING

_CUES = {
    word: code
    for code, word in enumerate(
        """, . ; : ( ) [ ] -- — – - " ' ? ! and but or so that which who whose whom where when while if unless
        because since as after before although though until once whether how why what to by for with without in
        of on at from than like including according despite due not then also however yet such rather i you""".split(),
        1,
    )
}
SEGMENT_CATEGORICAL = list(range(24))
ARC_CATEGORICAL = list(range(14))
Segment = Sequence[Token]


def _is_verb(token: Token) -> bool:
    return token.pos in ("VERB", "AUX")


def _largest(word: Token, edge: dict[int, int]) -> Token:
    """The highest token whose phrase has `word` at the given edge."""
    top = word
    while top.head is not top and edge[top.head.index] == word.index:
        top = top.head
    return top


def _phrase(top: Token) -> tuple[list[int], list[float]]:
    codes = [DEPS.get(top.dep, 0), TAGS.get(top.tag, 0), TAGS.get(top.head.tag, 0), DEPS.get(top.head.dep, 0)]
    inner = top.child("pcomp", "conj", "ccomp")
    numbers = [
        top.stop - top.first,
        top.head.index - top.index,
        top.depth,
        top.child("nsubj", "nsubjpass", "expl") is not None,
        top.head.lemma in REPORTING,
        top.lemma in REPORTING,
        inner is not None and _is_verb(inner),
        any(c.dep == "conj" and c.index > top.index and _is_verb(c) for c in top.head.children),
    ]
    return codes, [float(number) for number in numbers]


def segment_table(sentence: Sentence) -> Table:
    """A row for each token but the first: does a discourse unit begin there?"""
    tokens = sentence.tokens
    firsts = {token.index: token.index for token in tokens}
    lasts = dict(firsts)
    for token in sorted((token for token in tokens if token.is_word), key=lambda token: -token.depth):
        head = token.head.index
        firsts[head], lasts[head] = (min(firsts[head], firsts[token.index]), max(lasts[head], lasts[token.index]))
    verbs = np.array([-99, *(i for i, token in enumerate(tokens) if _is_verb(token)), len(tokens) + 99])
    rows = []
    left = tokens[0]
    for i in range(1, len(tokens)):
        left = tokens[i - 1] if tokens[i - 1].is_word else left
        right = next((token for token in tokens[i : i + 4] if token.is_word), tokens[i])
        window = [tokens[j] if 0 <= j < len(tokens) else None for j in range(i - 2, i + 3)]
        opened, closed = _phrase(_largest(right, firsts)), _phrase(_largest(left, lasts))
        nearest = int(np.searchsorted(verbs, i))
        rows.append(
            [
                *(TAGS.get(token.tag, 0) if token else 0 for token in window),
                *(DEPS.get(token.dep, 0) if token else 0 for token in window),
                *(_CUES.get(token.lower, 0) if token else 0 for token in window),
                TAGS.get(tokens[i].head.tag, 0),
                *opened[0],
                *closed[0],
                *opened[1],
                *closed[1],
                *(i, len(tokens) - i, i - verbs[nearest - 1], verbs[nearest] - i, nearest, len(verbs) - nearest),
                *(tokens[i].spaced, tokens[i].quote, tokens[i - 1].quote, tokens[i].head.index - tokens[i].index),
                bool(tokens[i].entity) and not tokens[i].begins_entity,
            ]
        )
    return np.array(rows, np.float32)


def arc_table(segments: Sequence[Segment]) -> Table:
    """A row for each unit and each possible parent, in that order. Its own number stands for "no parent"."""
    owner = {token.index: number for number, segment in enumerate(segments) for token in segment}
    tops = [min(segment, key=lambda token: (not token.is_word, token.depth)) for segment in segments]
    above = [owner[top.head.index] for top in tops]
    codes, numbers = [], []
    for number, (segment, top) in enumerate(zip(segments, tops, strict=True)):
        opening = next((token for token in segment if token.is_word), segment[0])
        cues = [_CUES.get(token.lower, 0) for token in (segment[0], opening, segment[-1])]
        phrase = _phrase(top)
        codes.append([*cues, *phrase[0]])
        numbers.append([*phrase[1], len(segment), number, len(segments) - number, above[number] - number])
    rows = [
        [*codes[i], *codes[j], *numbers[i], *numbers[j], j - i, above[i] == j, above[j] == i, above[i] == above[j]]
        for i in range(len(segments))
        for j in range(len(segments))
    ]
    return np.array(rows, np.float32)
