import os
from dataclasses import dataclass

import pytest

from ilpsum.analysis.parsers import spacy_parser
from ilpsum.cli import main
from ilpsum.support import cache


def pytest_configure():
    """The processes that run the tests inherit this, so their threads do not fight over the cores."""
    os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests write to a cache of their own, which shares only the user's downloaded parser."""
    spacy_parser.download()
    downloads, private = cache.directory() / "downloads", tmp_path_factory.mktemp("cache")
    if downloads.exists():
        (private / "downloads").symlink_to(downloads)
    os.environ["ILPSUM_CACHE"] = str(private)


@dataclass
class Run:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        capsys.readouterr()
        status = main(list(map(str, arguments)))
        return Run(status, *capsys.readouterr())

    return run
