"""Tell a transcript's "Priya:" from a label such as "Note:" or "Refund window:"."""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from ilpsum.inputs.blocks import Range
from ilpsum.inputs.plain.lines import BULLET, Line, is_ended

_TIME = r"[\[(]?\d{1,2}:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[AP]M)?[\])]?"
_LABEL = re.compile(
    rf"(?:{_TIME}[ -]+)?(?P<name>[^\W\d][\w.'’-]{{0,30}}(?:,? [\w.'’-]{{1,30}}){{0,6}}?(?: \(\D[^:]{{0,150}}\))?)"
    rf"(?: {_TIME})?:(?:\s+|$)"
)
_PARTICLES = frozenset("de del da di du la le van von der den bin al ap of the".split())
_NOT_PEOPLE = frozenset(
    """note notes nb ps p.s. warning caution important tip hint example examples update updated edit correction summary
    abstract background objective objectives aim aims purpose method methods result results conclusion conclusions
    source sources photo image caption credit related read watch see opinion video more from to cc subject date re
    title author location time status step figure fig. table chapter section part article day pros cons error
    problem solution input output usage returns default type name description keywords""".split()
)


class Label(NamedTuple):
    name: Range
    end: int  # where the speaker's words start


def find_speakers(lines: list[Line], known: Collection[str] = ()) -> dict[int, Label]:
    """The labels of a transcript's turns, by where their lines start. Any other text has none."""
    if known:  # the format names its speakers
        names = ((line, line.text.partition(": ")[0]) for line in lines)
        return {
            line.start: Label((line.start, line.start + len(name)), line.start + len(name) + 1)
            for line, name in names
            if name in known
        }
    labelled: list[tuple[Line, re.Match[str]]] = []
    openings = 0
    for i, line in enumerate(lines):
        match = _LABEL.match(line.text) if ":" in line.text[:250] else None
        if match and is_name(match["name"]):
            introduces_list = match.end() == len(line.text) and any(BULLET.match(n.text) for n in lines[i + 1 : i + 2])
            if not introduces_list:
                labelled.append((line, match))
                openings += 1
        elif not i or line.gap > 1 or is_ended(lines[i - 1].text) and not line.text[0].islower():
            openings += 1
    turns = Counter(match["name"] for _, match in labelled)
    if not _is_transcript(labelled, turns, len(labelled) / max(openings, 1)):
        return {}
    return {
        line.start: Label((line.start + match.start("name"), line.start + match.end("name")), line.start + match.end())
        for line, match in labelled
        if turns[match["name"]] > 1 or line.text[0].isupper() or line.text[0] in "[("
    }


def is_name(label: str) -> bool:
    words = label.partition(" (")[0].split()
    if words[0].lower() in _NOT_PEOPLE or any(len(word) > 5 and word.endswith(".") for word in words):
        return False
    return len(words) == 1 or (not words[0].islower() and all(not w.islower() or w in _PARTICLES for w in words))


def _is_transcript(labelled: list[tuple[Line, re.Match[str]]], turns: Counter[str], share: float) -> bool:
    """People take turns, or most lines are a name and a sentence. `share` of the paragraphs have a label."""
    regulars = [name for name, count in turns.items() if count > 1]
    spoken = sum(_is_speech(line.text[match.end() :]) and not match["name"].islower() for line, match in labelled)
    mostly_sentences = spoken > len(labelled) / 2
    if share < 0.5:
        return share >= 0.15 and len(regulars) > 1 and mostly_sentences
    return len(labelled) > 1 and (bool(regulars) or mostly_sentences)


def _is_speech(words: str) -> bool:
    return words.lstrip('"“')[:1].isupper() and (is_ended(words) or len(words.split()) > 10)
