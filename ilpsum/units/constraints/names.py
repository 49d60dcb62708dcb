"""The first bare surname that a summary prints becomes the person's full name, and no later one does."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from ilpsum.analysis.coreference.agreement import pronoun_class
from ilpsum.analysis.document import Document, Sentence, Token
from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Clause
from ilpsum.render.line import Replacement
from ilpsum.support import lexicon
from ilpsum.units.candidates import Candidates, Unit
from ilpsum.units.constraints.people import FullName, People, Run, is_given_name
from ilpsum.units.constraints.rewrites import replacement
from ilpsum.units.cuts.cut import Cut

_VERSUS = ("v", "v.", "vs", "vs.")
_PEOPLE: WeakKeyDictionary[Outline, People] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class Mention:
    """A place where the summary gives a full name if the unit is printed and nothing gave it before."""

    token: int
    unit: int
    name: FullName
    rewrite: Replacement | None = None  # where the source has only a part of the name


def add_full_names(outline: Outline, candidates: Candidates, may_cut: Callable[[Cut], bool] = bool) -> None:
    """Call it once the pronouns have their rewrites. Words that `may_cut` holds together are left as they are."""
    if outline not in _PEOPLE:
        _PEOPLE[outline] = People(outline)
    people = _PEOPLE[outline]
    mentions = list(_pronoun_mentions(people, candidates))
    for sentence in candidates.sentences:
        mentions += _name_mentions(people, candidates, sentence)

    earlier: dict[tuple[str, str], list[int]] = defaultdict(list)
    for mention in sorted(mentions, key=lambda mention: mention.token):
        givers = earlier[mention.name.person]
        if words := mention.rewrite:
            if not may_cut(Cut(words.start, words.stop, "rewrite")):
                continue
            _add_rewrite(candidates, mention.unit, words, givers)
        if mention.unit not in givers:
            givers.append(mention.unit)


def _add_rewrite(candidates: Candidates, own: int, words: Replacement, givers: list[int]) -> None:
    """The rewrite is chosen exactly when its word is printed and none of the units that would give the name is."""
    parent = candidates.units[own]
    if set(givers).isdisjoint(candidates.with_ancestors(parent)):
        index = len(candidates.units)
        candidates.units.append(Unit(index, parent.sentence, "rewrite", own, words.start, words.stop, [], words))
        candidates.clauses.append(Clause((index, *givers), (own,)))
        candidates.clauses += [Clause((), (index, giver)) for giver in givers]


def _pronoun_mentions(people: People, candidates: Candidates) -> Iterator[Mention]:
    """Complete the name that replaces a "he" or "she", and rule out a rewrite to a surname that has no full name."""
    document = candidates.document
    for unit in candidates.units:
        pronoun, named = document.tokens[unit.start], unit.antecedent
        if not (named and unit.replacement and pronoun_class(pronoun) in ("he", "she")):
            continue
        run = next((run for run in people.runs_in(named.sentence) if run.starts[0] <= named.start < run.end), None)
        if run is None:
            continue
        name = people.full_name(run)
        namesakes = people.named(run.sentence.block.passage, run.words[-1])
        if name := name or (namesakes[0] if len(namesakes) == 1 else None):
            unit.replacement = replacement(document, pronoun, " ".join(name.words))
            yield Mention(pronoun.index, unit.index, name)
        elif namesakes or not is_given_name(run.words[-1]):
            candidates.clauses.append(Clause((), (unit.index,)))


def _name_mentions(people: People, candidates: Candidates, sentence: Sentence) -> Iterator[Mention]:
    for run in people.runs_in(sentence.index):
        tokens = _tokens(sentence, run)
        if run.opens and len(run.words) > 1 and tokens and tokens[0].pos not in ("PROPN", "NOUN", "ADJ"):
            run = run if is_given_name(run.words[0]) else run.without_first()
            tokens = _tokens(sentence, run)
        if not tokens:
            continue
        if run.surname:
            if name := people.full_name(run):
                innermost = max(candidates.unit_of[token.index] for token in tokens if token.end > name.start)
                yield Mention(tokens[-1].index, innermost, name)
        elif _stands_alone(tokens, run):
            name = _only_bearer(people, candidates.document, run, tokens[-1])
            if name and (words := _completion(run, tokens, name)):
                yield Mention(words.start, candidates.unit_of[words.start], name, words)


def _tokens(sentence: Sentence, run: Run) -> list[Token]:
    """Empty where the parser parts the words at other places."""
    tokens = [token for token in sentence.tokens if run.starts[0] <= token.start < run.end]
    return tokens if tokens and tokens[0].start == run.starts[0] else []


def _stands_alone(tokens: list[Token], run: Run) -> bool:
    """Not in a quotation, after an article, or as part of another phrase: "the Lee government", "Lee v. Ohio"."""
    last = tokens[-1]
    modifies = last.dep in ("compound", "amod", "nmod") and last.head not in tokens
    is_name = last.pos == "PROPN" or last.entity == "PERSON" or not run.opens
    is_party = run.before in _VERSUS or any(child.lower in _VERSUS for child in (last.head, *last.children))
    is_part = last.quoted or modifies or is_party or run.before in ("the", "a", "an")
    return is_name and last.end == run.end and not is_part


def _only_bearer(people: People, document: Document, run: Run, token: Token) -> FullName | None:
    """The parser often calls a bare surname a firm or a place, so the text has a say too."""
    passage, word = run.sentence.block.passage, run.words[-1]
    names = people.named(passage, word)
    if len(names) != 1 or token.entity == "DATE":
        return None
    name = names[0]
    if not name.is_sure and people.comes_late(passage, word, name):
        return None  # as "Harbor Lee" would be, the name of a shelf in a long text on Lee
    speaks = token.dep == "nsubj" and token.head.lemma in lexicon.REPORTING
    if token.entity == "PERSON" and (name.is_sure or speaks or not people.names_a_thing(passage, word, name)):
        return name
    if name.words[-1] != word and token.entity == "GPE" and not speaks:  # "Jordan" beside a "Jordan Lee"
        return None
    is_person = name.is_sure or any(other.entity == "PERSON" and other.word == word for other in document.tokens)
    return name if is_person and not people.names_a_thing(passage, word, name) else None


def _completion(run: Run, tokens: list[Token], name: FullName) -> Replacement | None:
    """One token takes the missing words: the first of a surname, or the last of a first name."""
    full, own = " ".join(name.words), " ".join(run.words)
    if full.lower().endswith(own.lower()):
        token = tokens[0]
        return Replacement(token.index, token.index + 1, full[: len(full) - len(own) + len(token.word)])
    token = tokens[-1]
    return (
        Replacement(token.index, token.index + 1, full[len(own) - len(token.word) :]) if full.startswith(own) else None
    )
