"""What the focus model knows of each sentence. None of it needs a parser."""

import re

import numpy as np

from ilpsum.decode.problem import Floats
from ilpsum.features.focus.links import link_columns
from ilpsum.features.focus.matches import Matches
from ilpsum.support.words import stem

_K1, _B = 1.2, 0.6  # of BM25
_NEAR = 8  # words

_SHAPES = {  # of possible answers
    "years": re.compile(r"\b(?:1\d|20)\d\ds?\b|\bcentur"),
    "months": re.compile(r"\b(?:Jan|Feb|March|April|May|June|July|Aug|Sept|Oct|Nov|Dec)[a-z]*\b"),
    "numbers": re.compile(
        r"\b(?!(?:1\d|20)\d\d\b)\d[\d,.]*|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|half|dozen)\b", re.I
    ),
    "names": re.compile(r"(?<=\s)[A-Z][a-z]+"),
    "full_names": re.compile(r"[A-Z][a-z]+(?= (?:[A-Z]\. )?[A-Z][a-z])"),
    "places": re.compile(r"(?:(?<=\bin )|(?<=\bat )|(?<=\bnear ))[A-Z][a-z]+"),
    "reasons": re.compile(r"\b(?:because|due to|so that|in order|as a result|caused?|reason|thus)\b", re.I),
}
_WANTED = {
    "count": "numbers",
    "measure": "numbers",
    "time": "years",
    "place": "places",
    "person": "full_names",
    "reason": "reasons",
}
_POINTS_BACK = re.compile(r"\W*(?:he|she|it|they|his|her|its|their|this|these|that|the \w+ (?:is|was|has))\b", re.I)


def sentence_columns(matches: Matches) -> dict[str, Floats]:
    """The more of a column whose name begins with `match`, the better."""
    strengths = {**_own_matches(matches), **_matches_in_context(matches), **_stretch_matches(matches)}
    columns = {f"match_{name}": values for name, values in strengths.items()}
    for name in ("local", "bm25", "titled", "near", "stretch_local", "stretch_bm25", "beyond_title"):
        columns[f"match_{name}_to_best"] = strengths[name] / max(strengths[name].max(), 1e-9)
    best_nearby = np.maximum.reduceat(strengths["local"], matches.starts)[matches.stretch_of]
    columns["match_to_best_in_stretch"] = strengths["local"] - best_nearby
    clearly_worse = np.searchsorted(np.sort(strengths["titled"]), strengths["titled"] - 0.05)
    columns["rivals"] = (len(clearly_worse) - clearly_worse).astype(float)
    return columns | link_columns(matches) | _answer_shapes(matches) | _form(matches) | _of_the_question(matches)


def _bm25(counts: Floats, lengths: Floats, weights: Floats) -> Floats:
    damping = _K1 * (1 - _B + _B * lengths / max(lengths.mean(), 1))
    return counts * (_K1 + 1) / (counts + damping[:, None]) @ weights


def _own_matches(matches: Matches) -> dict[str, Floats]:
    held, question = matches.in_sentence, matches.question
    lengths = np.array([len(own) for own in matches.outline.stems], float)
    asked_for = [number for number, term in enumerate(question.terms) if term in question.asked_for]
    pairs = [len(question.pairs.intersection(zip(own, own[1:], strict=False))) for own in matches.outline.stems]
    return {
        "share": held @ matches.shares,
        "local": held @ matches.local_shares,
        "weight": held @ question.weights,
        "terms": held.sum(axis=1) / max(len(question.terms), 1),
        "bm25": _bm25(matches.counts, lengths, matches.local_shares),
        "rarest": (held * matches.local_shares).max(axis=1, initial=0),
        "asked_for": held[:, asked_for].sum(axis=1) / max(len(asked_for), 1),
        "last_term": held[:, -1:].sum(axis=1),
        "pairs": np.array(pairs) / max(len(question.pairs), 1),
        "near": np.array([_best_window(matches, own) for own in matches.outline.stems]),
    }


def _best_window(matches: Matches, words: list[str]) -> float:
    """The greatest share of the question that lies within a few words."""
    places = [(place, matches.term_of[word][0]) for place, word in enumerate(words) if word in matches.term_of]
    best = 0.0
    for i, (first, _) in enumerate(places):
        terms = {term for place, term in places[i : i + _NEAR] if place < first + _NEAR}
        best = max(best, sum(matches.local_shares[term] for term in sorted(terms)))
    return best


def _matches_in_context(matches: Matches) -> dict[str, Floats]:
    held, shares = matches.in_sentence, matches.local_shares
    title = matches.in_title[matches.stretch_of]
    sections = np.array([raw.section for raw in matches.outline.sentences])
    follows = (sections[1:] == sections[:-1])[:, None]
    before, after = np.zeros_like(held), np.zeros_like(held)
    before[1:], after[:-1] = held[:-1] * follows, held[1:] * follows
    opening = held[matches.starts][matches.stretch_of]
    return {
        "titled": np.maximum(held, title) @ shares,
        "titled_share": np.maximum(held, title) @ matches.shares,
        "beyond_title": (held * (1 - title)) @ shares,
        "with_previous": np.maximum.reduce([held, title, before]) @ shares,
        "with_next": np.maximum.reduce([held, title, after]) @ shares,
        "with_opening": np.maximum.reduce([held, title, opening]) @ matches.shares,
        "previous": before @ shares,
    }


def _stretch_matches(matches: Matches) -> dict[str, Floats]:
    lengths = np.add.reduceat([float(len(own)) for own in matches.outline.stems], matches.starts)
    holders = matches.in_stretch.sum(axis=0)
    rarity = np.log(1 + (len(lengths) - holders + 0.5) / (holders + 0.5))
    columns = {
        "stretch_share": matches.in_stretch @ matches.shares,
        "stretch_local": matches.in_stretch @ matches.local_shares,
        "stretch_bm25": _bm25(matches.stretch_counts, lengths, matches.shares * rarity),
        "title": matches.in_title @ matches.shares,
        "title_asked": np.array([_share_asked(matches, title) for title in matches.titles]),
    }
    return {name: values[matches.stretch_of] for name, values in columns.items()}


def _share_asked(matches: Matches, title: list[str]) -> float:
    """How much of a title the question has."""
    rarities = {word: matches.statistics.rarity(word) for word in title}
    return sum(rarity for word, rarity in rarities.items() if word in matches.term_of) / max(sum(rarities.values()), 1)


def _answer_shapes(matches: Matches) -> dict[str, Floats]:
    """An answer is new, so the question's own names and numbers do not count."""
    columns = {}
    for name, pattern in _SHAPES.items():
        found = [pattern.findall(raw.text) for raw in matches.outline.sentences]
        columns[name] = np.array([sum(stem(w.lower()) not in matches.term_of for w in own) for own in found], float)
    wanted = _WANTED.get(matches.question.kind)
    has_it = columns[wanted].clip(max=1) if wanted else np.full(len(matches.stretch_of), 0.5)
    return columns | {"match_kind": has_it}


def _form(matches: Matches) -> dict[str, Floats]:
    sentences, stretch_of = matches.outline.sentences, matches.stretch_of
    return {
        "length": np.array([len(own) for own in matches.outline.stems], float),
        "place_in_stretch": (np.arange(len(sentences)) - matches.starts[stretch_of]).clip(max=4),
        "points_back": np.array([bool(_POINTS_BACK.match(raw.text)) for raw in sentences], float),
        "has_title": np.array([bool(title) for title in matches.titles], float)[stretch_of],
    }


def _of_the_question(matches: Matches) -> dict[str, Floats]:
    values = {
        "kind": matches.question.kind_code,
        "question_terms": len(matches.question.terms),
        "best_share": (matches.in_sentence @ matches.shares).max(),
        "best_stretch_share": (matches.in_stretch @ matches.shares).max(),
    }
    return {name: np.full(len(matches.stretch_of), float(value)) for name, value in values.items()}
