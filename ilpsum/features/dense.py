"""The few real-valued feature groups: costs, summed probabilities, and the neural models' scores."""

from collections.abc import Iterator

from ilpsum.features.evidence import Evidence
from ilpsum.features.paper import Firing, bucket
from ilpsum.units.candidates import Candidates, Unit

PER_WORD = "words"
PER_CONFIDENT_WORD = "words, by how foreseeable the summary is"
PER_SENTENCE = "opening a sentence"
PER_PHRASE = "keeping a phrase"
SCALE = 0.1  # counts of words are scaled, so that one learning rate suits them and the indicators
_USUAL_CONFIDENCE = 0.18  # in news


def _size(unit: Unit) -> float:
    added = len(unit.replacement.text.split()) - 1 if unit.replacement else 0
    return SCALE * (added + sum(token.is_word for token in unit.tokens))


def costs(candidates: Candidates, evidence: Evidence) -> Iterator[Firing]:
    for unit in candidates.printed:
        yield unit.index, PER_WORD, _size(unit)
        if unit.replacement:
            continue
        yield (unit.index, f"words in sentence {bucket(evidence.places[unit.sentence.index].sentence)}", _size(unit))
        if unit.parent < 0:
            yield unit.index, PER_SENTENCE, 1
        else:
            yield unit.index, PER_PHRASE, 1
            yield unit.index, f"keeping: {unit.kind}", 1
            yield unit.index, f"words of: {unit.kind}", _size(unit)


def confidence(candidates: Candidates, evidence: Evidence) -> Iterator[Firing]:
    """A word raises F1 only if it is likelier than half the summary's F1, so a good summary can ask more of it."""
    if evidence.probabilities:
        excess = min(max(evidence.confidence / _USUAL_CONFIDENCE - 1, -0.5), 0.5)
        yield from ((unit.index, PER_CONFIDENT_WORD, excess * _size(unit)) for unit in candidates.units)


def probabilities(candidates: Candidates, evidence: Evidence) -> Iterator[Firing]:
    """Sums over a unit's own tokens. The coverage terms count each stem once; these see its context."""
    for source, table in evidence.probabilities.items():
        for unit in candidates.printed:
            sums = [0.0, 0.0, 0.0]
            for token, (word, bigram) in zip(unit.tokens, table[[t.index for t in unit.tokens]].tolist(), strict=True):
                sums[token.lower in evidence.vocabulary.stop_words] += word
                sums[2] += bigram
            for name, total in zip(("content words", "function words", "bigrams"), sums, strict=True):
                yield unit.index, f"likely {name} ({source})", total * SCALE


def coherence(candidates: Candidates, evidence: Evidence) -> Iterator[Firing]:
    """How likely each unit makes each of a reader's complaints."""
    return iter(candidates.risks)


def neural(candidates: Candidates, evidence: Evidence) -> Iterator[Firing]:
    if evidence.extraction is None:
        return
    for unit in candidates.printed:
        extraction = float(evidence.extraction[unit.sentence.index])
        yield unit.index, "extractor score by length", extraction * _size(unit)
        if unit.parent < 0:
            yield unit.index, "extractor score", extraction
        elif not unit.replacement and (judged := evidence.judgements.get((unit.start, unit.stop))):
            yield unit.index, "needed by its sentence", 1 - judged[0]
            yield unit.index, "salience", judged[1] - 0.5
            yield unit.index, "salience by length", (judged[1] - 0.5) * _size(unit)
