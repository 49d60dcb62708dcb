"""Summarize files, folders, corpora or standard input."""

from argparse import ArgumentParser, Namespace

from ilpsum.cli import rows
from ilpsum.cli.arguments import add_switches, positive, word_budget


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--mode", choices=["ilp", "cups"], help="default: ilp, or the kind of --model")
    length = parser.add_argument_group("length (default: 50 words; thresholding has no budget)")
    length.add_argument(
        "--words", type=word_budget, metavar="N", help="or 'reference', for each row's reference length"
    )
    length.add_argument("--chars", type=positive, metavar="N")
    length.add_argument("--ratio", type=float, metavar="R", help="a share of the document's words")
    length.add_argument("--tokens", type=positive, metavar="N", help="as counted by --tokenizer")
    length.add_argument("--tokenizer", metavar="NAME", help="a Hugging Face name or folder")
    length.add_argument("--sentences", type=positive, metavar="K", help="at most this many")
    length.add_argument(
        "--fill",
        type=float,
        metavar="SHARE",
        help="the least share of the budget to use (0.7, or 0.5 with a focus); 0 lets a summary stop early",
    )
    steering = parser.add_argument_group("steering")
    steering.add_argument("--focus", metavar="TEXT", help="favour what relates to this question or topic")
    steering.add_argument(
        "--focus-by", choices=["words", "meaning"], help="default: words; meaning is better, and needs the neural extra"
    )
    steering.add_argument("--keep", action="append", metavar="PHRASE", help="force a phrase in; may be repeated")
    steering.add_argument("--drop", action="append", metavar="PHRASE", help="keep a phrase out; may be repeated")
    steering.add_argument("--scorer", metavar="MODULE:FUNCTION", help="use your own scores in place of the model's")
    decoding = parser.add_argument_group("decoding")
    decoding.add_argument(
        "--decode", choices=["threshold", "ilp"], help="for CUPS; default: ilp where there is a budget"
    )
    decoding.add_argument(
        "--block-trigrams", action="store_true", help="thresholding skips a sentence that repeats a trigram"
    )
    decoding.add_argument("--solver", metavar="NAME", help="auto (default), highs, pulp, or pulp:NAME")
    decoding.add_argument("--time-limit", type=float, metavar="SECONDS", help="for each call of a general solver")
    decoding.add_argument(
        "--rewrite-threshold", type=float, metavar="P", help="the confidence that a rewrite needs (0.8)"
    )
    decoding.add_argument(
        "--antecedent-threshold", type=float, metavar="P", help="below it, two antecedents are kept (0.6)"
    )
    add_switches(parser, "compression", "anaphora", "rewrites")
    rows.add_arguments(parser)


def run(arguments: Namespace) -> int:
    return rows.run(arguments, arguments.mode, compress=False)
