"""What the benchmark commands share."""

import argparse
import gzip
import json
from pathlib import Path

from ilpsum.inputs.row import Row


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpora", type=Path, help="the folder described in benchmarks/README.md")
    return parser


def records(corpora: Path, name: str) -> list[dict]:
    with gzip.open(corpora / f"{name}.jsonl.gz") as file:
        return [json.loads(line) for line in file]


def rows(corpora: Path, name: str) -> list[Row]:
    return [
        Row(r["id"], r["document"], tuple(r.get("summaries") or [r["summary"]]))
        for r in records(corpora, name)
    ]
