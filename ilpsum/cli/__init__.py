"""The `ilpsum` command. A command imports what it needs only when it runs, so that --help is quick."""

import argparse
import errno
import io
import logging
import os
import sys
import warnings
from collections.abc import Sequence
from typing import Any, NoReturn

from ilpsum.cli import cache, compare, compress, download, evaluate, prepare, summarize, train
from ilpsum.cli.arguments import complain
from ilpsum.errors import IlpsumError, IlpsumWarning, UsageError
from ilpsum.support.terminal import escaped
from ilpsum.support.version import __version__

_COMMANDS = (summarize, compress, train, evaluate, compare, prepare, download, cache)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see '{self.prog} --help'")


class _LibraryMessages(logging.Formatter):
    """A library's log may quote the document that it is reading."""

    def format(self, record: logging.LogRecord) -> str:
        return escaped(super().format(record))


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    parser = _Parser(prog="ilpsum", description="Summarize by choosing sentences and deleting what matters least.")
    parser.add_argument("--version", action="version", version=f"ilpsum {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for module in _COMMANDS:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__, allow_abbrev=False)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    if argv and argv[0] in commands.choices:  # so that files may stand on either side of an option
        return commands.choices[argv[0]].parse_intermixed_args(argv[1:])
    return parser.parse_args(argv)


def _show_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    if issubclass(category, IlpsumWarning):
        complain(f"warning: {message}")


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 done, 1 some input could not be handled, 2 wrong usage."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if logging.lastResort:
        logging.lastResort.setFormatter(_LibraryMessages())
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", IlpsumWarning)
            warnings.showwarning = _show_warning
            arguments = parse_arguments(list(sys.argv[1:] if argv is None else argv))
            status: int = arguments.run(arguments)
            sys.stdout.flush()
            return status
    except IlpsumError as error:
        complain(f"{error}{_notes(error)}")
        return 2 if isinstance(error, UsageError) else 1
    except BrokenPipeError:  # the reader has all it wants, as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        fix = "free some space" if error.errno in (errno.ENOSPC, errno.EFBIG) else "check the path and its permissions"
        complain(f"{error.filename or 'writing failed'}: {error.strerror or error}; {fix}{_notes(error)}")
        return 1
    except KeyboardInterrupt as error:
        complain(f"interrupted{_notes(error)}")
        return 130


def _notes(error: BaseException) -> str:
    return "".join(f"; {note}" for note in getattr(error, "__notes__", ()))
