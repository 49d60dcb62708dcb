"""People and things that a sentence takes as known, and the units that would introduce them."""

from collections.abc import Iterator
from dataclasses import dataclass

from ilpsum.analysis.coreference.agreement import pronoun_class
from ilpsum.analysis.document import Sentence, Token
from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Clause
from ilpsum.units.candidates import Candidates, Unit

_POINTING = ("that", "these", "those", "such")  # "this" is left to the sentence models: "in this paper, we ..."
_DESCRIBING = ("appositive", "title")  # kinds of cut


@dataclass(frozen=True, slots=True)
class Need:
    """Where `unit` is printed, a reader needs one of the `suppliers` too."""

    unit: int
    suppliers: tuple[int, ...]
    reason: str

    @property
    def clause(self) -> Clause:
        return Clause(self.suppliers, (self.unit,), self.reason)


def introductions(outline: Outline, candidates: Candidates, sentence: Sentence) -> Iterator[Need]:
    """A name alone does not say who somebody is, and "those plans" does not say which."""
    units = [unit for unit in candidates.units if unit.sentence is sentence]
    rewrites = {unit.start: unit for unit in units if unit.replacement}
    seen: set[str] = set()
    for token in sentence.tokens:
        rewrite, own = rewrites.get(token.index), candidates.unit_of[token.index]
        if rewrite and rewrite.antecedent:
            if pronoun_class(token) in ("he", "she"):
                yield Need(rewrite.index, (), "")
        elif (rewrite or token.entity == "PERSON") and token.dep != "compound" and token.stem not in seen:
            descriptions = tuple(unit.index for unit in units if _describes(unit, token))
            is_known = any(token.stem in earlier for earlier in outline.stems[: sentence.index])
            if descriptions or (is_known and not _is_described(token)):
                suppliers = (*earlier_mentions(candidates, token), *descriptions)
                yield Need(own, suppliers, f'it says who "{token.word}" is')
        elif sentence.index and _points_back(token):
            suppliers = earlier_mentions(candidates, token) or candidates.core_of(sentence.index - 1)
            yield Need(own, suppliers, f'it introduces "{token.word}"')
        elif _points_on_the_page(token) or (_announces(token) and ":" not in sentence.raw.text):
            yield Need(own, (), "")
        seen.add(token.stem)


def earlier_mentions(candidates: Candidates, word: Token) -> tuple[int, ...]:
    """The units of earlier sentences that have the same noun."""
    if word.pos not in ("NOUN", "PROPN"):
        return ()
    earlier = [sentence for sentence in candidates.sentences if sentence.index < word.sentence]
    same = [token for sentence in earlier for token in sentence.tokens if token.stem == word.stem]
    return tuple(sorted({candidates.unit_of[token.index] for token in same if token.pos in ("NOUN", "PROPN")}))


def _describes(unit: Unit, name: Token) -> bool:
    """Whether the unit is a title or an appositive of the name, and so could be cut from it."""
    is_attached = any(token.head is name for token in unit.tokens)
    return unit.kind in _DESCRIBING and is_attached and not unit.start <= name.index < unit.stop


def _is_described(name: Token) -> bool:
    has_title = any(child.dep == "compound" and child.entity != name.entity for child in name.children)
    return has_title or name.dep == "appos" or name.child("appos") is not None


def _points_back(noun: Token) -> bool:
    determiner = noun.child("det", "amod")
    if noun.quoted or noun.entity or noun.pos != "NOUN" or determiner is None or determiner.lower not in _POINTING:
        return False
    return noun.child("relcl", "acl") is None


def _points_on_the_page(word: Token) -> bool:
    """As in "the rules above" or "as shown below", and not "above the line" or "ten or below"."""
    is_bare = word.lower in ("above", "below") and word.dep in ("advmod", "amod") and not word.children
    return is_bare and not word.quoted


def _announces(word: Token) -> bool:
    """As in "the following signature", and not "the following year"."""
    noun = word.head
    return word.lower == "following" and word.dep == "amod" and noun.entity not in ("DATE", "TIME")
