"""Sentences that start or stop in the middle.

A sentence is held only to the conventions that its text keeps: notes need no full stops, nor chat capitals.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from ilpsum.analysis.document import RawSentence
from ilpsum.analysis.outline import Outline
from ilpsum.analysis.splitting import may_run_on, runs_on
from ilpsum.features.sentences.furniture import LIKELY, POSSIBLE, SURE

_USUAL = 0.5  # the share of a text's sentences that must keep a convention, for its breach to mean anything
_CHOPPED = 0.02  # the share of a text's full stops that must be false, for the others to be doubted

_ENDED = re.compile(r"""[.!?:](?:["'”’»)\]*_ ]|\[[^\]]{1,24}\]|[¹²³⁰⁴-⁹])*$""")
_TRAILS_OFF = re.compile(
    r"""(?:\.\ ?\.\ ?\.|…|\b(?:a|an|the|and|or|but|because|than|whose|its|their|our|your|my))[.?\])]?$""", re.VERBOSE
)
_OPENS_MIDWAY = re.compile(r"(?:\(\w{1,3}\) )?['’]?[a-z][a-z'’]*[ ,]|\d+ (?:the|an?|and|that|was|is)\b|[,;:)\]…]|\.\.")
_ENDS_ON_A_LABEL = re.compile(r" (?:[b-df-hj-np-tv-xz]{1,3}|No)\.$")  # such as "cl.", whose number is lost
_SMALL_START = re.compile(r"[a-z]+[ ,.]|[,;)]")
_NUMBER_START = re.compile(r"\d+\W? ")


class Edges:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline

    def of(self, raw: RawSentence) -> Iterator[float]:
        text, is_item = raw.text, raw.block.kind == "item"
        if _TRAILS_OFF.search(text[-12:]) and not is_item:
            yield SURE
        if self.ends_sentences and not is_item and not _ENDED.search(text[-40:]) and not self._leads_in(raw):
            yield SURE if raw.speaker or text.endswith((",", "-", "—")) else LIKELY
        if self._uses_capitals:
            if not raw.block.lead_in and _OPENS_MIDWAY.match(text):
                yield SURE
            yield max(self._false_stop(raw.index - 1), self._false_stop(raw.index))
            if _ENDS_ON_A_LABEL.search(text[-12:]) and self.is_chopped:
                yield LIKELY
        if text.count("(") != text.count(")"):
            yield POSSIBLE

    @cached_property
    def ends_sentences(self) -> bool:
        ended = sum(len(text) for text in self._prose if _ENDED.search(text[-40:]))
        return ended > _USUAL * sum(map(len, self._prose))

    @cached_property
    def _prose(self) -> list[str]:
        return [raw.text for raw in self.outline.sentences if raw.block.kind != "item"]

    @cached_property
    def _uses_capitals(self) -> bool:
        return sum(not text[0].islower() for text in self._prose) > _USUAL * len(self._prose)

    @cached_property
    def is_chopped(self) -> bool:
        """A program or a scanner has broken the text at full stops that end nothing."""
        stops = [after.text for raw, after in pairwise(self.outline.sentences) if _may_join(raw, after)]
        return sum(bool(_SMALL_START.match(text)) for text in stops) > max(_CHOPPED * len(stops), 1)

    def _leads_in(self, raw: RawSentence) -> bool:
        return any(self.outline.lead_in(item) is raw for item in self.outline.sentences[raw.index + 1 : raw.index + 2])

    def _false_stop(self, number: int) -> float:
        """The chance that the sentence of this number and the next are two halves of one."""
        if not 0 <= number < len(self.outline.sentences) - 1:
            return 0.0
        raw, after = self.outline.sentences[number : number + 2]
        if not _may_join(raw, after):
            return 0.0
        if runs_on(raw.text, after.text):
            return SURE
        goes_on = _SMALL_START.match(after.text) or _NUMBER_START.match(after.text) or may_run_on(raw.text, after.text)
        return LIKELY if goes_on and not self.outline.verbatim and self.is_chopped else 0.0


def _may_join(raw: RawSentence, after: RawSentence) -> bool:
    is_together = after.speaker == raw.speaker and after.section == raw.section
    return is_together and after.block.kind != "item" and raw.text.endswith(".")
