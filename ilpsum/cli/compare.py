"""Run several systems on one corpus, and write a results table with intervals and tests."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ilpsum.cli.arguments import (
    add_input_options,
    add_multi_reference,
    add_work_options,
    complain,
    emit,
    natural,
    reader,
    word_budget,
)
from ilpsum.errors import UsageError, warn

if TYPE_CHECKING:
    from ilpsum.evaluation.rouge import Rouge
    from ilpsum.evaluation.systems import System
    from ilpsum.inputs.row import Row
    from ilpsum.support.protection import Protection

_SYSTEMS = (
    "first-sentences, first-words, bigram, knapsack, lead, lexrank, oracle-extractive, oracle-compressive, ilp, cups, "
    "cups-large, a model folder, a predictions file or a scorer as MODULE:FUNCTION, "
    "with options as in ilp:compression=false,label=Extracts"
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", nargs="+", metavar="CORPUS")
    parser.add_argument("--system", action="append", default=[], metavar="NAME[:key=value,...]", help=_SYSTEMS)
    parser.add_argument("--preset", choices=["durrett", "cups"], help="that paper's systems, budget, filter and ROUGE")
    parser.add_argument(
        "--words", type=word_budget, metavar="N", help="the shared budget, or 'reference' (default: 50)"
    )
    parser.add_argument("--truncate", action="store_true", help="cut the summaries in predictions files to the budget")
    parser.add_argument("--baseline", metavar="LABEL", help="test the others against this system (default: the first)")
    parser.add_argument("--seed", type=natural, default=0, metavar="N")
    parser.add_argument("--format", choices=["text", "markdown", "latex", "csv", "json"], default="text")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE")
    parser.add_argument(
        "--results", type=Path, metavar="DIR", help="keep outputs and per-document scores here, not in the cache"
    )
    parser.add_argument(
        "--sweep", metavar="KEY=V,V,...", help="run at several values, as in words=25,50,100 or salience=0.3,0.6"
    )
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw ROUGE against the sweep: .png, .svg or .pdf")
    reading = parser.add_argument_group("reading the summaries")
    reading.add_argument(
        "--sheet", type=Path, metavar="FILE.csv", help="write a blind, shuffled sheet to rate, and its key beside it"
    )
    reading.add_argument("--ratings", type=Path, metavar="FILE.csv", help="add a filled sheet's counts to the table")
    add_multi_reference(parser)
    add_input_options(parser)
    add_work_options(parser)


def _check(arguments: Namespace) -> None:
    if not (arguments.system or arguments.preset):
        raise UsageError("there is nothing to compare; add --system NAME, or a --preset")
    if arguments.plot and not (arguments.sweep and arguments.plot.suffix.lower() in (".png", ".svg", ".pdf")):
        raise UsageError("--plot needs a .png, .svg or .pdf file and a --sweep, such as --sweep words=25,50,100")
    if arguments.sheet and arguments.sheet.suffix.lower() != ".csv":
        raise UsageError("--sheet writes CSV; give a name that ends in .csv")


def _check_paths(arguments: Namespace, systems: Sequence["System"]) -> "Protection":
    from ilpsum.cli.paths import protect
    from ilpsum.evaluation.sheet import check_unrated
    from ilpsum.evaluation.sheet_key import key_path

    protection = protect(
        [*arguments.corpus, *(system.name for system in systems if system.is_file)],
        models=[system.name for system in systems if system.model],
        scorers=[system.settings.get("scorer") for system in systems],
    )
    if arguments.ratings:
        protection.reads([arguments.ratings, key_path(arguments.ratings)])
    outputs = {"-o": arguments.output, "--plot": arguments.plot, "--sheet": arguments.sheet}
    if arguments.sheet:
        outputs["the key of --sheet"] = key_path(arguments.sheet)
        protection.check_outside_inputs(arguments.sheet, "--sheet")
    for role, path in outputs.items():
        if path:
            protection.check_file(path, role)
            check_unrated(path)
    if arguments.results:
        protection.check_outside_inputs(arguments.results, "--results")
        if arguments.results.exists() and not arguments.results.is_dir():
            raise UsageError(f"{arguments.results} (--results) is a file; name a folder")
    return protection


def _rouge(arguments: Namespace, systems: Sequence["System"], rows: Sequence["Row"]) -> "Rouge | None":
    """None for a reading of a corpus without references."""
    from ilpsum.evaluation.rouge import Rouge, check_references

    for_readers = (arguments.sheet or arguments.ratings) and not (arguments.plot or arguments.words == "reference")
    if for_readers and not any(row.references for row in rows) and not any(system.is_oracle for system in systems):
        return None
    check_references(rows)
    return Rouge(arguments.rouge, arguments.multi_reference)


def run(arguments: Namespace) -> int:
    _check(arguments)

    from ilpsum.evaluation import comparison, grids, plan, plots, results, sheet, tables
    from ilpsum.evaluation.ratings import read_ratings
    from ilpsum.neural.settings import NEURAL_WORKERS
    from ilpsum.runs.pool import Pool

    preset = plan.PRESETS[arguments.preset]
    arguments.nyt50 |= preset.nyt50
    arguments.words, arguments.rouge = arguments.words or preset.words, arguments.rouge or preset.rouge
    shared = plan.Shared(arguments.words, arguments.parser, arguments.device, arguments.truncate)
    systems = plan.plan([*preset.systems, *arguments.system], shared, arguments.sweep)
    labels, baseline = [system.label for system in systems], plan.find_baseline(systems, arguments.baseline)
    if (arguments.sheet or arguments.ratings) and len(set(labels)) < len(labels):
        raise UsageError("a sheet's key tells systems apart by their labels; give each its own with label=NAME")
    if arguments.plot:
        plots.check()
    protection = _check_paths(arguments, systems)

    rows = reader(arguments).all_rows(arguments.corpus)
    rouge = _rouge(arguments, systems, rows)
    ratings = read_ratings(arguments.ratings) if arguments.ratings else None
    if ratings:
        ratings.check_run(labels, rows)

    is_neural = any(system.model and system.model.load().mode == "cups" for system in systems)
    pool = Pool(arguments.jobs, arguments.cluster, NEURAL_WORKERS if is_neural else None)
    records = comparison.run_systems(systems, rows, rouge, pool, protection, arguments.results)
    table = results.tabulate_results(systems, rows, records, rouge, baseline, arguments.seed, shared.words)
    if ratings:
        table = results.with_ratings(table, ratings, records)

    if arguments.sheet:
        sheet.write_sheet(arguments.sheet, labels, rows, records, arguments.seed)
    emit(tables.FORMATS[arguments.format](table), arguments.output)
    if arguments.plot:
        plots.draw(systems, table, arguments.plot)
    for caution in grids.cautions(table):
        warn(caution)
    for label, own in zip(labels, records, strict=True):
        if failed := [record for record in own if "error" in record]:
            first = f"the first is '{failed[0]['id']}': {failed[0]['error']}"
            complain(f"{label} wrote no summary for {len(failed)} documents, which score 0; {first}")
    return int(any(result.failed for result in table.results))
