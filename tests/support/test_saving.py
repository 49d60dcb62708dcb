import shutil

import pytest

from ilpsum.errors import UsageError
from ilpsum.support.folders import SHIPPED, write_metadata
from ilpsum.support.saving import model_files, saving_model
from tests.helpers import ROOT

STORED = ROOT / "tests" / "stored"


@pytest.mark.parametrize(
    "folder", [SHIPPED / "ilp", SHIPPED / "cups", *sorted(STORED.glob("format-*"))], ids=lambda path: path.name
)
def test_every_file_of_a_model_is_known_as_its_own(folder):
    assert set(model_files(folder)) == {file for file in folder.rglob("*") if file.is_file() and file.suffix != ".md"}


@pytest.mark.parametrize("old", ["format-1-adapted", "format-1-cups"])
def test_only_the_old_models_files_go(tmp_path, old):
    folder = shutil.copytree(STORED / old, tmp_path / "model")
    theirs = ["notes.txt", "data/weights.npz", "base/notes.txt", "extractor/encoder/notes.txt", "encoder/config.json"]
    for name in theirs:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    (folder / "empty").mkdir()
    (folder / "link").symlink_to("data")
    with saving_model(folder) as new:
        write_metadata(new, "ilp")
    left = {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}
    assert left - {"link/weights.npz"} == {"model.json", *theirs} and all(
        (folder / name).read_text() == name for name in theirs
    )
    assert (folder / "empty").is_dir() and (folder / "link").is_symlink() and not (folder / "salience").exists()
    assert list(tmp_path.iterdir()) == [folder]


def test_a_file_whose_name_the_new_model_needs_stops_the_saving(tmp_path):
    folder = shutil.copytree(STORED / "format-1", tmp_path / "model")
    write_metadata(folder / "base", "ilp")  # another model, which the user keeps here
    before = (folder / "base" / "model.json").read_text()
    with pytest.raises(UsageError, match="needs its name"), saving_model(folder) as new:
        write_metadata(new / "base", "other")
    assert (folder / "base" / "model.json").read_text() == before and (folder / "weights.npz").exists()
