"""The question sets, and what it means for an answer to survive."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from common import records

from ilpsum.analysis.outline import Outline

SETS = ("nq", "squad", "hotpotqa")
_WORD = re.compile(r"\w+")


def questions(corpora: Path, name: str, split: str, most: int | None = None) -> list[dict]:
    """All but the yes-or-no questions, in a fixed random order, since the files are sorted by article."""
    rows = [row for row in records(corpora, f"{name}/{split}") if row["answers"][0].lower() not in ("yes", "no")]
    random.Random(0).shuffle(rows)
    return rows[:most]


def answer_ranges(text: str, answers: list[str]) -> Iterator[tuple[int, int]]:
    """Where an answer's words stand in a row, whatever their case and the marks between them."""
    for answer in answers:
        if words := _WORD.findall(answer):
            pattern = r"(?<!\w)" + r"\W+".join(map(re.escape, words)) + r"(?!\w)"
            yield from (found.span() for found in re.finditer(pattern, text, re.IGNORECASE))


def survives(text: str, answers: list[str]) -> bool:
    return any(answer_ranges(text, answers))


def answer_sentences(outline: Outline, row: dict) -> list[int]:
    """The numbers of the sentences that hold an answer, in the passages that were marked as answering."""
    gold = {number for number, (name, _) in enumerate(outline.source.passages) if name in row["gold"]}
    return [raw.index for raw in outline.sentences if raw.block.passage in gold and survives(raw.text, row["answers"])]


def answer_words(sentence: str, answers: list[str]) -> list[bool]:
    """For each run of text between spaces, whether it is in an answer."""
    ranges = list(answer_ranges(sentence, answers))
    words = re.finditer(r"\S+", sentence)
    return [any(start < word.end() and word.start() < end for start, end in ranges) for word in words]
