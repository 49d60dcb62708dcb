"""The candidates for each pronoun, as rows for the ranker. The shipped ranker knows the columns by position."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ilpsum.analysis.coreference.agreement import agreement, pronoun_class, refers, rules
from ilpsum.analysis.coreference.mentions import name_span
from ilpsum.analysis.document import Document, Token
from ilpsum.support.lexicon import REPORTING

_CLASSES = ("he", "she", "it", "they")
_SUBJECTS = ("nsubj", "nsubjpass")
_WINDOW = 3  # sentences; a person may be named up to `_FAR` sentences back
_FAR = 10
_MOST = 24
_GROUPS = set("team family couple group government company police pair staff band crew jury army club council".split())
_TITLES = {"mr.": 1, "mr": 1, "sir": 1, "king": 1, "mrs.": -1, "mrs": -1, "ms.": -1, "ms": -1, "miss": -1, "queen": -1}


def candidate_rows(
    document: Document, mentions: list[Token], first: dict[int, int]
) -> Iterator[tuple[Token, list[Token], NDArray[np.float64]]]:
    """Each pronoun, its candidates from the nearest back, and a row for each plus a last one for "nobody"."""
    seen: Counter[int] = Counter()
    genders: dict[int, int] = {}
    people: set[int] = set()
    described: dict[int, list[float]] = {}
    for number, token in enumerate(mentions):
        kind = pronoun_class(token)
        if kind is None:
            entity = first[token.index]
            seen[entity] += 1
            genders[entity] = genders.get(entity) or _gender(document, token)
            if token.entity == "PERSON" or token.lemma in rules().exclusively_person_words:
                people.add(entity)
            continue
        earliest = _unbroken_from(document, token.sentence)
        own = _describe_pronoun(document, token, kind)
        candidates: list[Token] = []
        rows = []
        sure = subjects = 0
        entities: set[int] = set()
        for other in reversed(mentions[max(number - 150, 0) : number]):
            distance, entity = token.sentence - other.sentence, first[other.index]
            if other.sentence < earliest or len(candidates) == _MOST:
                break
            personal = entity in people or pronoun_class(other) == kind
            if distance > _WINDOW and not (kind in ("he", "she") and personal):
                continue
            agrees = agreement(other, kind)
            named = other.pos == "PROPN" and (kind == "it") != (entity in people)
            if not (agrees or named or (kind == "they" and other.lemma in _GROUPS)):
                continue
            if other.index not in described:
                described[other.index] = _describe_mention(document, other)
            gender = genders.get(entity, 0) * {"he": 1, "she": -1}.get(kind, 0)
            standing = [agrees == 2, agrees == 0, gender > 0, gender < 0, entity in people, entity in entities]
            ranks = [seen[entity], len(candidates), sure, subjects, distance, (token.index - other.index) / 8]
            rows.append(
                [*standing, *np.log1p(ranks).tolist(), *_describe_pair(document, token, other), *described[other.index]]
            )
            candidates.append(other)
            entities.add(entity)
            sure += agrees == 2 and gender >= 0
            subjects += agrees == 2 and gender >= 0 and other.dep in _SUBJECTS
        table = np.zeros((len(rows) + 1, len(own) + 1 + PAIR_COLUMNS))
        table[:, : len(own)] = own
        table[-1, len(own)] = 1
        if rows:
            table[:-1, len(own) + 1 :] = rows
        yield token, candidates, table


PAIR_COLUMNS = 43


def _unbroken_from(document: Document, sentence: int) -> int:
    """The earliest sentence in reach. Beyond one that was not parsed, a nearer antecedent might lie unseen."""
    earliest, passage = sentence, document.numbered[sentence].raw.block.passage
    while sentence - earliest < _FAR and (before := document.numbered.get(earliest - 1)):
        if before.raw.block.passage != passage:  # another passage is another text
            break
        earliest -= 1
    return earliest


def _gender(document: Document, noun: Token) -> int:
    """1 for male, -1 for female, 0 for unknown."""
    lists = rules()
    if noun.pos != "PROPN":
        return (noun.lemma in lists.exclusively_male_words) - (noun.lemma in lists.exclusively_female_words)
    start, _ = name_span(document, noun)
    given = document.tokens[start].word
    titled = _TITLES.get(document.tokens[start - 1].lower) or _TITLES.get(given.lower())
    return titled or (given in lists.exclusively_male_names) - (given in lists.exclusively_female_names)


def _verb(token: Token) -> Token | None:
    return next((ancestor for ancestor in token.ancestors() if ancestor.pos in ("VERB", "AUX")), None)


def _describe_pronoun(document: Document, token: Token, kind: str) -> list[float]:
    head = token.head
    return [
        *(kind == name for name in _CLASSES),
        token.tag == "PRP$",
        token.lower.endswith(("self", "selves")),
        token.dep in _SUBJECTS,
        token.quoted,
        not refers(document.numbered[token.sentence], token),
        head.lemma == "be",
        head.lemma in REPORTING,
        head.child("ccomp", "xcomp", "advcl") is not None and head.child("acomp", "attr") is not None,
        head.dep == "ROOT",
    ]


def _describe_mention(document: Document, token: Token) -> list[float]:
    determiner = token.child("det", "poss")
    return [
        pronoun_class(token) is not None,
        token.pos == "PROPN",
        token.entity == "PERSON",
        token.entity == "ORG",
        token.entity in ("GPE", "LOC", "FAC"),
        token.tag in ("NNS", "NNPS"),
        token.child("conj") is not None,
        token.dep in _SUBJECTS,
        token.dep in _SUBJECTS and token.head.dep == "ROOT",
        token.dep in _SUBJECTS and token.head.lemma in REPORTING,
        *(token.dep == dep for dep in ("dobj", "pobj", "poss", "appos", "attr", "conj")),
        determiner is not None and determiner.lower in ("a", "an"),
        determiner is not None and determiner.lower not in ("a", "an"),
        float(np.log1p(token.depth)),
    ]


def _describe_pair(document: Document, pronoun: Token, other: Token) -> list[float]:
    same = pronoun.sentence == other.sentence
    verb, own_verb = _verb(other), _verb(pronoun)
    above = same and other.head in pronoun.ancestors()
    return [
        same,
        pronoun.sentence - other.sentence == 1,
        document.numbered[pronoun.sentence].paragraph == document.numbered[other.sentence].paragraph,
        same and verb is own_verb,
        same and verb is own_verb and pronoun.dep != "poss" and other.dep != "poss",
        above,
        above and other.dep in _SUBJECTS,
        same and other in pronoun.ancestors(),
        pronoun.dep == other.dep,
        pronoun.head.lemma == other.head.lemma and not same,
        other.quoted != pronoun.quoted,
        pronoun.quoted and not other.quoted and other.head.lemma in REPORTING,
    ]
