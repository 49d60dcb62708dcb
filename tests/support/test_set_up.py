"""What a machine lacks is named in one line, with its fix."""

import asyncio
import subprocess
import sys

import pytest

from ilpsum.analysis.parsers import spacy_parser
from ilpsum.errors import ModelError
from tests.helpers import DATA, ROOT


def test_a_download_that_stalls_is_given_up(tmp_path, monkeypatch):
    async def stall(folder):
        folder.mkdir()
        await asyncio.sleep(60)

    monkeypatch.setenv("ILPSUM_CACHE", str(tmp_path))
    monkeypatch.setattr(spacy_parser, "find_spec", lambda name: None)
    monkeypatch.setattr(spacy_parser, "_fetch", stall)
    monkeypatch.setattr(spacy_parser, "_DOWNLOAD_SECONDS", 0.05)
    with pytest.raises(ModelError, match="Timeout.*ilpsum download"):
        spacy_parser.download()
    assert not any(path.is_dir() for path in (tmp_path / "downloads").iterdir())


def test_missing_openmp_is_named(tmp_path):
    (tmp_path / "lightgbm.py").write_text("raise OSError('libgomp.so.1: cannot open shared object file')")
    script = "import sys; sys.path.insert(0, sys.argv.pop(1)); from ilpsum.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", script, tmp_path, "summarize", DATA / "harbor.txt"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (run.returncode, run.stderr.count("\n")) == (1, 1) and "install libgomp1" in run.stderr
