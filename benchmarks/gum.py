"""GUM's gold annotations, placed on our own analysis of its text."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from common import records

from ilpsum.analysis.document import Document, Token


def load(corpora: Path, split: str) -> list[dict]:
    """Shipped models must not learn from texts under a non-commercial licence, so only the test split has them."""
    return [r for r in records(corpora, f"gum/{split}") if split == "test" or "NC" not in r["text_licence"]]


def gold_sentences(record: dict) -> list[list[list[str]]]:
    blocks = [[line.split("\t") for line in block.splitlines()] for block in record["conllu"].split("\n\n")]
    return [rows for block in blocks if (rows := [row for row in block if row[0].isdigit()])]


def sentence_texts(record: dict) -> list[str]:
    return re.findall(r"^# text = (.*)$", record["conllu"], re.MULTILINE)


def ink(text: str) -> int:
    return len("".join(text.split()))


def tokens_by_ink(document: Document) -> dict[int, Token]:
    """Our tokens, by how many characters other than whitespace come before them."""
    before = [0, *accumulate(not character.isspace() for character in document.text)]
    return {before[token.start]: token for token in document.tokens}


def gold_entities(record: dict, document: Document) -> dict[int, str]:
    """The gold entity of each of our tokens: that of the mention it heads, or else of the smallest around it."""
    ours, opened, mentions, at = tokens_by_ink(document), defaultdict(list), [], 0
    for row in (row for sentence in gold_sentences(record) for row in sentence):
        marks = re.search(r"Entity=([^|]*)", row[9])
        for opening, single, closing in re.findall(r"\((\d+)[^()]*(\))?|(\d+)\)", marks[1] if marks else ""):
            if opening:
                opened[opening].append(at)
            if (single or closing) and opened[opening or closing]:
                mentions.append((opened[opening or closing].pop(), at + ink(row[1]), opening or closing))
        at += ink(row[1])
    around, headed = {}, {}
    for start, end, entity in sorted(mentions, key=lambda mention: mention[0] - mention[1]):
        if inside := [ours[i] for i in range(start, end) if i in ours]:
            around.update(dict.fromkeys((token.index for token in inside), entity))
            headed[min(inside, key=lambda token: (not token.is_word, token.depth)).index] = entity
    return around | headed


@dataclass
class GoldUnit:
    ink: int
    parent: int
    relation: str


def gold_units(record: dict) -> list[GoldUnit]:
    rows = [line.split("\t") for line in record["rsd"].splitlines() if line.strip()]
    starts = accumulate((ink(row[1]) for row in rows), initial=0)
    return [GoldUnit(start, int(row[6]) - 1, row[7]) for start, row in zip(starts, rows, strict=False)]
