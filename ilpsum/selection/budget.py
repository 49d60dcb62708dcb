"""Length budgets, measured on printed text."""

from collections.abc import Callable, Mapping, Sized
from dataclasses import dataclass
from functools import cache, partial
from numbers import Integral

import numpy as np

from ilpsum.decode.problem import Ints
from ilpsum.errors import InputError, UsageError, first_line
from ilpsum.options import DEFAULT_WORDS, Options, TokenFunction
from ilpsum.render.line import line_text
from ilpsum.support.pretrained import load_token_ids
from ilpsum.units.candidates import SLACK, Candidates, Unit


def count_words(text: str) -> int:
    return len(text.split())


@cache
def token_counter(name: str) -> Callable[[str], int]:
    token_ids = load_token_ids(name)
    return lambda text: len(token_ids(text))


def _count_with(tokenizer: TokenFunction, text: str) -> int:
    try:
        tokens = tokenizer(text)
    except Exception as error:  # the user's code; tiktoken, for one, refuses a text that spells a special token
        raise InputError(
            f"the tokenizer raised {type(error).__name__} ({first_line(error)}); give one that takes any text"
        ) from error
    if isinstance(tokens, Integral) and not isinstance(tokens, bool) and int(tokens) >= 0:
        return int(tokens)
    if isinstance(tokens, Sized) and not isinstance(tokens, str | Mapping) and getattr(tokens, "ndim", 1) == 1:
        return len(tokens)
    raise UsageError(
        f"the tokenizer returned a {type(tokens).__name__} that is no count and no list of tokens; "
        "give a function that returns one, such as tokenizer.encode"
    )


@dataclass(frozen=True, slots=True)
class Budget:
    size: int
    unit: str = "words"
    measure: Callable[[str], int] = count_words

    @classmethod
    def of(cls, options: Options, text: str) -> "Budget":
        if options.chars:
            return cls(int(options.chars), "chars", len)
        if options.tokens and callable(options.tokenizer):
            return cls(int(options.tokens), "tokens", partial(_count_with, options.tokenizer))
        if options.tokens:
            return cls(int(options.tokens), "tokens", token_counter(str(options.tokenizer)))
        if options.ratio:
            return cls(int(options.ratio * count_words(text) + 1e-9))
        return cls(int(options.words or DEFAULT_WORDS))

    @property
    def line_break(self) -> int:
        """What a new line costs. Each sentence is charged one, and the budget is refunded one.

        It is below zero for a tokenizer that adds its own marks to every text, since all lines share one set of those.
        """
        return max(self.measure("a.\nA") - self.measure("a.") - self.measure("A"), -self.measure(""))

    @property
    def in_words(self) -> float:
        """Roughly how many words of English fit."""
        return self.size / {"words": 1, "chars": 6, "tokens": 1.3}[self.unit]

    def lengths(self, candidates: Candidates) -> Ints:
        """What each unit adds to the printed text. The caller recounts the text that is finally printed."""
        if self.unit == "words":
            return _word_lengths(candidates)
        printed: list[int] = []
        for unit in candidates.units:
            if unit.kind == SLACK:
                printed.append(printed[unit.parent])
                continue
            lines = candidates.render(candidates.with_ancestors(unit))
            printed.append(sum(self.measure(line_text(atoms)) for _, atoms in lines))
        line_break = self.line_break
        added = [
            printed[unit.index] + (line_break if unit.parent < 0 else -printed[unit.parent])
            for unit in candidates.units
        ]
        return np.maximum(np.array(added, dtype=np.int64), 0)


def _word_lengths(candidates: Candidates) -> Ints:
    """Each run of text between spaces is charged to the unit that holds its first word."""
    lengths = [_added_words(candidates, unit) for unit in candidates.units]
    for sentence in candidates.sentences:
        for token in sentence.words():
            lengths[candidates.unit_of[token.index]] += 1
    return np.array(lengths, dtype=np.int64)


def _added_words(candidates: Candidates, unit: Unit) -> int:
    if unit.parent < 0:
        return count_words(unit.sentence.raw.speaker)
    return count_words(unit.replacement.text) - 1 if unit.replacement else 0
