"""Score predictions against references with ROUGE."""

import json
from argparse import ArgumentParser, Namespace

from ilpsum.cli.arguments import add_input_options, add_multi_reference, reader


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "predictions",
        metavar="PREDICTIONS",
        help="rows with id and summary, or one summary a line; - is standard input",
    )
    parser.add_argument(
        "--references", nargs="+", required=True, metavar="FILE", help="the input options describe these"
    )
    parser.add_argument("--format", choices=["text", "json"], default="text")
    add_multi_reference(parser)
    add_input_options(parser)


def run(arguments: Namespace) -> int:
    import numpy as np

    from ilpsum.evaluation.matching import read_predictions
    from ilpsum.evaluation.rouge import MEASURES, Rouge, check_references, named

    references = reader(arguments, needs="summary").all_rows(arguments.references)
    predictions = read_predictions(arguments.predictions, references)
    rouge = Rouge(arguments.rouge or "cups", arguments.multi_reference)
    check_references(references)
    scores = [rouge.score(text, row.references) for text, row in zip(predictions, references, strict=True)]
    table = named(np.mean(scores, axis=0))
    if arguments.format == "json":
        print(json.dumps({**table, "documents": len(references), "signature": rouge.signature}, indent=2))
        return 0
    print(f"{'':<10}" + "".join(f"{measure:>10}" for measure in MEASURES))
    for metric, values in table.items():
        print(f"{metric:<10}" + "".join(f"{value:>10.2f}" for value in values.values()))
    print(f"{len(references)} documents; {rouge.signature}")
    return 0
