"""In a forum or a list of questions, the best match only asks again. What answers comes after it."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from ilpsum.decode.problem import Floats
from ilpsum.features.focus.matches import Matches

# All in log odds. The training data has no threads, so these are set and not learned.
_ASKING = 2.5  # against a sentence that is itself a question
_NEXT_POST = 1.0  # between what asks and its first reply, and between each reply and the next
_NEXT_SENTENCE = 0.4  # between the sentences of one reply
_MOST_REPLIES = 3


def favour_replies(matches: Matches, odds: Floats) -> Floats:
    """What follows a question is nearly as likely to answer as that question first seemed."""
    sentences = matches.outline.sentences
    asks = np.array([raw.text.endswith("?") for raw in sentences])
    posts = [[raw.index for raw in post] for _, post in groupby(sentences, key=lambda raw: raw.paragraph)]
    raised = odds.copy()
    for number, post in enumerate(posts):
        for index in post[:-1]:
            if asks[index]:
                raised[index + 1] = max(raised[index + 1], odds[index] - _NEXT_POST)
        if asks[post[-1]]:
            later = posts[number + 1 : number + 1 + _MOST_REPLIES]
            for distance, reply in enumerate(_replies(matches, post, later, asks), 1):
                inherited = odds[post].max() - distance * _NEXT_POST - _NEXT_SENTENCE * np.arange(len(reply))
                raised[reply] = np.maximum(raised[reply], inherited)
    return raised - _ASKING * asks


def _replies(matches: Matches, post: list[int], later: list[list[int]], asks: np.ndarray) -> Iterator[list[int]]:
    """Up to the next post that asks, or that has another subject. A reply's title may add words, such as "Re"."""
    subject = set(matches.titles[matches.stretch_of[post[0]]])
    for reply in later:
        if asks[reply[-1]] or not subject.issubset(matches.titles[matches.stretch_of[reply[0]]]):
            return
        yield reply
