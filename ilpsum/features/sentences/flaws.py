"""Signs that a sentence is not a whole, fluent statement. Labelled sentences have too few of each kind to teach them.

Each sign has the rough chance that a reader objects. Those of the surface need no parser, so a shortlist can heed them.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from heapq import heappop, heappush
from itertools import chain, islice
from math import prod

from ilpsum.analysis.document import RawSentence, Sentence, Token
from ilpsum.analysis.outline import Outline
from ilpsum.analysis.splitting import runs_on
from ilpsum.features.coverage import STOP_STEMS
from ilpsum.features.sentences.context import unquoted
from ilpsum.features.sentences.damage import Damage
from ilpsum.features.sentences.furniture import LIKELY, POSSIBLE, SURE, describes_picture, furniture
from ilpsum.features.sentences.speech import has_filler, is_statement, load_speech_model, stumbles
from ilpsum.support.lexicon import VERBS

_FIRST_PLACE, _SEVERITY = 4, 3  # a possible flaw moves the best sentence to 9th place, and a likely one to 60th
_WRITTEN_LIMIT, _SPOKEN_LIMIT = 0.7, 0.3  # above these a sentence is unusable; a meeting has plenty of others
_OPENING, _LONG = 4, 40  # sentences
_TOPIC_WORDS = 30
_USUAL = 0.5  # the share of a text's sentences that must keep a convention, for its breach to mean anything

_ENDED = re.compile(r"""[.!?:](?:["'”’»)\]*_ ]|\[[^\]]{1,24}\]|[¹²³⁰⁴-⁹])*$""")
_TRAILS_OFF = re.compile(
    r"""(?:\.\ ?\.\ ?\.|…|\b(?:a|an|the|and|or|but|because|than|whose|its|their|our|your|my))[.?\])]?$""", re.VERBOSE
)
_OPENS_MIDWAY = re.compile(r"(?:\(\w{1,3}\) )?['’]?[a-z][a-z'’]*[ ,]|\d+ (?:the|an?|and|that|was|is)\b|[,;:)\]…]|\.\.")
_OPENER = (
    r"(?:The|An?|This|That|These|Those|There|It|He|She|They|We|You|In|On|At|If|But|And|So|When|What|Why|How|After|As)"
)
_FUSED = re.compile(rf"(?<![^ ])[\w'’(-]*[\w)] (?!A ){_OPENER}(?:['’]\w+)?,? (?:[a-z]|I\b)")


class Flaws:
    """A sentence is held only to the conventions that its text keeps: notes need no full stops, nor chat capitals."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.limit = _SPOKEN_LIMIT if outline.verbatim else _WRITTEN_LIMIT
        self._counts = Counter(chain.from_iterable(outline.stems))
        self._damage = Damage(outline.text, self._counts)

    def on_surface(self, raw: RawSentence) -> float:
        spoken = load_speech_model().unparsed(self.outline.text, raw) if self.outline.verbatim else 0.0
        return _any([*self._signs(raw), spoken])

    def of(self, sentence: Sentence) -> float:
        spoken = load_speech_model().parsed(self.outline.text, sentence) if self.outline.verbatim else 0.0
        return _any([*self._signs(sentence.raw), *self._grammar(sentence), spoken])

    def soundest_first(self, ranked: list[RawSentence]) -> Iterator[RawSentence]:
        """The ranking, with each sentence moved down by its flaws. Only as many are judged as are asked for."""
        waiting: list[tuple[float, int]] = []
        for place, raw in enumerate(ranked):
            while waiting and waiting[0][0] <= place + _FIRST_PLACE:
                yield ranked[heappop(waiting)[1]]
            heappush(waiting, ((place + _FIRST_PLACE) / max(1 - self.on_surface(raw), 0.01) ** _SEVERITY, place))
        yield from (ranked[place] for _, place in sorted(waiting))

    @cached_property
    def _prose(self) -> list[str]:
        return [raw.text for raw in self.outline.sentences if raw.block.kind != "item"]

    @cached_property
    def _ends_sentences(self) -> bool:
        ended = sum(len(text) for text in self._prose if _ENDED.search(text[-40:]))
        return ended > _USUAL * sum(map(len, self._prose))

    @cached_property
    def _uses_capitals(self) -> bool:
        return sum(not text[0].islower() for text in self._prose) > _USUAL * len(self._prose)

    def _signs(self, raw: RawSentence) -> list[float]:
        if self.outline.verbatim:
            return [*self._edges(raw), LIKELY * stumbles(raw.text), POSSIBLE * has_filler(raw.text)]
        return [*self._edges(raw), *furniture(raw.text), *self._damage.of(raw), self._off_topic(raw)]

    def _edges(self, raw: RawSentence) -> Iterator[float]:
        """It starts or stops in the middle, or runs two things together."""
        text, is_item = raw.text, raw.block.kind == "item"
        if _TRAILS_OFF.search(text[-12:]) and not is_item:
            yield SURE
        if self._ends_sentences and not is_item and not _ENDED.search(text[-40:]) and not self._leads_in(raw):
            yield SURE if raw.speaker or text.endswith((",", "-", "—")) else LIKELY
        if self._uses_capitals and self._opens_midway(raw):
            yield SURE
        if self._uses_capitals and (self._goes_on(raw.index - 1) or self._goes_on(raw.index)):
            yield SURE
        if text.count("(") != text.count(")"):
            yield POSSIBLE
        if _FUSED.search(unquoted(text)):
            yield SURE if self.outline.verbatim else LIKELY

    def _opens_midway(self, raw: RawSentence) -> bool:
        return not raw.block.lead_in and bool(_OPENS_MIDWAY.match(raw.text))

    def _following(self, raw: RawSentence) -> RawSentence | None:
        return next(iter(self.outline.sentences[raw.index + 1 : raw.index + 2]), None)

    def _leads_in(self, raw: RawSentence) -> bool:
        following = self._following(raw)
        return following is not None and self.outline.lead_in(following) is raw

    def _goes_on(self, number: int) -> bool:
        """The sentence of this number and the next are two halves of one."""
        if not 0 <= number < len(self.outline.sentences) - 1:
            return False
        raw, following = self.outline.sentences[number : number + 2]
        is_together = following.speaker == raw.speaker and following.section == raw.section
        return is_together and following.block.kind != "item" and runs_on(raw.text, following.text)

    def _off_topic(self, raw: RawSentence) -> float:
        """A notice above a long text is taken for its opening, though it has none of the text's commonest words."""
        stems = self.outline.stems
        if raw.index >= _OPENING or len(stems) < _LONG:
            return 0.0
        return LIKELY if self._topic.isdisjoint(stems[raw.index]) else 0.0

    @cached_property
    def _topic(self) -> set[str]:
        counts = self._counts - Counter(chain.from_iterable(self.outline.stems[:_OPENING]))
        commonest = (word for word, _ in counts.most_common() if word not in STOP_STEMS)
        return set(islice(commonest, _TOPIC_WORDS))

    def _grammar(self, sentence: Sentence) -> Iterator[float]:
        """The parser errs too, so these signs are never sure."""
        if sentence.raw.block.lead_in or not self._ends_sentences:
            return
        if any(marks.count(mark) > 1 for marks in (sentence.carried, sentence.left_open) for mark in marks):
            yield LIKELY  # the marks do not pair, and would be printed twice
        if describes_picture(sentence):
            yield LIKELY
        if any(map(_opens_another, sentence.tokens, sentence.tokens[1:], sentence.tokens[2:])):
            yield POSSIBLE
        root = sentence.root
        if self.outline.verbatim:
            return  # the speech model has weighed the rest
        if not is_statement(root) and not sentence.raw.text.endswith(":"):
            yield POSSIBLE if root.pos in VERBS else LIKELY
        elif root.child("mark"):
            yield POSSIBLE


def _any(chances: list[float]) -> float:
    return 1 - prod(1 - chance for chance in chances)


def _opens_another(previous: Token, token: Token, following: Token) -> bool:
    """Only the start of a sentence gives such a word a capital."""
    is_plain = token.pos in ("DET", "PRON", "ADP", "ADV", "SCONJ", "CCONJ") and not (token.entity or token.quoted)
    if token.pos == "DET" and following.pos == "PROPN":
        return False  # as in "The Times"
    return is_plain and previous.is_word and token.spaced and token.word.istitle() and len(token.word) > 1
