"""Sentences that hold only within a frame that an earlier one sets, and would mislead alone."""

import re
from collections.abc import Iterator

from ilpsum.analysis.document import Sentence, Token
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


def frames(outline: Outline, candidates: Candidates, sentence: Sentence) -> Iterator[Need]:
    if not sentence.index:
        return
    core, previous = candidates.core_by_sentence[sentence.index], candidates.core_of(sentence.index - 1)
    if _continues_a_claim(outline, sentence):
        yield Need(core, previous, "it says whose claim this is")
    elif _gives_a_measure_again(outline, sentence):
        yield Need(core, previous, "it says what the figure is for")


def _continues_a_claim(outline: Outline, sentence: Sentence) -> bool:
    """After "the tenant argued that ...", a plain statement is often still the tenant's, and may be rejected later."""
    previous = outline.sentences[sentence.index - 1]
    if previous.section != sentence.raw.section or not _CONTENDS.search(previous.text):
        return False
    has_own_voice = any(token.lower in ("we", "our", "i", "according") for token in sentence.tokens)
    return not has_own_voice and not any(token.lemma in _ARGUING and token.pos == "VERB" for token in sentence.tokens)


def _gives_a_measure_again(outline: Outline, sentence: Sentence) -> bool:
    """After "sales rose 5%", a bare "sales fell 9%" is about some part or period that it does not name."""
    subject, figures = sentence.root.child(*SUBJECTS), set(_FIGURE.findall(sentence.raw.text))
    if subject is None or subject.pos != "NOUN" or not figures or _names_its_scope(sentence, subject):
        return False
    phrase = [subject, *(child for child in subject.children if child.index < subject.index)]
    measure = {token.stem for token in phrase if token.stem and token.lower not in STOP_WORDS}
    for raw, stems in zip(outline.sentences[: sentence.index], outline.stems, strict=False):
        if measure.issubset(stems) and (earlier := _FIGURE.findall(raw.text)):
            return bool(measure) and figures.isdisjoint(earlier)
    return False


def _names_its_scope(sentence: Sentence, subject: Token) -> bool:
    before_verb = sentence.tokens[: sentence.root.index - sentence.start]
    is_placed = any(token.dep == "pobj" and token.entity not in ("DATE", "MONEY", "PERCENT") for token in before_verb)
    return is_placed or any(
        token.lower in _WHOLE or token.pos == "PROPN" for token in before_verb if token is not subject
    )
