"""Sentences that hold only within a frame that an earlier one sets, and would mislead alone."""

import re
from collections.abc import Iterator

from ilpsum.analysis.document import RawSentence, Sentence, Token
from ilpsum.analysis.outline import Outline
from ilpsum.support.lexicon import REPORTING, SUBJECTS
from ilpsum.support.words import STOP_WORDS
from ilpsum.units.candidates import Candidates
from ilpsum.units.constraints.introductions import Need

_CONTENDS = re.compile(
    r"\b(?:(?:contend|argue?|submit|submitt|urge?|allege?|maintain|plead)(?:s|ed)? that"
    r"|(?:contention|argument|submission|allegation)\b[^.]{0,80}\b(?:is|was) that)\b"
)
_ARGUING = REPORTING | {"submit", "urge", "plead", "hold", "find", "reject", "accept", "rely"}
_FIGURE = re.compile(r"[$£€¥]\d[\d.,]*\d|\d[\d.]*(?:%| percent)")
_WHOLE = frozenset("total overall consolidated company group".split())
_OPENS_A_CASE = re.compile(
    r"^(?:Suppose|Imagine|Assume|Consider|Let(?:['’]s| us) (?:say|suppose|assume|imagine|consider))\b"
    r"|\b[A-Z][\w.]* vs?\.? [A-Z]|[A-Z]\w+ ?['’]s case\b|\b[Ii]n that case\b|\bthe case of [A-Z]"
)
_CLOSES_A_CASE = re.compile(r"\b(?:(?:present|instant|this) (?:case|appeal)|before us|[Ww]e|[Oo]ur)\b")
_TURNS = re.compile(r"\b(?:[Tt]urn|[Mm]ov(?:e|ing)|[Ss]witch|[Ss]hift|Start|Beginn)(?:ing)? (?:now |on )?(?:to|with)\b")
_PART = r"(?:[Ss]egment|[Dd]ivision|[Bb]usiness|[Rr]egion|[Uu]nit|[Bb]ranch|[Oo]perations)"
_NAME = r"(?!Q\d|GAAP|Slide|Page)[A-Z][\w.&]+"
_SETS_A_SCOPE = re.compile(
    r"(?i:^(?:(?:now|and|next|finally),? )?(?:in|for|within|at)"
    r"|\b(?:turn|move|moving|start|begin|beginn|look)(?:ing)?(?: now| on)? (?:to|with|at)) "
    rf"(?:our |the )?(?P<named>{_NAME})"
    rf"|^(?:\w+,? ){{0,4}}?(?i:our|the) (?P<described>[\w-]+)(?: [\w-]+)? {_PART}\b"
)
_SETS_A_YEAR = re.compile(r"^(?:Back in|In|By|During|For|From|Between)(?: \w+){0,3} (?P<year>(?:1[5-9]|20)\d\d)\b")
_MONTH = re.compile(r"(?:Jan|Febr)uary|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber")
_QUOTES_NEXT = re.compile(r"\b(?:said|says|wrote|writes|observed|stated|states|held|reads?|provides|claim\w*)\b[^.]*:$")
_SETS_ASIDE = re.compile(
    r"(?i)\b(?:alternatives?|rejected|deferred|postponed|future possibilities|myths?|misconceptions|dissent\w*)\b"
)
_CASE_REACH, _SCOPE_REACH = 3, 6  # sentences


def frames(outline: Outline, candidates: Candidates, sentence: Sentence) -> Iterator[Need]:
    if not sentence.index:
        return
    core, previous = candidates.core_by_sentence[sentence.index], candidates.core_of(sentence.index - 1)
    if _SETS_ASIDE.search(sentence.raw.heading):
        yield Need(core, (), "")
    elif _continues_a_claim(outline, sentence):
        yield Need(core, previous, "it says whose claim this is")
    elif opening := _case_opening(outline, sentence):
        yield Need(core, candidates.core_of(opening.index), "it says which case this is about")
    elif setting := _figure_setting(outline, sentence):
        yield Need(core, candidates.core_of(setting.index), "it says what the figure is for")
    elif _gives_a_measure_again(outline, sentence):
        yield Need(core, previous, "it says what the figure is for")


def _before(outline: Outline, sentence: Sentence, reach: int) -> list[RawSentence]:
    """The earlier sentences of its section, nearest first."""
    earlier = outline.sentences[max(sentence.index - reach, 0) : sentence.index]
    return [raw for raw in reversed(earlier) if raw.section == sentence.raw.section]


def _case_opening(outline: Outline, sentence: Sentence) -> RawSentence | None:
    """What follows "Suppose that ..." or "In Hill v. Dale" tells of that case, until the text returns to its own."""
    for raw in [sentence.raw, *_before(outline, sentence, _CASE_REACH)]:
        if _OPENS_A_CASE.search(raw.text):
            return raw if raw is not sentence.raw else None
        if _CLOSES_A_CASE.search(raw.text):
            break
    return None


def _figure_setting(outline: Outline, sentence: Sentence) -> RawSentence | None:
    """A figure after "Turning to Europe" or "By 2019" holds for that part or time, though it does not say so."""
    text = sentence.raw.text
    if not _FIGURE.search(text):
        return None
    for raw in _before(outline, sentence, 1):
        if _SETS_A_YEAR.match(raw.text) and not any(token.entity == "DATE" for token in sentence.tokens):
            return raw
    if "per share" in text or any(token.lower in _WHOLE for token in sentence.tokens):
        return None
    for raw in [sentence.raw, *_before(outline, sentence, _SCOPE_REACH)]:
        if found := _SETS_A_SCOPE.search(raw.text):
            scope = found["named"] or found["described"]
            return None if scope.lower() in text.lower() or _MONTH.match(scope) else raw
        if _TURNS.search(raw.text):
            break
    return None


def _continues_a_claim(outline: Outline, sentence: Sentence) -> bool:
    """After "the tenant argued that ...", a plain statement is often still the tenant's, and may be rejected later."""
    previous = outline.sentences[sentence.index - 1]
    if previous.section != sentence.raw.section or not (
        _CONTENDS.search(previous.text) or _QUOTES_NEXT.search(previous.text)
    ):
        return False
    has_own_voice = any(token.lower in ("we", "our", "i", "according") for token in sentence.tokens)
    return not has_own_voice and not any(token.lemma in _ARGUING and token.pos == "VERB" for token in sentence.tokens)


def _gives_a_measure_again(outline: Outline, sentence: Sentence) -> bool:
    """After "sales rose 5%", a bare "sales fell 9%" is about some part or period that it does not name."""
    subject, figures = sentence.root.child(*SUBJECTS), set(_FIGURE.findall(sentence.raw.text))
    if subject is None or _is_name(subject) or subject.pos == "PRON" or not figures:
        return False
    if _names_its_scope(sentence, subject):
        return False
    phrase = [subject, *(child for child in subject.children if child.index < subject.index)]
    measure = {
        token.stem for token in phrase if token.stem and token.lower not in STOP_WORDS and token.entity != "DATE"
    }
    for raw, stems in zip(outline.sentences[: sentence.index], outline.stems, strict=False):
        if measure.issubset(stems) and (earlier := _FIGURE.findall(raw.text)):
            return bool(measure) and figures.isdisjoint(earlier)
    return False


def _names_its_scope(sentence: Sentence, subject: Token) -> bool:
    before_verb = sentence.tokens[: sentence.root.index - sentence.start]
    is_placed = any(token.dep == "pobj" and token.entity not in ("DATE", "MONEY", "PERCENT") for token in before_verb)
    return is_placed or any(token.lower in _WHOLE or _is_name(token) for token in before_verb if token is not subject)


def _is_name(token: Token) -> bool:
    """Capitals alone more often shorten a measure, as in GDP."""
    return token.pos == "PROPN" and not token.word.isupper()
