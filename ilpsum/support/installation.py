"""A name for everything installed that shapes a summary, so that stored results never outlive it."""

import re
from functools import cache
from importlib import metadata
from pathlib import Path

from ilpsum.support.hashing import digest, fingerprint

_PACKAGE = Path(__file__).parent.parent
_INDIRECT = ("en_core_web_sm", "thinc", "tokenizers")  # they shape the output, but other libraries bring them in
_FOR_DEVELOPERS = re.compile(r"""extra == ["'](?:test|benchmarks)["']""")


@cache
def package_version() -> str:
    """Changes with any of ilpsum's source files or shipped models."""
    files = [file for file in _PACKAGE.rglob("*") if "__pycache__" not in file.parts and file.is_file()]
    return digest({file.relative_to(_PACKAGE).as_posix(): fingerprint(file) for file in files if file.suffix != ".md"})


@cache
def installation_version() -> str:
    """Changes with the package, the parser, or any library that ilpsum depends on."""
    return digest(package_version(), {name: _version_of(name) for name in _libraries()})


def _libraries() -> list[str]:
    try:
        requirements = metadata.requires("ilpsum") or []
    except metadata.PackageNotFoundError:  # run from a checkout that was never installed
        return [distribution.name for distribution in metadata.distributions()]
    needed = [requirement for requirement in requirements if not _FOR_DEVELOPERS.search(requirement)]
    return [*(re.split(r"[^\w.-]", requirement)[0] for requirement in needed), *_INDIRECT]


def _version_of(library: str) -> str | None:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return None
