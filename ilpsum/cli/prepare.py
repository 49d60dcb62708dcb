"""Parse corpora once, into the cache."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from functools import partial

from ilpsum.cli.arguments import add_input_options, add_work_options, complain, reader
from ilpsum.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="CORPUS")
    add_input_options(parser)
    add_work_options(parser, device=False)


def run(arguments: Namespace) -> int:
    from ilpsum.analysis.pipeline import parse_key
    from ilpsum.inputs.source import Source, read_source
    from ilpsum.runs.pool import Pool
    from ilpsum.runs.tasks import parse_for_cache
    from ilpsum.support import cache
    from ilpsum.support.progress import progress

    counts: Counter[str] = Counter()

    def unparsed() -> Iterator[Source]:
        for row in progress(
            reader(arguments).rows(arguments.inputs), "parsing", reader(arguments).count(arguments.inputs)
        ):
            try:
                source = read_source(row.checked_content())
            except InputError as error:
                complain(f"{row.where}: {error}")
                counts["failed"] += 1
                continue
            if source.annotated or cache.get("parses", parse_key(source, arguments.parser)) is not None:
                counts["known"] += 1
            else:
                yield source

    for key, parses in Pool(arguments.jobs, arguments.cluster).map(
        partial(parse_for_cache, arguments.parser), unparsed()
    ):
        cache.put("parses", key, parses)
        counts["parsed"] += 1
    complain(f"{counts['parsed']} parsed, {counts['known']} already in the cache, {counts['failed']} failed")
    return int(counts["failed"] > 0)
