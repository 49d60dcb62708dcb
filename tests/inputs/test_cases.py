"""Small files that stand for faults that users met, each through the command."""

import json
import re
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "cases"
CASES = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_the_summary_holds_what_it_must_and_nothing_else(cli, case):
    run = cli("summarize", FOLDER / case["file"], *case["args"])
    assert run.status == case["exit"]
    assert [pattern for pattern in case["must"] if not re.search(pattern, run.out)] == [], case["why"]
    assert [pattern for pattern in case["must_not"] if re.search(pattern, run.out)] == [], case["why"]
