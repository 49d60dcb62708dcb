"""What a caller may ask of a summary. An option takes effect or is refused."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, fields
from numbers import Integral, Real
from os import PathLike
from typing import Any, Literal, TypedDict

from ilpsum.errors import UsageError
from ilpsum.summary import Sentence

DEFAULT_WORDS = 50
DEFAULT_FILL = 0.5
_READERS_FILL = 0.7  # in blind readings, a summary that stops sooner loses to a fuller one
DEFAULT_PARSER = "spacy"
BUDGETS = ("words", "chars", "ratio", "tokens")
_CHOICES = {"parser": ("spacy", "stanza"), "decode": (None, "ilp", "threshold"), "focus_by": ("words", "meaning")}


ScoreFunction = Callable[[list[Sentence]], Iterable[Any]]
"""Given a document's sentences, it returns for each either one number, or one number a word."""

Patterns = Sequence[str | re.Pattern[str]]

TokenFunction = Callable[[str], int | Sized]
"""Given a text, it returns its tokens, or how many there are."""


class Keywords(TypedDict, total=False):
    """The options as the public functions take them, for editors and type checkers. `Options` has their defaults."""

    words: int | None
    chars: int | None
    ratio: float | None
    tokens: int | None
    tokenizer: TokenFunction | str | None
    sentences: int | None
    fill: float | None
    compression: bool
    anaphora: bool
    rewrites: bool
    guards: bool
    coherence: bool
    rewrite_threshold: float | None
    antecedent_threshold: float | None
    focus: str | None
    focus_by: Literal["words", "meaning"]
    keep: Sequence[str]
    drop: Sequence[str]
    protect: Patterns | re.Pattern[str]
    scorer: ScoreFunction | str | None
    decode: Literal["ilp", "threshold"] | None
    plausibility: float | None
    salience: float | None
    block_trigrams: bool
    parser: Literal["spacy", "stanza"] | None
    solver: str
    time_limit: float | None
    explain: bool


@dataclass(frozen=True, slots=True)
class Options:
    words: int | None = None
    chars: int | None = None
    ratio: float | None = None
    tokens: int | None = None
    tokenizer: TokenFunction | str | None = None  # a function, or a Hugging Face name or folder
    sentences: int | None = None
    fill: float | None = None
    compression: bool = True
    anaphora: bool = True
    rewrites: bool = True
    guards: bool = True
    coherence: bool = True
    rewrite_threshold: float | None = None
    antecedent_threshold: float | None = None
    focus: str | None = None
    focus_by: str = "words"
    keep: Sequence[str] = ()
    drop: Sequence[str] = ()
    protect: Patterns = ()
    scorer: ScoreFunction | str | None = None  # a function, or its name as MODULE:FUNCTION
    decode: str | None = None
    plausibility: float | None = None
    salience: float | None = None
    block_trigrams: bool = False
    parser: str = DEFAULT_PARSER  # a `Summarizer` puts its model's own here, unless one is named
    solver: str = "auto"
    time_limit: float | None = None
    explain: bool = False

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Options":
        known = [field.name for field in fields(cls)]
        if unknown := sorted(given.keys() - set(known)):
            raise UsageError(f"there is no option '{unknown[0]}'; choose from {', '.join(known)}")
        return cls(**given)

    @property
    def least_share(self) -> float:
        """Of the budget. A focus, a user's scorer and the papers' setting each say for themselves when to stop."""
        if self.fill is not None:
            return self.fill
        return DEFAULT_FILL if self.focus or self.scorer or not self.coherence else _READERS_FILL

    def __post_init__(self) -> None:
        for name in ("words", "chars", "tokens", "sentences"):
            self._check(name, Integral, 1, float("inf"), "a whole number of at least 1")
        for name in ("fill", "plausibility", "salience", "rewrite_threshold", "antecedent_threshold"):
            self._check(name, Real, 0, 1, "between 0 and 1")
        self._check("ratio", Real, 1e-9, 1, "above 0 and at most 1")
        self._check("time_limit", Real, 1e-9, 1e9, "a positive number of seconds")
        for field in fields(self):
            if isinstance(field.default, bool) and getattr(self, field.name) not in (True, False):
                raise UsageError(f"{field.name} must be true or false")
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in choices:
                raise UsageError(f"{name} must be {' or '.join(filter(None, choices))}")
        for name in ("keep", "drop"):
            given = getattr(self, name) or ()
            phrases = (given,) if isinstance(given, str) else tuple(given)
            if not all(isinstance(phrase, str) and any(map(str.isalnum, phrase)) for phrase in phrases):
                raise UsageError(f"each phrase to {name} must hold a word")
            object.__setattr__(self, name, phrases)
        if self.focus is not None and not (isinstance(self.focus, str) and any(map(str.isalnum, self.focus))):
            raise UsageError("focus must hold a word")
        if self.focus is None:
            self.refuse(["focus_by"], "says how a focus is matched; add --focus TEXT")
        object.__setattr__(self, "protect", _patterns(self.protect))
        if len(given := self.changed(*BUDGETS)) > 1:
            raise UsageError(f"{' and '.join(given)} are both budgets; give one")
        if (self.tokens is None) != (self.tokenizer is None):
            raise UsageError("tokens and tokenizer go together; give both")
        if not (self.tokenizer is None or callable(self.tokenizer) or isinstance(self.tokenizer, str | PathLike)):
            raise UsageError("tokenizer must be a Hugging Face name or folder, or a function such as encoding.encode")

    def _check(self, name: str, kind: type, low: float, high: float, wanted: str) -> None:
        value = getattr(self, name)
        if value is not None and (
            isinstance(value, bool) or not isinstance(value, kind) or not low <= getattr(self, name) <= high
        ):
            raise UsageError(f"{name} must be {wanted}, not {value!r}")

    def changed(self, *names: str) -> list[str]:
        """Those of the named options that are not at their default."""
        return [f.name for f in fields(self) if f.name in names and getattr(self, f.name) != f.default]

    def refuse(self, names: Sequence[str], reason: str) -> None:
        if given := self.changed(*names):
            raise UsageError(f"the option {given[0].replace('_', '-')} {reason}")

    @property
    def has_budget(self) -> bool:
        return bool(self.changed(*BUDGETS))

    def check_for(self, mode: str) -> str:
        """Refuse what cannot take effect in a mode, and return the decoder."""
        if mode == "ilp":
            self.refuse(["plausibility", "salience", "block_trigrams"], "needs --mode cups")
            if self.decode == "threshold":
                raise UsageError("thresholding needs --mode cups")
            return "ilp"
        self.refuse(["scorer"], "takes the place of the networks; leave out --mode cups")
        decode = self.decode or ("ilp" if self.has_budget else "threshold")
        if decode == "ilp":
            self.refuse(["salience", "block_trigrams"], "is for thresholding; leave out the length budget")
        else:
            self.refuse(BUDGETS, "is a length budget, which thresholding cannot keep; use --decode ilp")
            pronouns = ["anaphora", "rewrites", "rewrite_threshold", "antecedent_threshold"]
            self.refuse(
                ["fill", "focus", "keep", "drop", "solver", "time_limit", *pronouns],
                "needs the ILP decoder; add a budget such as --words 50",
            )
        return decode


def _patterns(given: Any) -> tuple[str | re.Pattern[str], ...]:
    """One regular expression or several, checked."""
    patterns = tuple(given or ()) if given is None or isinstance(given, list | tuple | set) else (given,)
    for pattern in patterns:
        try:
            re.search(pattern, "")
        except (re.error, TypeError, OverflowError) as error:
            raise UsageError(f"protect takes regular expressions, and {pattern!r} is none ({error})") from None
    return patterns
