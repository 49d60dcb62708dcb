"""Summaries made by choosing sentences and deleting what matters least, within a hard budget."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ilpsum.errors import BudgetError, IlpsumError, IlpsumWarning, InputError, ModelError, UsageError
from ilpsum.summary import Piece, Sentence, Span, Summary
from ilpsum.support.version import __version__ as __version__

if TYPE_CHECKING:
    from ilpsum.summarizer import Summarizer, load, summarize

__all__ = [
    "BudgetError",
    "IlpsumError",
    "IlpsumWarning",
    "InputError",
    "ModelError",
    "Piece",
    "Sentence",
    "Span",
    "Summarizer",
    "Summary",
    "UsageError",
    "load",
    "summarize",
]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `ilpsum --help` loads no parser or solver.
    if name in __all__:
        return getattr(import_module("ilpsum.summarizer"), name)
    raise AttributeError(f"module 'ilpsum' has no attribute {name!r}")
