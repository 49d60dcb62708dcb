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
from ilpsum.features.coverage import STOP_STEMS
from ilpsum.features.sentences.context import unquoted
from ilpsum.features.sentences.damage import Damage
from ilpsum.features.sentences.edges import Edges
from ilpsum.features.sentences.furniture import LIKELY, POSSIBLE, SURE, describes_picture, furniture
from ilpsum.features.sentences.seams import load_seam_model
from ilpsum.features.sentences.small_talk import Topic, is_courtesy
from ilpsum.features.sentences.speech import has_aside, has_filler, is_casual, is_statement, load_speech_model, stumbles
from ilpsum.support.lexicon import VERBS

_FIRST_PLACE, _SEVERITY = 4, 3  # a possible flaw moves the best sentence to 9th place, and a likely one to 60th
_SPOKEN_SEVERITY = 5  # most spoken sentences have some flaw, and small differences count
_WRITTEN_LIMIT, _SPOKEN_LIMIT = 0.7, 0.15  # above these a sentence is unusable; a meeting has plenty of others
_OPENING, _LONG = 4, 40  # sentences
_TOPIC_WORDS = 30
_PLAIN_SEAM = 0.85

_OPENER = (
    r"(?:The|An?|This|That|These|Those|There|It|He|She|They|We|You|In|On|At|If|But|And|So|When|What|Why|How|After|As)"
)
_FUSED = re.compile(rf"(?<![^ ])[\w'’(-]*[\w)] (?!A ){_OPENER}(?:['’]\w+)?,? (?:[a-z]|I\b)")


class Flaws:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.is_talk = outline.verbatim or is_casual(outline.sentences)
        self.limit = _SPOKEN_LIMIT if self.is_talk else _WRITTEN_LIMIT
        self._edges = Edges(outline)
        self._known: dict[int, float] = {}  # by sentence; the shortlist asks first, and the ILP again
        self._seams: dict[int, float] = {}

    def on_surface(self, raw: RawSentence) -> float:
        flaw = self._by_signs(raw)
        if self.is_talk and flaw < LIKELY:  # otherwise it is out of the running already
            return _any([flaw, load_speech_model().unparsed(self.outline.text, raw)])
        return flaw

    def of(self, sentence: Sentence) -> float:
        spoken = load_speech_model().parsed(self.outline.text, sentence) if self.is_talk else 0.0
        return _any([self._by_signs(sentence.raw), *self._grammar(sentence), spoken])

    def soundest_first(self, ranked: list[RawSentence]) -> Iterator[RawSentence]:
        """The ranking, with each sentence moved down by its flaws. Only as many are judged as are asked for."""
        waiting: list[tuple[float, int]] = []
        severity = _SPOKEN_SEVERITY if self.is_talk else _SEVERITY
        for place, raw in enumerate(ranked):
            while waiting and waiting[0][0] <= place + _FIRST_PLACE:
                yield ranked[heappop(waiting)[1]]
            heappush(waiting, ((place + _FIRST_PLACE) / max(1 - self.on_surface(raw), 0.01) ** severity, place))
        yield from (ranked[place] for _, place in sorted(waiting))

    def _by_signs(self, raw: RawSentence) -> float:
        if raw.index not in self._known:
            self._known[raw.index] = _any(self._signs(raw))
        return self._known[raw.index]

    def _signs(self, raw: RawSentence) -> list[float]:
        text, is_fused = raw.text, bool(_FUSED.search(unquoted(raw.text)))
        signs = [*self._edges.of(raw), POSSIBLE * is_courtesy(text)]
        if self.is_talk:
            signs += [SURE * is_fused, LIKELY * stumbles(text), POSSIBLE * has_filler(text)]
            return [*signs, self._talked_of.idleness(text) if len(self.outline.sentences) >= _LONG else 0.0]
        signs += [LIKELY * is_fused, POSSIBLE * has_aside(text), self._seam(raw), self._off_topic(raw)]
        return [*signs, *furniture(text), *self._damage.of(raw)]

    def _seam(self, raw: RawSentence) -> float:
        """Only in speech, or in a text that is damaged elsewhere, is a faint seam likely to be real."""
        return LIKELY * self._likeliest_seam(raw) ** 2 if raw.speaker or self._edges.is_chopped else 0.0

    def _likeliest_seam(self, raw: RawSentence) -> float:
        if raw.index not in self._seams:
            self._seams[raw.index] = float(load_seam_model().chances(raw.text).max())
        return self._seams[raw.index]

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(self.outline.stems))

    @cached_property
    def _talked_of(self) -> Topic:
        return Topic(self._counts)

    @cached_property
    def _damage(self) -> Damage:
        return Damage(self.outline.text)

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
        if sentence.raw.block.lead_in or not self._edges.ends_sentences:
            return
        if any(marks.count(mark) > 1 for marks in (sentence.carried, sentence.left_open) for mark in marks):
            yield LIKELY  # the marks do not pair, and would be printed twice
        if describes_picture(sentence):
            yield LIKELY
        if any(map(_opens_another, sentence.tokens, sentence.tokens[1:], sentence.tokens[2:])):
            yield POSSIBLE
        root = sentence.root
        if self.is_talk:
            return  # the speech model has weighed the rest
        if self._likeliest_seam(sentence.raw) > _PLAIN_SEAM:
            yield POSSIBLE
        if not is_statement(root) and not sentence.raw.text.endswith(":"):
            lacks_subject = root.tag == "VBZ" and root is sentence.tokens[0]  # as an item of a list does
            yield POSSIBLE if root.pos in VERBS and not lacks_subject else LIKELY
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
