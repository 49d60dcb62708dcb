"""Show the cache's place and size, or clear it."""

from argparse import ArgumentParser, Namespace

_AREAS = ["parses", "scores", "results", "downloads"]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--clear",
        nargs="*",
        choices=_AREAS,
        metavar="AREA",
        help=f"any of {', '.join(_AREAS)}; default: all but downloads",
    )


def run(arguments: Namespace) -> int:
    from ilpsum.support import cache

    for area in _AREAS[:-1] if arguments.clear == [] else arguments.clear or []:
        cache.clear(area)
    print(cache.directory())
    for area in _AREAS:
        count, size = cache.usage(area)
        print(f"{area:<10}{count:>9,} files{size / 1e6:>10,.1f} MB")
    return 0
