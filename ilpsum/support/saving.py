"""Put a new model in a folder's place. Only the old model's own files go; whatever else is there stays."""

import filecmp
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ilpsum.errors import UsageError
from ilpsum.support.folders import METADATA
from ilpsum.support.writing import replacing

_PARTS = {"cups": ("extractor", "plausibility", "salience", "combiner", "thresholds")}  # folders that are models too
_MODEL_FILE = re.compile(
    r"model\.json|weights\.(?:npz|safetensors)|(?:vocabulary|cues|weights|plain-weights)\.json\.gz|\w+\.lightgbm\.gz"
)
_ENCODER_FILE = re.compile(  # as transformers saves them
    r"(?:config|tokenizer|tokenizer_config|special_tokens_map|added_tokens|vocab)\.json|(?:vocab|merges)\.txt"
    r"|model(?:-\d+-of-\d+)?\.safetensors(?:\.index\.json)?|(?:spiece|spm|tokenizer|sentencepiece\.bpe)\.model"
)


def _kind(folder: Path) -> str | None:
    """None unless ilpsum wrote this folder's metadata. Other tools use the same file name."""
    try:
        metadata = json.loads((folder / METADATA).read_bytes())
    except (OSError, ValueError):
        return None
    ours = isinstance(metadata, dict) and {"format", "kind", "ilpsum"} <= metadata.keys()
    return str(metadata["kind"]) if ours else None


def _named(folder: Path, names: re.Pattern[str]) -> list[Path]:
    return [file for file in sorted(folder.glob("*")) if names.fullmatch(file.name) and file.is_file()]


def model_files(folder: Path) -> list[Path]:
    """The files that make up the model in a folder, without what a user has added."""
    kind = _kind(folder)
    if kind is None:
        return []
    if kind in _PARTS:
        return [folder / METADATA, *(file for part in _PARTS[kind] for file in model_files(folder / part))]
    files = _named(folder, _MODEL_FILE)
    if kind != "ilp":
        return files + _named(folder / "encoder", _ENCODER_FILE)
    base = folder / "base"  # the word trees that an adapted model started from
    while base.is_dir() and not (base / METADATA).exists():
        files += _named(base, _MODEL_FILE)
        base /= "base"
    return files


def check_replaceable(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or (any(folder.iterdir()) and _kind(folder) is None)):
        raise UsageError(f"{folder} exists and is not an ilpsum model's folder; name a new or empty folder")


@contextmanager
def saving_model(folder: Path) -> Iterator[Path]:
    """Yield a path to save a model to. It takes the place of `folder` whole, or not at all."""
    with replacing(folder) as new:
        yield new
        check_replaceable(folder)
        if folder.is_dir():
            own = set(model_files(folder))
            _carry_over(folder, new, own | {parent for file in own for parent in file.parents})


def _carry_over(old: Path, new: Path, own: set[Path]) -> None:
    """Link what is not the model's into the new folder. The old one stays whole until it is replaced."""
    for entry in old.iterdir():
        target = new / entry.name
        if entry.is_dir() and not entry.is_symlink():
            if entry not in own:
                target.mkdir(parents=True, exist_ok=True)
            _carry_over(entry, target, own)
        elif entry not in own:
            _keep(entry, target)


def _keep(file: Path, target: Path) -> None:
    if target.exists():
        if filecmp.cmp(file, target, shallow=False):
            return  # it came along with a copied part
        raise UsageError(f"{file} is not the old model's, but the new one needs its name; move it, and run again")
    target.parent.mkdir(parents=True, exist_ok=True)
    if file.is_symlink():
        target.symlink_to(file.readlink())
        return
    try:
        os.link(file, target)  # so that a log that is still being written goes on
    except OSError:
        shutil.copy2(file, target)
