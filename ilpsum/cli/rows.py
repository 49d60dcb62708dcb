"""What `summarize` and `compress` share: rows in, one result a row out."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from dataclasses import asdict, fields
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from ilpsum.cli.arguments import add_input_options, add_switches, add_work_options, complain, reader
from ilpsum.errors import InputError, UsageError
from ilpsum.neural.settings import NEURAL_WORKERS
from ilpsum.options import Options
from ilpsum.support.startup import collect_garbage_rarely, skip_optional_imports

if TYPE_CHECKING:
    from ilpsum.inputs.reading import Reader
    from ilpsum.inputs.row import Row
    from ilpsum.runs.journal import Journal
    from ilpsum.runs.tasks import Outcome, SummarizeRow


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help="files or folders; none, or -, is standard input")
    parser.add_argument("--model", metavar="DIR", help="a folder made by ilpsum train, or cups-large")
    parser.add_argument(
        "--plausibility", type=float, metavar="P", help="CUPS deletes a span only above this plausibility"
    )
    parser.add_argument(
        "--salience", type=float, metavar="P", help="and only if it is unneeded with more than this probability"
    )
    parser.add_argument(
        "--protect", action="append", metavar="REGEX", help="never cut what matches from a sentence; may be repeated"
    )
    add_switches(parser, "guards", "coherence")
    output = parser.add_argument_group("output")
    output.add_argument(
        "--format", choices=["text", "jsonl", "html", "terminal"], help="default: text, or by the suffix of -o"
    )
    output.add_argument("-o", "--output", type=Path, metavar="FILE", help="appears only once it is whole")
    output.add_argument("--resume", action="store_true", help="finish an interrupted run with -o")
    output.add_argument(
        "--copy-field", action="append", default=[], metavar="NAME", help="copy a column into the JSON output"
    )
    output.add_argument("--cite", action="store_true", help="begin each line of text with its passage's id")
    output.add_argument("--explain", action="store_true", help="give reasons for unchosen sentences too")
    add_input_options(parser)
    add_work_options(parser)


def _is_lean(arguments: Namespace) -> bool:
    """A user's scorer may need the libraries in full."""
    return not getattr(arguments, "scorer", None)


def _task(arguments: Namespace, mode: str | None, compress: bool) -> "SummarizeRow":
    suffix = arguments.output.suffix.lower() if arguments.output else ""
    format = arguments.format or {".jsonl": "jsonl", ".html": "html"}.get(suffix, "text")
    if arguments.copy_field and format != "jsonl":
        raise UsageError("--copy-field writes into JSON; add --format jsonl")
    if arguments.explain and format == "text":
        raise UsageError("--explain has nowhere to write in plain text; add --format jsonl, terminal or html")
    if arguments.cite and format != "text":
        raise UsageError("--cite marks lines of text; leave out --format, or read 'by_passage' in the JSON")
    if arguments.resume and not arguments.output:
        raise UsageError("--resume finishes an output file; add -o FILE")
    given = {f.name: value for f in fields(Options) if (value := getattr(arguments, f.name, None)) is not None}
    by_reference = given.get("words") == "reference"
    given |= {"explain": arguments.explain or format == "html"} | ({"words": 1} if by_reference else {})
    if mode or not arguments.model:  # wrong usage is refused before anything heavy is imported
        Options.of(given).check_for(mode or "ilp")
    if _is_lean(arguments):
        skip_optional_imports()

    from ilpsum.runs.models import ModelRef
    from ilpsum.runs.tasks import SummarizeRow

    model = ModelRef.of(arguments.model or mode or "ilp", arguments.device)
    if mode and model.load().mode != mode:
        raise UsageError(f"{arguments.model} is not a model for mode {mode}; give one trained with --mode {mode}")
    colour = sys.stdout.isatty() and not arguments.output and not os.environ.get("NO_COLOR")
    options = model.load().check_options(given, compressing=compress)
    return SummarizeRow(model, options, format, compress, by_reference, colour, arguments.cite)


def _check_paths(arguments: Namespace, task: "SummarizeRow") -> None:
    from ilpsum.cli.paths import check_readable, protect
    from ilpsum.runs.journal import journal_files
    from ilpsum.support.protection import is_stream

    inputs, options = arguments.inputs or ["-"], task.options
    tokenizer = getattr(arguments, "tokenizer", None)
    protection = protect(inputs, models=[task.model.name], scorers=[options.scorer], pretrained=tokenizer)
    if not arguments.output or is_stream(arguments.output):
        return
    protection.check_file(arguments.output, "-o")
    journal, lock = journal_files(arguments.output)
    protection.check_file(journal, "the journal of -o")
    protection.check_file(lock, "the lock of -o")
    if arguments.output.exists() or journal.exists():  # otherwise nothing is at stake, and the other inputs go on
        check_readable(inputs)


def _journal(arguments: Namespace, task: "SummarizeRow", source: "Reader") -> "Journal":
    from ilpsum.runs.journal import Journal
    from ilpsum.scoring.user import function_version
    from ilpsum.support.hashing import digest
    from ilpsum.support.installation import installation_version

    scorer = task.options.scorer and function_version(task.options.scorer)
    code = installation_version(), task.model.version, scorer
    shape = task.format, task.cite, task.compress, task.by_reference
    settings = digest(code, asdict(task.options), shape, asdict(source))
    inputs = digest([Path(name).absolute() for name in arguments.inputs])
    return Journal(arguments.output, settings, inputs, arguments.resume)


def run(arguments: Namespace, mode: str | None, compress: bool) -> int:
    collect_garbage_rarely()
    task = _task(arguments, mode, compress)
    _check_paths(arguments, task)

    from ilpsum.runs.output import write_outcomes
    from ilpsum.runs.pool import Pool
    from ilpsum.support.progress import progress
    from ilpsum.support.protection import is_stream
    from ilpsum.support.workers import WorkersLost, in_batches

    most = NEURAL_WORKERS if task.model.load().mode == "cups" else None
    pool, source = Pool(arguments.jobs, arguments.cluster, most, _is_lean(arguments)), reader(arguments)

    def outcomes(rows: Iterable["Row"], done: int = 0) -> Iterator["Outcome"]:
        total = source.count(arguments.inputs)
        batches = pool.map(task, in_batches(rows, task.model.load().batch_size), [task.model])
        for outcome in progress(chain.from_iterable(batches), "summarizing", total, done):
            for message in outcome.messages:
                complain(message)
            yield outcome

    if not arguments.output:
        rows, failed = write_outcomes(outcomes(source.rows(arguments.inputs)), sys.stdout, task.format)
    elif is_stream(arguments.output):
        with arguments.output.open("w", encoding="utf-8") as stream:
            rows, failed = write_outcomes(outcomes(source.rows(arguments.inputs)), stream, task.format)
    else:
        with _journal(arguments, task, source) as journal:
            remaining = journal.remaining(source.rows(arguments.inputs))
            try:
                rows, failed = journal.finish(outcomes(remaining, journal.done), task.format)
            except (KeyboardInterrupt, OSError, WorkersLost) as error:
                error.add_note("the same command with --resume finishes the run")
                raise
    if not rows:
        raise InputError("no row was left to summarize; check the files and any filter")
    if failed and rows > 1:
        complain(f"{failed} of {rows} rows failed")
    return int(failed > 0)
