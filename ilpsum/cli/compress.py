"""Shorten sentences that were already chosen, with the CUPS span models."""

from argparse import ArgumentParser, Namespace

from ilpsum.cli import rows


def add_arguments(parser: ArgumentParser) -> None:
    rows.add_arguments(parser)


def run(arguments: Namespace) -> int:
    return rows.run(arguments, "cups", compress=True)
