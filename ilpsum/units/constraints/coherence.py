"""Constraints that keep a sentence from leaning on one that is not in the summary."""

from collections.abc import Iterator

from ilpsum.analysis.document import Document, Sentence
from ilpsum.decode.problem import Clause
from ilpsum.support import lexicon
from ilpsum.units.candidates import Candidates

_FINITE = ("VBD", "VBZ", "VBP", "MD")
_DEMONSTRATIVES = {"this", "that", "these", "those", "both", "another", "neither"}
_FIRST_PERSON = {"i", "me", "my", "mine", "we", "us", "our", "ours"}


def distinct_sentences(document: Document) -> list[Sentence]:
    """Each sentence where it first appears."""
    first: dict[tuple[str, ...], Sentence] = {}
    for sentence in document.sentences:
        words = tuple(token.lower for token in sentence.tokens if token.is_word)
        first.setdefault(words or tuple(token.word for token in sentence.tokens), sentence)
    return list(first.values())


def is_fragment(sentence: Sentence) -> bool:
    """No finite verb, or an ending that only leads into something else."""
    return sentence.tokens[-1].word in (":", ",", ";") or not any(t.tag in _FINITE for t in sentence.tokens)


def connective_clauses(candidates: Candidates) -> Iterator[Clause]:
    """An opening "But" or "However" stays only after the sentence that it answers."""
    for unit in candidates.units:
        sentence = unit.sentence
        opens = sentence.index and unit.parent >= 0 and unit.tokens == sentence.tokens[:1]
        if opens and sentence.tokens[0].lower in lexicon.CONNECTIVES:
            previous = candidates.core(candidates.document.sentences[sentence.index - 1])
            on = () if previous is None else (previous,)
            yield Clause(on, (unit.index,), "the next sentence opens with a connective")


def demonstrative_clauses(candidates: Candidates) -> Iterator[Clause]:
    """A sentence whose subject is a bare "This" or "Both" needs the sentence before it."""
    for unit in candidates.units:
        sentence = unit.sentence
        subject = sentence.root.child("nsubj", "nsubjpass") if unit.parent < 0 and sentence.index else None
        if subject and subject.lower in _DEMONSTRATIVES and not subject.children and not subject.quoted:
            previous = candidates.core(candidates.document.sentences[sentence.index - 1])
            yield Clause(
                () if previous is None else (previous,), (unit.index,), f'it holds what "{subject.word}" means'
            )


def speaker_clauses(candidates: Candidates) -> Iterator[Clause]:
    """A quoted "I" or "we" needs the sentence that says who is speaking."""
    for sentence in candidates.sentences:
        speaks = any(t.quoted and t.lower in _FIRST_PERSON and t.pos == "PRON" for t in sentence.tokens)
        core = candidates.core(sentence)
        if core is not None and speaks and all(token.quoted for token in sentence.tokens if token.is_word):
            source = _attribution(candidates.document, sentence)
            if source is not None:
                needed = candidates.core(source)
                yield Clause(() if needed is None else (needed,), (core,), "it names the speaker of a quotation")


def _attribution(document: Document, quotation: Sentence) -> Sentence | None:
    """The nearest sentence with words outside quotation marks: in the paragraph if possible, else before it."""
    nearby = document.sentences[max(quotation.index - 8, 0) : quotation.index + 5]
    narrated = [s for s in nearby if any(token.is_word and not token.quoted for token in s.tokens)]
    beside = [s for s in narrated if s.paragraph == quotation.paragraph]
    options = beside or [s for s in narrated if s.index < quotation.index]
    return min(
        options, key=lambda s: (s.root.lemma not in lexicon.REPORTING, abs(s.index - quotation.index)), default=None
    )
