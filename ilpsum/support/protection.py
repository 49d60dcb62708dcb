"""The one place that decides whether a path may be written. A named output is replaced, but never an input."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from ilpsum.errors import UsageError

Identity = tuple[int, int] | Path


def _identity(path: Path) -> Identity:
    """The same for every name of one file, whether by a link or by letter case. A missing file has only its place."""
    try:
        status = path.stat()
    except OSError:
        return Path(os.path.realpath(path))
    return (status.st_dev, status.st_ino) if status.st_ino else Path(os.path.realpath(path))


def _redirected(stream: IO[Any] | None) -> Identity | None:
    """The file behind a standard stream. A terminal or a pipe has nothing to lose."""
    try:
        status = os.fstat(stream.fileno()) if stream else None
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if status and stat.S_ISREG(status.st_mode) else None


def is_stream(path: Path) -> bool:
    """Whether this is a pipe or a device, which is written to and never replaced."""
    return path.exists() and not (path.is_file() or path.is_dir())


class Protection:
    """Tell it what a command reads, and then ask it about each path before anything is written."""

    def __init__(self) -> None:
        self._inputs: dict[Identity, str] = {}
        self._outputs: dict[Identity, str] = {}
        self._folders: list[Path] = []

    def reads(self, files: Iterable[Path]) -> None:
        for file in files:
            self._inputs.setdefault(_identity(file), str(file))

    def reads_stream(self, stream: IO[Any] | None, name: str) -> None:
        if identity := _redirected(stream):
            self._inputs.setdefault(identity, name)

    def searches(self, folder: Path) -> None:
        """Any file that appears in this folder will be an input the next time."""
        self._folders.append(folder.resolve())

    def check_file(self, path: Path, role: str) -> None:
        """`role` names the path in messages: an option, or what a side file is for."""
        if is_stream(path):
            return
        if path.is_dir():
            raise UsageError(f"{path} ({role}) is a folder; name a file")
        self.check_removal([path], role)
        if (other := self._outputs.setdefault(_identity(path), role)) != role:
            raise UsageError(f"{path} would be written for both {other} and {role}; give each a name of its own")

    def check_removal(self, files: Iterable[Path], role: str) -> None:
        for file in files:
            if name := self._inputs.get(_identity(file)):
                read = "an input" if name == str(file) else f"an input, as {name}"
                raise UsageError(f"{file} ({role}) is also {read}, and would be lost; write somewhere else")

    def check_stream(self, stream: IO[Any] | None, role: str) -> None:
        if (identity := _redirected(stream)) in self._inputs and identity:
            raise UsageError(f"{role} goes to {self._inputs[identity]}, which is also an input; send it somewhere else")

    def check_outside_inputs(self, path: Path, role: str) -> None:
        """For what is kept between runs of one command, which must not come back as part of the corpus."""
        for folder in self._folders:
            if path.resolve().is_relative_to(folder):
                raise UsageError(f"{path} ({role}) would be read as part of the folder {folder}; put it elsewhere")
