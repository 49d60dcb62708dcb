"""Everything that a command reads, gathered so that none of it is written."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from ilpsum.errors import InputError
from ilpsum.inputs.reading import files_in
from ilpsum.learn.workspace import workspace_files
from ilpsum.options import ScoreFunction
from ilpsum.scoring.user import function_files
from ilpsum.support.folders import model_folder
from ilpsum.support.protection import Protection
from ilpsum.support.saving import check_replaceable, model_files


def protect(
    inputs: Sequence[str],
    *,
    models: Iterable[str | Path | None] = (),
    scorers: Iterable[ScoreFunction | str | None] = (),
    pretrained: str | None = None,
) -> Protection:
    """`inputs` are files, folders or "-". `pretrained` is an encoder or a tokenizer, which may be a folder."""
    protection = Protection()
    for name in inputs:
        if name == "-":
            protection.reads_stream(sys.stdin, "standard input")
        elif Path(name).is_dir():
            protection.searches(Path(name))
            protection.reads(files_in(Path(name)))
        else:
            protection.reads([Path(name)])
    for model in filter(None, models):
        protection.reads(model_files(model_folder(model)))
    for scorer in filter(None, scorers):
        protection.reads(function_files(scorer))
    if pretrained:
        protection.reads(Path(pretrained).glob("*"))
    protection.check_stream(sys.stdout, "standard output")
    return protection


def check_readable(inputs: Sequence[str]) -> None:
    """So that a slip in a name does not cost what an earlier run wrote."""
    for path in (Path(name) for name in inputs if name != "-"):
        if not path.exists():
            raise InputError(f"{path}: there is no such file; check the path")
        if not os.access(path, os.R_OK):
            raise InputError(f"{path}: it cannot be read; check its permissions")
        if path.is_dir() and not files_in(path):
            raise InputError(f"{path}: the folder holds no file of a known format; name the files")


def check_training(arguments: Namespace) -> None:
    """A model that `--init` continues in its own folder is the one input that may be replaced."""
    inputs, output = [*arguments.train, *(arguments.validation or [])], arguments.output
    check_readable(inputs)
    check_replaceable(output)
    models = [model_folder(name) for name in (arguments.init, arguments.trees) if name]
    if arguments.init and models[0].resolve() == output.resolve():
        models = [model for model in models if not model.resolve().is_relative_to(output.resolve())]
    protection = protect(inputs, models=models, pretrained=arguments.encoder)
    protection.check_removal([*model_files(output), *workspace_files(output)], "-o")
