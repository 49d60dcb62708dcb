"""What a sentence's own parse adds to its surface, and how it compares with the sentences around it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import exp

from ilpsum.analysis.codes import ENTITIES, TAGS
from ilpsum.analysis.document import Sentence, Token
from ilpsum.features.sentences.context import Context, Row
from ilpsum.features.sentences.surface import surface
from ilpsum.support.lexicon import REPORTING, SUBJECTS

_NEIGHBOUR_COLUMNS = ("words", "ending", "quoted_share", "own_capitals")
_NOBODY = -8.0  # the log odds of a rival that does not exist


def grammar(sentence: Sentence) -> Row:
    tokens, root = sentence.tokens, sentence.root
    parts = Counter(token.pos for token in tokens)
    entities = Counter(token.entity for token in tokens if token.begins_entity)
    subject, clause = root.child(*SUBJECTS), _main_clause(sentence)
    topic = clause.child(*SUBJECTS)
    return {
        "root_tag": TAGS.get(root.tag, 0),
        "first_tag": TAGS.get(tokens[0].tag, 0),
        "subject_tag": TAGS.get(subject.tag, 0) if subject else 0,
        "subject_entity": ENTITIES.get(subject.entity, 0) if subject else 0,
        "subject_size": subject.stop - subject.first if subject else 0,
        "topic_tag": TAGS.get(topic.tag, 0) if topic else 0,
        "topic_size": topic.stop - topic.first if topic else 0,
        "is_reported": clause is not root,
        "is_copula": clause.lemma == "be",
        "finite_verbs": sum(token.tag in ("VBD", "VBZ", "VBP", "MD") for token in tokens),
        "verb_share": (parts["VERB"] + parts["AUX"]) / len(tokens),
        "noun_share": parts["NOUN"] / len(tokens),
        "name_share": parts["PROPN"] / len(tokens),
        "pronoun_share": parts["PRON"] / len(tokens),
        "adverb_share": parts["ADV"] / len(tokens),
        "noise_share": (parts["INTJ"] + parts["X"] + parts["SYM"]) / len(tokens),
        "mark_share": parts["PUNCT"] / len(tokens),
        "stutters": sum(first.lower == second.lower for first, second in pairwise(tokens)),
        "people": entities["PERSON"],
        "bodies": entities["ORG"] + entities["NORP"],
        "places": entities["GPE"] + entities["LOC"],
        "dates": entities["DATE"] + entities["TIME"],
        "amounts": entities["MONEY"] + entities["PERCENT"] + entities["CARDINAL"] + entities["QUANTITY"],
        "carried": len(sentence.carried),
        "left_open": len(sentence.left_open),
        "own_words": sum(token.is_word and not token.quoted for token in tokens),
    }


def sentence_cues(sentence: Sentence) -> list[str]:
    words = ["0" if token.tag == "CD" else token.lower for token in sentence.tokens]
    tags = [token.tag for token in sentence.tokens]
    clause = _main_clause(sentence)
    subject, auxiliary = clause.child(*SUBJECTS), clause.child("aux", "auxpass")
    cues = [
        *words,
        *map(" ".join, pairwise(["^", *words, "$"])),
        "^^" + " ".join(words[:2]),
        "^t" + " ".join(tags[:2]),
        "^t" + " ".join(tags[:3]),
        "$t" + " ".join(tags[-3:]),
        f"verb={clause.lemma}",
        f"tense={auxiliary.lower if auxiliary else ''} {clause.tag}",
        f"subject={subject.lower if subject else ''}",
        *[f"part={child.dep}" for child in clause.children],
    ]
    return list(dict.fromkeys(cues))


def neighbours(context: Context, number: int) -> Row:
    row: Row = {}
    for side, other in (("previous", number - 1), ("next", number + 1)):
        theirs = surface(context, other) if other in context.passages[number] else {}
        row.update({f"{side}_{name}": theirs.get(name, -1) for name in _NEIGHBOUR_COLUMNS})
    return row


def rivalry(context: Context, number: int, leads: Mapping[int, float]) -> Row:
    """`leads` are the log odds of stating the main point, as judged without a parser."""
    opening, own = context.opening(number), leads[number]
    before = [leads[other] for other in opening if other < number]
    after = [leads[other] for other in opening if other > number]
    best = max(opening, key=leads.__getitem__)
    return {
        "lead": own,
        "lead_share": exp(own) / sum(map(exp, [own, *before, *after])),
        "lead_rank": sum(other > own for other in before + after),
        "best_before": max(before, default=_NOBODY),
        "over_before": own - max(before, default=_NOBODY),
        "over_after": own - max(after, default=_NOBODY),
        "with_best": context.overlap(number, best),
        "after_best": max(-3, min(number - best, 10)),
    }


def leaning_summary(context: Context, number: int, leaning: Sequence[tuple[Token, float]]) -> Row:
    """The word model's probabilities, gathered by the kind of word and by where its antecedent might be."""
    ranked = sorted((probability for _, probability in leaning), reverse=True)
    row = {"lean_most": ranked[0], "lean_second": sum(ranked[1:2]), "lean_sum": sum(ranked)}
    row |= dict.fromkeys(("lean_pronoun", "lean_link", "lean_new", "lean_topical", "lean_local", "lean_quote"), 0.0)
    for token, probability in leaning:
        row[_leaning_kind(context, number, token)] += probability
    return row


def _leaning_kind(context: Context, number: int, token: Token) -> str:
    if token.quote:
        return "lean_quote"
    if token.pos == "PRON":
        return "lean_pronoun"
    if token.pos not in ("NOUN", "PROPN"):
        return "lean_link"
    mentions, first, _ = context.earlier(token.stem, number)
    if not mentions:
        return "lean_new"
    return "lean_topical" if first - context.passages[number].start < 2 else "lean_local"


def _main_clause(sentence: Sentence) -> Token:
    root = sentence.root
    return (root.child("ccomp") if root.lemma in REPORTING else None) or root
