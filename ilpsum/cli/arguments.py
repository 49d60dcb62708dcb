"""Options that several commands share."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ilpsum.inputs.formats import FORMATS
from ilpsum.support.terminal import escaped, printable

if TYPE_CHECKING:
    from ilpsum.inputs.reading import Reader


def complain(message: str) -> None:
    print(f"ilpsum: {escaped(' '.join(message.splitlines()))}", file=sys.stderr)


def positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text)):
        raise ArgumentTypeError(f"'{text}' is not a whole number of at least 1")
    return int(text)


def natural(text: str) -> int:
    return 0 if text == "0" else positive(text)


def word_budget(text: str) -> int | str:
    return text if text == "reference" else positive(text)


def add_input_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading input")
    group.add_argument(
        "--input-format", choices=FORMATS, metavar="NAME", help=f"instead of going by suffix: {', '.join(FORMATS)}"
    )
    for role in ("document", "summary", "id"):
        group.add_argument(f"--{role}-field", metavar="NAME", help=f"the column that holds the {role}")
    group.add_argument("--nyt50", action="store_true", help="apply Durrett et al.'s filter to New York Times XML")


def reader(arguments: Namespace, needs: str = "document") -> "Reader":
    from ilpsum.inputs.columns import Columns
    from ilpsum.inputs.reading import Reader

    copy = tuple(getattr(arguments, "copy_field", ()))
    columns = Columns(arguments.document_field, arguments.summary_field, arguments.id_field, copy, needs)
    return Reader(columns, arguments.input_format, arguments.nyt50)


def add_work_options(parser: ArgumentParser, *, cluster: bool = True, device: bool = True) -> None:
    group = parser.add_argument_group("running")
    group.add_argument("--parser", choices=["spacy", "stanza"], help="default: the model's own, or else spacy")
    group.add_argument("--jobs", type=positive, metavar="N", help="processes (default: all cores, for a corpus)")
    if device:
        group.add_argument(
            "--device", choices=["auto", "cpu", "cuda", "mps"], default="auto", help="for the CUPS networks"
        )
    if cluster:
        group.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler, such as tcp://host:8786")


def add_switches(parser: ArgumentParser, *names: str) -> None:
    meanings = {
        "compression": "keep sentences whole",
        "anaphora": "no pronoun constraints or rewrites",
        "rewrites": "keep the pronoun constraints but change no word",
        "coherence": "no sentence models, full names or learned cut guard: the highest ROUGE, for research tables",
        "guards": "allow cuts that may break grammar or meaning, as the papers do",
    }
    for name in names:
        parser.add_argument(f"--no-{name}", dest=name, action="store_false", help=meanings[name])


def add_multi_reference(parser: ArgumentParser) -> None:
    parser.add_argument("--multi-reference", choices=["best", "average"], default="best", help="default: best")
    parser.add_argument(
        "--rouge",
        choices=["cups", "durrett"],
        help="cups (default): stemmed, stop words kept, F1; durrett: stop words removed, recall",
    )


def emit(text: str, output: Path | None) -> None:
    from ilpsum.support.writing import write_text

    if output:
        write_text(output, printable(text) + "\n")
    else:
        print(printable(text))
