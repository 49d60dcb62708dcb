"""Run several systems on one corpus, and write a results table with intervals and tests."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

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
from ilpsum.errors import UsageError

_SYSTEMS = (
    "first-sentences, first-words, bigram, knapsack, lead, lexrank, oracle-extractive, oracle-compressive, ilp, cups, "
    "a model folder or a predictions file, with options as in ilp:compression=false,label=Extracts"
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", nargs="+", metavar="CORPUS")
    parser.add_argument("--system", action="append", default=[], metavar="NAME[:key=value,...]", help=_SYSTEMS)
    parser.add_argument("--preset", choices=["durrett", "cups"], help="that paper's systems, budget, filter and ROUGE")
    parser.add_argument(
        "--words", type=word_budget, metavar="N", help="the shared budget, or 'reference' (default: 50)"
    )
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
    add_multi_reference(parser)
    add_input_options(parser)
    add_work_options(parser)


def run(arguments: Namespace) -> int:
    if not (arguments.system or arguments.preset):
        raise UsageError("there is nothing to compare; add --system NAME, or a --preset")
    if arguments.plot and not (arguments.sweep and arguments.plot.suffix.lower() in (".png", ".svg", ".pdf")):
        raise UsageError("--plot needs a .png, .svg or .pdf file and a --sweep, such as --sweep words=25,50,100")

    from ilpsum.evaluation import comparison, plots, systems, tables
    from ilpsum.evaluation.rouge import Rouge
    from ilpsum.runs.pool import Pool

    preset = systems.PRESETS[arguments.preset]
    arguments.nyt50 |= preset.nyt50
    shared = systems.Shared(arguments.words or preset.words, arguments.parser, arguments.device)
    entries = systems.plan([*preset.systems, *arguments.system], shared, arguments.sweep)
    baseline = comparison.find_baseline(entries, arguments.baseline)
    if arguments.plot:
        plots.check()
    rouge = Rouge(arguments.rouge or preset.rouge, arguments.multi_reference)
    rows = reader(arguments).all_rows(arguments.corpus)
    records = comparison.run_systems(entries, rows, rouge, Pool(arguments.jobs, arguments.cluster), arguments.results)
    table = comparison.tabulate_results(entries, records, rouge, baseline, arguments.seed, shared.words)
    emit(tables.FORMATS[arguments.format](table), arguments.output)
    if arguments.plot:
        plots.draw(entries, table, arguments.plot)
    for result in table.results:
        if result.failed:
            complain(f"{result.system} wrote no summary for {result.failed} documents, which score 0; raise --words")
    return int(any(result.failed for result in table.results))
