"""A focus as weighted terms, and the kind of answer that it asks for."""

import json
import re
from dataclasses import dataclass
from functools import cache
from math import log
from pathlib import Path

import numpy as np

from ilpsum.decode.problem import Floats
from ilpsum.support.folders import read_packed, write_packed
from ilpsum.support.words import STOP_WORDS, TERM, stem, stems

KINDS = {  # stored models know a kind by its position; the first pattern that matches decides
    "count": r"\bhow (?:many|much)\b|\b(?:what|which) (?:percent\w*|number|amount|share|fraction|age)\b|\bpopulation\b",
    "measure": r"\bhow (?:long|old|far|big|large|tall|high|deep|wide|fast|heavy|often)\b",
    "time": r"^\W*(?:\w+ )?when\b|, when\b|\bwhen\W*$|\b(?:what|which) (?:\w+ )?(?:year|date|day|month|century|decade)",
    "choice": r"\b(?:who|what|which)\b.* or ",
    "place": r"^\W*(?:\w+ )?where\b|\bwhere\W*$|\b(?:what|which) (?:\w+ )?(?:city|town|country|county|state|region)\b",
    "person": r"^\W*(?:\w+ )?(?:who|whom|whose)\b|\bwhom?\W*$|, who\b",
    "reason": r"\bwhy\b",
    "manner": r"\bhow\b",
    "thing": r"\b(?:what|which|who|where|when)\b",
    "whether": r"",
}
TOPIC = "topic"  # the kind of a focus that is no question
_IS_QUESTION = re.compile(
    r"\?|^\W*(?:(?:in|on|at|by|to|for|of|from|with|during|tell me|explain) )?(?:wh(?:at|ich|o|om|ose|en|ere|y)|how)s?\b"
    r"|^\W*(?:is|are|was|were|do|does|did|can|could|would|should|has|have)\b|\b(?:what|who|whom|when|where)$"
)
_ASKING = frozenset(
    """what which who whom whose when where why how is are was were be been am do does did doing has have had can
    could will would should a an the of in on at to for by with from as and or that this these those it its s t
    i me my we us our you your they them their there about please tell many much""".split()
)
_SORTS = frozenset("name names kind kinds type types sort".split())
_ASKED_FOR = re.compile(r"\b(?:what|which|how many|how much|how|who)\b(.*)")
_STOP_WORD_SHARE = 0.6  # of its weight that a stop word keeps: the list has words like "first", "fire" and "system"
_USUAL_RECURRENCE = 0.65
_FAMILIES = """write wrote written writer, sing sang sung singer, win won winner, die dies died death dead, born birth,
    build built, begin began begun, make made, take took taken, come came, go goes went gone, give gave given,
    buy bought, sell sold sale, pay paid, lead led leader, hold held, lose lost loss, run ran, speak spoke spoken,
    teach taught, think thought, say says said, see saw seen, feel felt, break broke broken, fight fought,
    fall fell fallen, grow grew grown, become became, choose chose chosen, eat ate eaten, fly flew flown, meet met,
    keep kept, send sent, spend spent, get got, know knew known, child children, man men, woman women, foot feet,
    use used uses using, price cost"""


@cache
def _families() -> dict[str, str]:
    return {stem(word): stem(family.split()[0]) for family in _FAMILIES.split(",") for word in family.split()}


def root(word_stem: str) -> str:
    """One form for the stems that the stemmer cannot relate, as in "wrote" and "writer"."""
    return _families().get(word_stem, word_stem)


@dataclass(frozen=True, slots=True)
class TermStatistics:
    passages: int
    counts: dict[str, int]  # how many of the passages hold each stem
    recurrence: dict[str, float]  # for a common word of questions, how often the answer's sentence repeats it

    def rarity(self, word_stem: str) -> float:
        return log(self.passages / (self.counts.get(word_stem, 0) + 2) + 1)

    def save(self, path: Path) -> None:
        stored = {"passages": self.passages, "counts": self.counts, "recurrence": self.recurrence}
        write_packed(path, json.dumps(stored, separators=(",", ":"), sort_keys=True))

    @classmethod
    def load(cls, path: Path) -> "TermStatistics":
        return cls(**json.loads(read_packed(path)))


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    kind: str  # one of `KINDS`, or `TOPIC`
    terms: list[str]  # distinct stems, less those that only ask
    weights: Floats  # one for each term
    pairs: set[tuple[str, str]]  # of neighbouring stems
    asked_for: list[str]  # the stems that name what is wanted, as "river" in "Which river floods?"

    @classmethod
    def of(cls, text: str, statistics: TermStatistics) -> "Question":
        lower = " ".join(text.lower().split())
        words = TERM.findall(lower)
        meant = [word for word in words if word not in _ASKING] or words
        weights = {stem(word): _weight(word, statistics) for word in meant}
        running = stems(lower)
        return cls(
            text,
            _kind(lower),
            list(weights),
            np.array(list(weights.values()), float),
            {pair for pair in zip(running, running[1:], strict=False) if pair[0] in weights or pair[1] in weights},
            _asked_for(lower),
        )

    @property
    def kind_code(self) -> int:
        return [*KINDS, TOPIC].index(self.kind)


def _kind(focus: str) -> str:
    if not _IS_QUESTION.search(focus):
        return TOPIC
    return next(kind for kind, pattern in KINDS.items() if re.search(pattern, focus))


def _weight(word: str, statistics: TermStatistics) -> float:
    own = stem(word)
    recurrence = statistics.recurrence.get(own, _USUAL_RECURRENCE) / _USUAL_RECURRENCE
    return statistics.rarity(own) * recurrence**0.5 * (_STOP_WORD_SHARE if word in STOP_WORDS else 1)


def _asked_for(question: str) -> list[str]:
    """Up to two words in a row: the first after the question word that say anything."""
    found = _ASKED_FOR.search(question)
    named: list[str] = []
    for word in TERM.findall(found[1]) if found else ():
        if word not in _ASKING and word not in _SORTS:
            named.append(stem(word))
        elif named:
            break
    return named[:2]
