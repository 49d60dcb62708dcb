"""The user's own scores: a function from a document's sentences to numbers."""

import inspect
import pkgutil
import sys
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Floats, membership
from ilpsum.errors import InputError, UsageError, first_line
from ilpsum.options import ScoreFunction
from ilpsum.scoring.scorer import Scorer, Scores
from ilpsum.summary import Sentence
from ilpsum.support.hashing import digest, fingerprint
from ilpsum.units.candidates import Candidates

_USUAL_WORD = 0.2  # the median word is scaled to this, which is what a word is worth to the shipped model
_LARGEST = 1e6
_DECIMALS = 9  # scaling leaves rounding errors, which must not break a tie


def find_function(scorer: ScoreFunction | str) -> ScoreFunction:
    """The function itself, or the one that MODULE:FUNCTION names. The current folder is searched too."""
    if callable(scorer):
        return scorer
    if not isinstance(scorer, str) or ":" not in scorer:
        raise UsageError(f"the scorer {scorer!r} is no function; name one as MODULE:FUNCTION")
    module, _, name = scorer.partition(":")
    sys.path.insert(0, folder := str(Path.cwd()))
    try:
        function: ScoreFunction = pkgutil.resolve_name(f"{module.removesuffix('.py')}:{name}")
    except Exception as error:  # importing runs the user's code
        raise UsageError(
            f"the scorer {scorer} could not be loaded ({type(error).__name__}: {first_line(error)}); "
            "name a function in a module that is installed or in the current folder"
        ) from error
    finally:
        sys.path.remove(folder)
    if not callable(function):
        raise UsageError(f"the scorer {scorer} is no function; name one as MODULE:FUNCTION")
    return function


def function_version(scorer: ScoreFunction | str) -> str:
    """Changes when the function's files do, so that stored results are not reused."""
    return digest([fingerprint(file) for file in function_files(scorer)])


def function_files(scorer: ScoreFunction | str) -> list[Path]:
    """The module that names the function, and the one that defines it."""
    modules = [inspect.getmodule(find_function(scorer))]
    if isinstance(scorer, str):
        modules.append(sys.modules.get(scorer.partition(":")[0].removesuffix(".py")))
    return [Path(file) for module in modules if (file := getattr(module, "__file__", None))]


class UserScorer(Scorer):
    def __init__(self, scorer: ScoreFunction | str, outline: Outline) -> None:
        super().__init__(outline)
        self.function = find_function(scorer)
        self.name = scorer if isinstance(scorer, str) else getattr(scorer, "__qualname__", repr(scorer))

    def score(self, candidates: Candidates, words: float) -> Scores:
        linear = np.zeros(len(candidates.units))
        for sentence in candidates.sentences:
            owners = [candidates.unit_of[token.index] for token in sentence.words()]
            np.add.at(linear, owners, self.values[sentence.index])
        no_concepts = membership([], len(linear))
        return Scores(linear, no_concepts, np.zeros(0), contributions=lambda unit: [("your scorer", linear[unit])])

    def worth(self) -> Floats:
        return np.array([own.sum() / (len(own) + 10) for own in self.values])

    @cached_property
    def values(self) -> list[Floats]:
        """For each sentence, a number a word, on one scale whatever the user's was."""
        pairs = zip(self.outline.sentences, self._answers(), strict=True)
        values = [self._for_each_word(answer, raw.index, len(raw.text.split())) for raw, answer in pairs]
        sizes = np.abs(np.concatenate(values))
        scale = _USUAL_WORD / np.median(sizes[sizes > 0]) if sizes.any() else 1.0
        return [(scale * own).clip(-_LARGEST, _LARGEST).round(_DECIMALS) for own in values]

    def _answers(self) -> list[Any]:
        shown = [Sentence(raw.text, raw.start, raw.end) for raw in self.outline.sentences]
        count = len(shown)
        try:
            result = self.function(shown)
            answers = list(result) if hasattr(result, "__iter__") and not isinstance(result, str | Mapping) else None
        except Exception as error:
            raise self._fault(f"raised {type(error).__name__} ({first_line(error)})", "correct it") from error
        if answers is None:
            raise self._fault(f"returned a {type(result).__name__}", "return a list with an entry for each sentence")
        if len(answers) != count:
            raise self._fault(f"returned {len(answers)} entries for {count} sentences", "return one for each")
        return answers

    def _for_each_word(self, answer: Any, sentence: int, words: int) -> Floats:
        fix = "give a sentence one finite number, or one for each of its words"
        try:
            numbers = np.asarray(answer, dtype=float)
        except (TypeError, ValueError) as error:
            raise self._fault(f"gave sentence {sentence} something that is not a number", fix) from error
        if not np.isfinite(numbers).all():
            raise self._fault(f"gave sentence {sentence} NaN, None or an infinity", fix)
        if numbers.ndim == 0:
            return np.full(words, numbers / words)
        if numbers.shape != (words,):
            raise self._fault(f"gave sentence {sentence} {numbers.size} numbers for {words} words", fix)
        return numbers

    def _fault(self, what: str, fix: str) -> InputError:
        return InputError(f"the scorer {self.name} {what}; {fix}")
