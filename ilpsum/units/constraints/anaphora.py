"""Pronoun rewrites and antecedent constraints (Durrett et al. 2016)."""

from collections.abc import Iterator
from dataclasses import dataclass

from ilpsum.analysis.coreference.agreement import pronoun_class, refers
from ilpsum.analysis.coreference.resolver import coreference, entity_odds
from ilpsum.analysis.document import Document, Token
from ilpsum.decode.problem import Clause
from ilpsum.render.line import Replacement
from ilpsum.units.candidates import Candidates, Unit
from ilpsum.units.constraints.coherence import explains
from ilpsum.units.constraints.rewrites import name_for, replacement
from ilpsum.units.rules import Rules

_SURE = 0.8  # the ranker must give an antecedent this much to overrule the rules for an empty "it"


@dataclass(frozen=True, slots=True)
class Reference:
    """What one pronoun refers to."""

    pronoun: Token
    chain: list[Token]  # all mentions of its likeliest entity
    confidence: float  # in that entity
    antecedents: list[tuple[int, float]]  # single mentions, likeliest first

    def rewrite(self, document: Document, threshold: float) -> tuple[Token, Replacement] | None:
        named = name_for(document, self.chain, self.pronoun) if self.confidence > threshold else None
        words = named and replacement(document, self.pronoun, named[1])
        return (named[0], words) if named and words else None


def references(document: Document) -> Iterator[Reference]:
    """Each third-person pronoun that points back at something. A "he" or "she" is always taken to."""
    resolved = coreference(document)
    chains = {chain[0]: [document.tokens[i] for i in chain] for chain in resolved.chains}
    entity_of = {i: chain[0] for chain in resolved.chains for i in chain}
    for index, odds in entity_odds(resolved.antecedents, entity_of).items():
        pronoun, ranked = document.tokens[index], resolved.antecedents[index]
        kind, mentions = pronoun_class(pronoun), [(i, p) for i, p in ranked if i is not None]
        if kind is None or not mentions:
            continue
        empty = mentions[0][1] < _SURE and not refers(document.numbered[pronoun.sentence], pronoun)
        if pronoun.lower == "it" and (ranked[0][0] is None or empty):
            continue
        entity = entity_of[index]
        yield Reference(pronoun, chains[entity], odds.get(entity, 0.0), mentions)


def add_pronoun_constraints(candidates: Candidates, rules: Rules) -> None:
    document, unit_of = candidates.document, candidates.unit_of
    present = [ref for ref in references(document) if ref.pronoun.index in unit_of]
    people = {id(ref.chain): ref for ref in present if pronoun_class(ref.pronoun) in ("he", "she")}
    for ref in present:
        pronoun = ref.pronoun
        own = unit_of[pronoun.index]
        implied = set(candidates.with_ancestors(candidates.units[own]))
        reason = explains(pronoun)
        earlier = [mention for mention in ref.chain if mention.index in unit_of and _introduces(mention, pronoun)]
        mentioned = sorted({unit_of[mention.index] for mention in earlier})
        if ref.confidence < rules.antecedent_threshold:  # in doubt, the likeliest readings must all be there
            likeliest = ref.antecedents[: 1 if ref.antecedents[0][1] >= rules.antecedent_threshold else 2]
            needed = [unit_of.get(i) for i, p in likeliest if 2 * p >= likeliest[0][1]]
            candidates.clauses += [
                Clause(() if u is None else (u,), (own,), reason) for u in needed if u not in implied
            ]
            continue
        if implied.intersection(mentioned):
            continue
        rewrite = ref.rewrite(document, rules.rewrite_threshold) if rules.rewrites else None
        ways: tuple[int, ...] = ()
        if rewrite and unit_of.get(rewrite[1].stop - 1) == own:
            ways = (_add_rewrite(candidates, own, *rewrite),)
            candidates.clauses += [Clause((), (ways[0], unit)) for unit in mentioned]
            candidates.clauses.append(Clause((*ways, *mentioned), (own,), reason))
        else:
            candidates.clauses.append(Clause(tuple(mentioned), (own,), reason))
        for rival in _rivals(ref, list(people.values()), unit_of):
            later = sorted({unit_of[mention.index] for mention in earlier if mention.sentence >= rival.sentence})
            if len(later) < len(mentioned):
                candidates.clauses.append(Clause((*ways, *later), (own, unit_of[rival.index]), reason))
    candidates.clauses += _lost_pronoun_clauses(candidates)
    candidates.clauses[:] = dict.fromkeys(candidates.clauses)


def _lost_pronoun_clauses(candidates: Candidates) -> Iterator[Clause]:
    """A "he", "she" or "they" stays out where its antecedent may lie in a sentence that was not parsed."""
    document = candidates.document
    for index, ranked in coreference(document).antecedents.items():
        pronoun = document.tokens[index]
        after_gap = any(i not in document.numbered for i in range(max(pronoun.sentence - 2, 0), pronoun.sentence))
        if after_gap and ranked[0][0] is None and pronoun_class(pronoun) != "it" and index in candidates.unit_of:
            yield Clause((), (candidates.unit_of[index],), explains(pronoun))


def _introduces(mention: Token, pronoun: Token) -> bool:
    """An earlier mention does, and so does a later subject of the same sentence: "In his speech, Lee said ..."."""
    later_subject = mention.sentence == pronoun.sentence and mention.dep.startswith("nsubj") and mention.pos != "PRON"
    return mention.index < pronoun.index or (later_subject and mention.head.dep == "ROOT")


def _add_rewrite(candidates: Candidates, parent: int, named: Token, words: Replacement) -> int:
    index, sentence = len(candidates.units), candidates.units[parent].sentence
    candidates.units.append(Unit(index, sentence, "rewrite", parent, words.start, words.stop, [], words, named))
    return index


def _rivals(ref: Reference, people: list[Reference], unit_of: dict[int, int]) -> Iterator[Token]:
    """Subjects of earlier sentences that a reader would take the pronoun for, if they came last."""
    kind = pronoun_class(ref.pronoun)
    for other in people:
        if other.chain is not ref.chain and pronoun_class(other.pronoun) == kind:
            for mention in other.chain:
                if (
                    mention.sentence < ref.pronoun.sentence
                    and mention.index in unit_of
                    and mention.dep.startswith("nsubj")
                ):
                    yield mention
