"""Why thresholding took a sentence, and why it deleted a phrase."""

from collections.abc import Sequence

from ilpsum.analysis.document import Sentence
from ilpsum.decode.problem import Choice
from ilpsum.selection.reasons.wording import counted, quoted_unit
from ilpsum.units.candidates import Candidates, Unit

EVERY_SENTENCE = "Compressing keeps every sentence, and only deletes phrases."


def why_ranked(sentence: Sentence, ranked: Sequence[Sentence], chosen: Sequence[Sentence], is_poor: bool) -> str:
    """`is_poor` says that it was put last, whatever its rating."""
    place = ranked.index(sentence)
    standing = f"The model ranks the sentence number {place + 1} of {len(ranked)} as a line for a summary"
    if sentence in chosen:
        return f"{standing}, and takes the best {len(chosen)}." if len(chosen) > 1 else f"{standing}."
    if is_poor:
        return "It is very short or seems not to be a whole sentence, so it was ranked below those that are."
    if place < max(map(ranked.index, chosen)):
        return f"{standing}, but it repeats three words in a row from a better one, which you asked to block."
    return f"{standing}, and takes only {counted(len(chosen), 'sentences')}."


def why_thresholded(candidates: Candidates, unit: Unit, chosen: Choice, can_go: bool, is_needless: bool) -> str:
    """`can_go` and `is_needless` say whether the phrase passed the plausibility and the salience threshold."""
    if not chosen[unit.parent]:
        outermost = [i for i in candidates.with_ancestors(unit) if not chosen[i]][-1]
        longer = quoted_unit(candidates.document, candidates.units[outermost])
        return f"Cut with the longer phrase {longer}, which the summary probably does not need."
    if not chosen[unit.index]:
        return "The sentence probably reads well without it, and the summary probably does not need it."
    if not can_go:
        return "The model is not sure enough that the sentence would read well without it."
    if not is_needless:
        return "It could probably be cut, but the model expects it to matter to a summary."
    return "Kept because its sentence would otherwise lose every word."
