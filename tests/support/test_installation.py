import shutil
from importlib import metadata

import pytest

from ilpsum.support import installation
from tests.helpers import ROOT, TINY


def forget():
    installation.package_version.cache_clear()
    installation.installation_version.cache_clear()


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A copy of the package, to change while the real one runs."""
    copy = shutil.copytree(ROOT / "ilpsum", tmp_path / "ilpsum", ignore=shutil.ignore_patterns("cups", "__pycache__"))
    monkeypatch.setattr(installation, "_PACKAGE", copy)
    forget()
    yield copy
    forget()


@pytest.mark.parametrize("changed", ["units/rules.py", "models/antecedents/model.json", "spacy"])
def test_compare_runs_again_after_any_change(cli, tmp_path, monkeypatch, package, changed):
    command = ["compare", TINY, "--system", "lead-1", "--results", tmp_path / "results"]
    cli(*command)
    if changed == "spacy":
        real = metadata.version
        monkeypatch.setattr(metadata, "version", lambda name: "0.1" if name == "spacy" else real(name))
    else:
        (package / changed).write_text("changed")
    forget()
    cli(*command)
    assert len(list((tmp_path / "results").iterdir())) == 2


def test_compiled_files_and_model_cards_change_nothing(package):
    before = installation.installation_version()
    (package / "__pycache__").mkdir()
    (package / "__pycache__" / "options.pyc").write_text("compiled")
    (package / "models" / "ilp" / "README.md").write_text("reworded")
    forget()
    assert installation.installation_version() == before
