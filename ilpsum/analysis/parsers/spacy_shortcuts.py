"""Quicker ways to spaCy's own answers. Together they more than halve the time of a parse."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.matcher import Matcher
from spacy.tokens import Doc, Token
from thinc.api import NumpyOps

Advance = Callable[
    [list[Any], Any], object
]  # makes the best allowed move in each state, given a row of scores for each

_SEEN_BY_RULES: list[int | str] = ["LOWER", "TAG", "DEP", "IS_SPACE"]
_MOST = 50_000  # answers that each component remembers


class _InferenceOps(NumpyOps):
    """Two of thinc's loops, in NumPy. They give the same numbers, less what only training needs."""

    def maxout(self, pieces: Any) -> tuple[Any, None]:
        return reduce(np.maximum, np.moveaxis(pieces, 2, 0)), None

    def gather_add(self, table: Any, indices: Any) -> Any:
        return table.take(indices.T, axis=0).sum(axis=0)


def compute_with_numpy(nlp: Language) -> None:
    ops = _InferenceOps(use_blis=False)  # NumPy's matrix products are faster than BLIS on recent processors
    for _, component in nlp.pipeline:
        model: Any = getattr(component, "model", None)
        for layer in model.walk() if model is not None else ():
            layer.ops = ops


def annotate(nlp: Language, docs: list[Doc]) -> list[Doc]:
    """What `nlp.pipe` does to one batch."""
    for name in nlp.pipe_names:
        component: Any = nlp.get_pipe(name)
        if name == "parser":
            _step_through(component, docs, component.transition_states)
        elif name == "ner":
            _step_through(component, docs, _trying_best_first(component))
        else:
            docs = list(component.pipe(docs))
    return docs


def _step_through(component: Any, docs: list[Doc], advance: Advance) -> None:
    """What the dependency parser and the entity recognizer do, one move at a time.

    Their own loop lets go of Python's lock, and then takes it back hundreds of times at each token.
    """
    states = component.moves.init_batch(docs)
    model = component.model.predict(docs)
    weights, bias = model.vec2scores.get_param("W").T, model.vec2scores.get_param("b")
    unfinished = states
    while unfinished := [state for state in unfinished if not state.is_final()]:
        hidden = model.state2vec.predict(model.get_token_ids(unfinished))
        advance(unfinished, hidden @ weights + bias)
    model.clear_memory()
    component.set_annotations(docs, states)


def _trying_best_first(recognizer: Any) -> Advance:
    """The recognizer asks of each of 74 moves whether it is allowed, though the best one nearly always is."""
    moves = recognizer.moves

    def advance(states: list[Any], scores: Any) -> None:
        for row, (state, best) in enumerate(zip(states, scores.argmax(axis=1).tolist(), strict=True)):
            name = moves.get_class_name(best)
            if moves.is_valid(state, name):
                moves.apply_transition(state, name)
            else:
                recognizer.transition_states([state], scores[row : row + 1])

    return advance


def remember_answers(nlp: Language) -> None:
    """Spare the rule-based components from answering the same question twice."""
    ruler: Any = nlp.get_pipe("attribute_ruler")
    lemmatizer: Any = nlp.get_pipe("lemmatizer")
    ruler.matcher = _remembering_matcher(ruler)
    lemmatizer.lemmatize = _remembering_lemmatizer(lemmatizer.lemmatize)
    lemmas = lemmatizer.lookups.get_table("lemma_index")
    for part_of_speech, listed in list(lemmas.items()):
        lemmas[part_of_speech] = frozenset(listed)  # spaCy searches these as lists, of up to 55,000 words


def _remembering_matcher(ruler: Any) -> Callable[..., list[Any]]:
    """The ruler tries some 180 patterns on every token, although nearly all of them look at that token alone.

    Those treat alike all the words that they do not name, so a few thousand answers serve for any text.
    """
    remembered, others = Matcher(ruler.vocab), Matcher(ruler.vocab)
    named: set[int] = set()
    for number, rule in enumerate(ruler.patterns):
        for pattern in rule["patterns"]:
            words = _named_words(pattern)
            (others if words is None else remembered).add(str(number), [pattern])
            named.update(map(ruler.vocab.strings.add, words or ()))
    known: dict[tuple[int, ...], tuple[int, ...]] = {}

    def match(doc: Doc, **options: Any) -> list[Any]:
        found: list[Any] = others(doc, **options)
        for i, (word, tag, dep, is_space) in enumerate(doc.to_array(_SEEN_BY_RULES).tolist()):
            key = word if word in named else 0, tag, dep, is_space
            if (rules := known.get(key)) is None:
                rules = _keep(known, key, tuple(rule for rule, _, _ in remembered(doc[i : i + 1], **options)))
            for rule in rules:
                found.append((rule, i, i + 1))
        return found

    return match


def _named_words(pattern: list[dict[str, Any]]) -> list[str] | None:
    """The words that a pattern for one token asks for. None for any pattern whose answer cannot be remembered."""
    if len(pattern) > 1 or not pattern[0].keys() <= set(_SEEN_BY_RULES):
        return None
    wanted = pattern[0].get("LOWER", {"IN": []})
    if isinstance(wanted, str):
        return [wanted]
    return list(wanted["IN"]) if wanted.keys() == {"IN"} else None


def _remembering_lemmatizer(lemmatize: Callable[[Token], list[str]]) -> Callable[[Token], list[str]]:
    """spaCy's own cache leaves out the words that need no change, which are most words."""
    known: dict[tuple[int, ...], list[str]] = {}

    def lemmas(token: Token) -> list[str]:
        key = token.orth, token.pos, token.morph.key  # type: ignore[attr-defined]
        return known.get(key) or _keep(known, key, lemmatize(token))

    return lemmas


def _keep(known: dict[Any, Any], key: Any, answer: Any) -> Any:
    if len(known) >= _MOST:
        known.clear()
    known[key] = answer
    return answer
