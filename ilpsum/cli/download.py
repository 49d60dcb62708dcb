"""Fetch models now, to work offline later."""

from argparse import ArgumentParser, Namespace

from ilpsum.cli.arguments import complain


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--mode", choices=["ilp", "cups"], default="ilp", help="cups also fetches its encoder")
    parser.add_argument("--model", metavar="DIR", help="fetch the encoder of this model, such as cups-large (1.6 GB)")
    parser.add_argument("--parser", choices=["spacy", "stanza"], default="spacy", help="stanza also fetches its models")
    parser.add_argument("--focus-by", choices=["words", "meaning"], default="words", help="meaning fetches its encoder")


def run(arguments: Namespace) -> int:
    from ilpsum.analysis.parsers import stanza_parser
    from ilpsum.summarizer import load

    if arguments.parser == "stanza":
        stanza_parser.download()
    # One real summary fetches whatever is missing, and compiles the solver.
    text = "The river rose on Monday, and the bridge was closed. Engineers will inspect it, the council said."
    summarizer = load(arguments.model or arguments.mode)
    summarizer.summarize(text, words=12, parser=arguments.parser, focus="bridge", focus_by=arguments.focus_by)
    chosen = f"--model {arguments.model}" if arguments.model else f"--mode {arguments.mode}"
    complain(f"{chosen} is ready to work offline")
    return 0
