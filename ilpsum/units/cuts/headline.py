"""Further spans that a headline drops, such as the frame around a claim. They exist only without the guards."""

from collections.abc import Iterator

from ilpsum.analysis.document import Sentence, Token
from ilpsum.analysis.punctuation import word_edges
from ilpsum.units.cuts.cut import Cut, make_cut, nest
from ilpsum.units.cuts.dependency import subtree_cut

_CLAUSES = ("ccomp", "conj", "parataxis")
_DEPENDENTS = {"dobj": "object", "compound": "noun modifier", "nummod": "number", "mark": "clause opener"}


def with_headline_cuts(sentence: Sentence, cuts: list[Cut]) -> list[Cut]:
    """Nested. Where two cross, a bridge wins over the given cuts, and those over the rest."""
    dependents = [
        subtree_cut(sentence, token, _DEPENDENTS[token.dep]) for token in sentence.tokens if token.dep in _DEPENDENTS
    ]
    return nest([*_bridges(sentence), *cuts, *_frames(sentence), *dependents])


def _inner_clauses(sentence: Sentence) -> Iterator[tuple[Token, Token]]:
    """The verb and the subject of each clause that could stand without the one that holds it."""
    for verb in sentence.tokens:
        if verb.dep in _CLAUSES and (subject := verb.child("nsubj", "nsubjpass", "expl")):
            yield verb, subject


def _bridges(sentence: Sentence) -> Iterator[Cut | None]:
    """The "said it" of "The firm said it will close"."""
    for verb, subject in _inner_clauses(sentence):
        frame = verb.head
        speaker = frame.child("nsubj")
        if verb.dep == "ccomp" and subject.tag == "PRP" and speaker and speaker.index < frame.index < subject.index:
            auxiliaries = [child.index for child in frame.children if child.dep == "aux"]
            yield make_cut(sentence, min([frame.index, *auxiliaries]), subject.index + 1, "attribution")


def _frames(sentence: Sentence) -> Iterator[Cut | None]:
    """All before such a clause, and all after it."""
    for verb, _ in _inner_clauses(sentence):
        first, last = word_edges(sentence, verb)
        yield make_cut(sentence, sentence.start, first, "frame")
        yield make_cut(sentence, last + 1, sentence.stop, "frame")
