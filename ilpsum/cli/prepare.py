"""Parse corpora once, into the cache."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from functools import partial

from ilpsum.cli.arguments import add_input_options, add_work_options, complain, reader
from ilpsum.errors import InputError
from ilpsum.options import DEFAULT_PARSER


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="CORPUS")
    add_input_options(parser)
    add_work_options(parser, device=False)
    parser.set_defaults(parser=DEFAULT_PARSER)


def run(arguments: Namespace) -> int:
    from ilpsum.analysis.parsers.store import Parses
    from ilpsum.analysis.pipeline import outline_of
    from ilpsum.runs.pool import Pool
    from ilpsum.runs.tasks import parse_for_cache
    from ilpsum.support.progress import progress

    counts: Counter[str] = Counter()
    source = reader(arguments)

    def unparsed() -> Iterator[tuple[str, list[str]]]:
        for row in progress(source.rows(arguments.inputs), "parsing", source.count(arguments.inputs)):
            try:
                outline = outline_of(row.checked_content(), arguments.parser)
            except InputError as error:
                complain(f"{row.where}: {error}")
                counts["failed"] += 1
                continue
            missing = [] if outline.annotated else outline.parses.missing([raw.text for raw in outline.sentences])
            if missing:
                yield outline.source.text, missing
            else:
                counts["known"] += 1

    pool = Pool(arguments.jobs, arguments.cluster)
    for text, sentences, parses in pool.map(partial(parse_for_cache, arguments.parser), unparsed()):
        Parses(text, arguments.parser, store=True).add(sentences, parses)
        counts["parsed"] += 1
    complain(f"{counts['parsed']} parsed, {counts['known']} already in the cache, {counts['failed']} failed")
    return int(counts["failed"] > 0)
