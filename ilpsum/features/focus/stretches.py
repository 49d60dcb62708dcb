"""Any text as stretches of a passage's size, so that one document and retrieved passages look alike."""

from dataclasses import dataclass
from itertools import groupby

from ilpsum.analysis.document import RawSentence
from ilpsum.analysis.outline import Outline

_FEWEST_WORDS = 50  # a shorter paragraph is joined to the next
_MOST_WORDS = 250  # a longer one is divided, so that an encoder can read it with the question
_LONGEST_TITLE = 30  # words


@dataclass(frozen=True, slots=True)
class Stretch:
    """Neighbouring sentences under one heading of one passage."""

    title: str  # the passage's title and the section's heading, or empty
    sentences: list[RawSentence]


def stretches(outline: Outline) -> list[Stretch]:
    """Every sentence is in exactly one, in order."""
    found = []
    for (passage, _), group in groupby(outline.sentences, key=lambda raw: (raw.block.passage, raw.section)):
        section = list(group)
        titles = [outline.source.titles[passage] if outline.source.titles else "", section[0].heading]
        title = " ".join(" ".join(dict.fromkeys(titles)).split()[:_LONGEST_TITLE])
        found += [Stretch(title, sentences) for sentences in _divided(section)]
    return found


def _divided(section: list[RawSentence]) -> list[list[RawSentence]]:
    parts: list[list[RawSentence]] = [[section[0]]]
    words = len(section[0].text.split())
    for raw in section[1:]:
        length = len(raw.text.split())
        begins_paragraph = raw.paragraph != parts[-1][-1].paragraph
        if words + length > _MOST_WORDS or (begins_paragraph and words >= _FEWEST_WORDS):
            parts.append([])
            words = 0
        parts[-1].append(raw)
        words += length
    return parts
