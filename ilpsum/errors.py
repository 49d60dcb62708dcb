"""The errors that users see. Each message is one line that names the cause and the fix."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType


class IlpsumError(Exception):
    """Anything that ilpsum refuses on purpose."""


class UsageError(IlpsumError, ValueError):
    """Options that are invalid, or that cannot take effect together."""


class InputError(IlpsumError, ValueError):
    """A document, row or file that cannot be handled."""


class ModelError(IlpsumError):
    """A model or an optional dependency that is missing or damaged."""


class BudgetError(InputError):
    """No summary fits. `minimum_budget` is the smallest budget that would work."""

    def __init__(self, message: str, minimum_budget: int = 0) -> None:
        super().__init__(message)
        self.minimum_budget = minimum_budget


class IlpsumWarning(UserWarning):
    """The result may be poor, for the reason in the message."""


def warn(message: str) -> None:
    warnings.warn(message, IlpsumWarning, stacklevel=3)


def first_line(error: BaseException) -> str:
    """A library's error, short enough to quote in one of ours."""
    return (str(error).strip().splitlines() or [type(error).__name__])[0][:200]


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Around the import of an optional dependency: where that fails, say which extra provides it."""
    try:
        yield
    except ImportError as error:
        raise ModelError(
            f"{purpose} needs the '{extra}' extra ({first_line(error)}); "
            f"run pip install '.[{extra}]' in the ilpsum checkout"
        ) from error


def require(module: str, extra: str, purpose: str) -> ModuleType:
    """Import another project's optional module by its name."""
    with needing(extra, purpose):
        return import_module(module)
