"""Constraints that keep a sentence from leaning on one that is not in the summary."""

from collections.abc import Iterator

from ilpsum.analysis.document import Document, Sentence, Token
from ilpsum.decode.problem import Clause
from ilpsum.support import lexicon
from ilpsum.units.candidates import Candidates

_DEMONSTRATIVES = {"this", "that", "these", "those", "both", "another", "neither"}
_FIRST_PERSON = {"i", "me", "my", "mine", "we", "us", "our", "ours"}


def explains(word: Token) -> str:
    """The reason of a clause whose supplier gives a word its meaning."""
    return f"it tells what “{word.word}” refers to"


def connective_clauses(candidates: Candidates) -> Iterator[Clause]:
    """An opening "But" or "However" stays only after the sentence that it answers."""
    for unit in candidates.units:
        sentence = unit.sentence
        opens = sentence.index and unit.parent >= 0 and unit.tokens == sentence.tokens[:1]
        if opens and sentence.tokens[0].lower in lexicon.CONNECTIVES:
            yield Clause(
                candidates.core_of(sentence.index - 1), (unit.index,), f"it leads up to “{sentence.tokens[0].word}”"
            )


def demonstrative_clauses(candidates: Candidates) -> Iterator[Clause]:
    """A sentence whose subject is a bare "This" or "Both" needs the sentence before it."""
    for unit in candidates.units:
        sentence = unit.sentence
        subject = sentence.root.child("nsubj", "nsubjpass") if unit.parent < 0 and sentence.index else None
        if subject and subject.lower in _DEMONSTRATIVES and not subject.children and not subject.quoted:
            yield Clause(candidates.core_of(sentence.index - 1), (unit.index,), explains(subject))


def speaker_clauses(candidates: Candidates) -> Iterator[Clause]:
    """A quoted "I" or "we" needs the sentence that says who is speaking."""
    for sentence, core in candidates.cores():
        speaks = any(t.quoted and t.lower in _FIRST_PERSON and t.pos == "PRON" for t in sentence.tokens)
        if (
            speaks
            and not _is_narrated(sentence)
            and (source := _attribution(candidates.document, sentence)) is not None
        ):
            yield Clause(candidates.core_of(source), (core,), "it names the speaker of a quotation")


def _is_narrated(sentence: Sentence) -> bool:
    return any(token.is_word and not token.quoted for token in sentence.tokens)


def _attribution(document: Document, quotation: Sentence) -> int | None:
    """The nearest sentence with words outside quotation marks: in the paragraph if possible, else before it."""
    nearby = [document.numbered.get(index) for index in range(quotation.index - 8, quotation.index + 5)]
    narrated = [s for s in nearby if s and _is_narrated(s)]
    if beside := [s for s in narrated if s.paragraph == quotation.paragraph]:
        options = beside
    elif quotation.index and quotation.index - 1 not in document.numbered:
        return quotation.index - 1  # the speaker lies in what was not parsed
    else:
        options = [s for s in narrated if s.index < quotation.index]
    options.sort(key=lambda s: (s.root.lemma not in lexicon.REPORTING, abs(s.index - quotation.index)))
    return options[0].index if options else None
