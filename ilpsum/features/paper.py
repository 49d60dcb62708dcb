"""The unit features of Durrett et al.: lexical, position, centrality and pronoun groups."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator

from ilpsum.analysis.coreference.resolver import coreference
from ilpsum.analysis.document import Token
from ilpsum.analysis.punctuation import token_at
from ilpsum.features.evidence import Evidence
from ilpsum.units.candidates import Candidates

Firing = tuple[int, str, float]  # a unit, a feature's name, and its value

_BUCKET_TOPS = (0, 1, 2, 3, 4, 5, 8, 16, 32, 64)
_BUCKETS = ("0", "1", "2", "3", "4", "5", "6-8", "9-16", "17-32", "33-64", "65+")
_FUNCTION_TAGS = set("CC DT EX IN LS MD PDT POS PRP PRP$ RP SYM TO WDT WP WP$ WRB".split())
_KNOWN_WORD = 5  # training documents


def bucket(value: int) -> str:
    return _BUCKETS[bisect_left(_BUCKET_TOPS, value)]


def is_content(token: Token) -> bool:
    return (token.is_word or token.tag == "$") and token.tag not in _FUNCTION_TAGS


def mention_type(token: Token) -> str:
    if token.tag in ("PRP", "PRP$"):
        return "pronoun"
    return "proper" if token.tag.startswith("NNP") else "demonstrative" if token.tag == "DT" else "nominal"


def lexical(candidates: Candidates, evidence: Evidence) -> Iterator[Firing]:
    def word(token: Token | None) -> str:
        if token is None:
            return "<edge>"
        rare = token.is_word and evidence.vocabulary.documents.get(token.stem, 0) < _KNOWN_WORD
        return "<rare>" if rare else token.word

    for unit in candidates.units:
        if not unit.tokens:
            continue
        at = bucket(evidence.places[unit.sentence.index].sentence)
        for token in filter(is_content, unit.tokens):
            for name in (f"word {word(token)}", f"tag {token.tag}"):
                yield unit.index, name, 1
                yield unit.index, f"{name} in sentence {at}", 1
        yield unit.index, f"after {word(token_at(unit.sentence, unit.start - 1))}", 1
        yield unit.index, f"first word {word(unit.tokens[0])}", 1
        yield unit.index, f"last word {word(unit.tokens[-1])}", 1
        yield unit.index, f"before {word(token_at(unit.sentence, unit.stop))}", 1


def position(candidates: Candidates, evidence: Evidence) -> Iterator[Firing]:
    units = [unit for unit in candidates.printed if not unit.replacement]
    paths = [candidates.with_ancestors(unit) for unit in units]
    sizes = Counter(ancestor for path in paths for ancestor in path)
    for unit, path in zip(units, paths, strict=True):
        place, core = evidence.places[unit.sentence.index], path[-1]
        at = f"in sentence {bucket(place.sentence)}"
        for name in (
            "unit",
            f"length {bucket(len(unit.tokens))}",
            f"unit {unit.index - core} of {sizes[core]}",
            f"depth {bucket(len(path))}",
            f"{bucket(sizes[unit.index] - 1)} descendants",
            "root" if unit.parent < 0 else f"parent {bucket(unit.index - unit.parent)} back",
        ):
            yield unit.index, f"{name} {at}", 1
        yield (unit.index, f"{'opens' if place.opens_paragraph else 'inside'} paragraph {bucket(place.paragraph)}", 1)


def centrality(candidates: Candidates, evidence: Evidence) -> Iterator[Firing]:
    tokens = candidates.document.tokens
    chains = sorted(coreference(candidates.document).chains, key=len, reverse=True)
    ranks: dict[int, set[int]] = defaultdict(set)
    for rank, chain in enumerate(chains):
        for mention in chain:
            ranks[tokens[mention].sentence].add(rank)
    mentions = {mention for chain in chains for mention in chain}
    types = [
        max((counts := Counter(tokens[i].entity for i in chain)), key=lambda kind: (kind != "", counts[kind]))
        for chain in chains[:10]
    ]
    for unit in candidates.printed:
        if unit.replacement:
            continue
        place, present = evidence.places[unit.sentence.index], ranks[unit.sentence.index]
        at = f"in sentence {bucket(place.sentence)}"
        yield unit.index, f"{bucket(len(present))} entities {at}", 1
        for rank in sorted(rank for rank in present if rank < len(types)):
            yield unit.index, f"entity ranked {bucket(rank)} {at}", 1
            yield unit.index, f"{types[rank] or 'untyped'} entity ranked {bucket(rank)} {at}", 1
        for token in unit.tokens:
            if is_content(token):
                yield (
                    unit.index,
                    f"{token.tag} seen {bucket(evidence.counts[unit.sentence.index][token.lower])} times",
                    1,
                )
            if token.index in mentions:
                yield (unit.index, f"{mention_type(token)} mention of {bucket(token.stop - token.first)} {at}", 1)


def pronouns(candidates: Candidates, evidence: Evidence) -> Iterator[Firing]:
    for unit in candidates.units:
        if named := unit.antecedent:
            yield unit.index, "rewrite", 1
            yield unit.index, f"rewrite of {candidates.document.tokens[unit.start].lower}", 1
            yield unit.index, f"rewrite to a {mention_type(named)} mention", 1
            yield unit.index, f"rewrite to a mention of {bucket(named.stop - named.first)}", 1
            yield unit.index, f"rewrite across {bucket(unit.sentence.index - named.sentence)} sentences", 1
