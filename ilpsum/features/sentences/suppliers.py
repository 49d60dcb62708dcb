"""The earlier sentences that may supply what a sentence leans on, and what tells which one does."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ilpsum.analysis.document import Sentence, Token
from ilpsum.features.sentences.context import Context, Row
from ilpsum.features.sentences.surface import surface

_NEAREST = 3  # sentences that are always considered
_FARTHEST = 12  # greater distances count as this
_LEAST_LEANING = 0.1
_OWN_COLUMNS = (
    *("position", "quoted_share", "own_capitals", "saying", "third", "in_paragraph", "subject_tag", "with_previous"),
    *("lean_most", "lean_pronoun", "lean_link", "lean_new", "lean_topical", "lean_local", "lean_quote"),
)
_THEIR_COLUMNS = (
    *("position", "words", "own_capitals", "quoted_share", "saying", "third", "pointing", "new_share", "introduces"),
    "with_next",
)


def suppliers(
    context: Context,
    sentence: Sentence,
    own: Row,
    leaning: Sequence[tuple[Token, float]],
    leads: Mapping[int, float],
) -> dict[int, Row]:
    """By the earlier sentence's number. `own` is the sentence's row, and `leaning` the word model's answer."""
    number = sentence.index
    introduces, last_has = _mentions(context, number, leaning)
    nearest = range(max(context.passages[number].start, number - _NEAREST), number)
    best = max((other for other in context.opening(number) if other < number), key=leads.__getitem__, default=None)
    lead_in = context.lead_ins.get(number)
    numbers = {*nearest, *introduces, *last_has, *(other for other in (best, lead_in) if other is not None)}
    shared = {name: own[name] for name in _OWN_COLUMNS}
    names = {token.stem for token in sentence.tokens if token.pos == "PROPN"}

    rows: dict[int, Row] = {}
    nearer_overlap, nearer_capitals = 0.0, 0.0
    for other in sorted(numbers, reverse=True):
        theirs, content = surface(context, other), context.content[other]
        common = content & context.content[number]
        overlap = context.overlap(number, other)
        row = {
            "distance": min(number - other, _FARTHEST),
            "same_paragraph": other in context.paragraphs[number],
            "is_best_lead": other == best,
            "introduces_leaning": introduces.get(other, 0.0),
            "last_has_leaning": last_has.get(other, 0.0),
            "has_leaning": sum(probability for token, probability in leaning if token.stem in content),
            "others_introduce": sum(value for key, value in introduces.items() if key != other),
            "overlap": overlap,
            "over_nearer": overlap - nearer_overlap,
            "nearer_capitals": nearer_capitals,
            "common_names": len(common & names),
            "common_introduced": sum(context.places[word][0] == other for word in common),
        }
        rows[other] = row | shared | {f"their_{name}": theirs[name] for name in _THEIR_COLUMNS}
        nearer_overlap, nearer_capitals = max(nearer_overlap, overlap), max(nearer_capitals, theirs["own_capitals"])
    return rows


def _mentions(
    context: Context, number: int, leaning: Sequence[tuple[Token, float]]
) -> tuple[dict[int, float], dict[int, float]]:
    """How much of the leaning each earlier sentence is the first to mention, and the last."""
    introduces: dict[int, float] = defaultdict(float)
    last_has: dict[int, float] = defaultdict(float)
    for token, probability in leaning:
        if probability >= _LEAST_LEANING:
            mentions, first, last = context.earlier(token.stem, number)
            if mentions:
                introduces[first] += probability
                last_has[last] += probability
    return introduces, last_has
