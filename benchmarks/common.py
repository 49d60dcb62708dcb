"""What the benchmark commands share."""

import argparse
import gzip
import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

from ilpsum.inputs.row import Row

GENRES = {"scisummnet": 100, "specs": 80, "wikipedia": 250, "inabs": 400, "ectsum": 50, "qmsum": 100, "multinews": 220}
"""Each set that is not CNN, with the budget at which it is measured."""


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpora", type=Path, help="the folder described in benchmarks/README.md")
    return parser


def records(corpora: Path, name: str) -> list[dict]:
    with gzip.open(corpora / f"{name}.jsonl.gz") as file:
        return [json.loads(line) for line in file]


@cache
def documents_by_id(corpora: Path, name: str) -> dict[str, str]:
    return {record["id"]: record["document"] for record in records(corpora, name)}


def rows(corpora: Path, name: str) -> list[Row]:
    return [Row(r["id"], r["document"], tuple(r.get("summaries") or [r["summary"]])) for r in records(corpora, name)]


def write_jsonl(path: Path, rows) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def _memory(process: psutil.Process) -> int:
    """Where the system tells, a library that several processes share is counted once."""
    memory = process.memory_full_info()
    return getattr(memory, "pss", memory.rss)


def measure(*command, **environment) -> tuple[float, float]:
    """Run a command. Return its seconds, and the peak megabytes of it and its children together."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, env=os.environ | environment)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(map(_memory, [process, *process.children(recursive=True)])))
        with suppress(psutil.TimeoutExpired):
            process.wait(1)
    if process.wait():
        raise subprocess.CalledProcessError(process.wait(), command)
    return time.perf_counter() - started, peak / 1e6


def ilpsum(*arguments) -> list[str]:
    return [sys.executable, "-m", "ilpsum", *map(str, arguments)]
