"""What a file holds, or is called, never acts on the terminal."""

import re

import pytest

from tests.helpers import ROWS, read_rows, write_rows

CODES = "\x1b[2J\x9b31m\x7f"


def has_codes(run):
    return re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", run.out + run.err)


@pytest.fixture
def corpus(tmp_path):
    rows = [
        {"id": f"a{CODES}", "document": f"The wall{CODES} fell on Monday.", "summary": "It fell."},
        {"id": f"b{CODES}", "document": " ", "summary": "Nothing."},
        {f"column{CODES}\x07": "The wall fell."},
    ]
    return write_rows(tmp_path / f"name{CODES}\x07.jsonl", rows)


@pytest.mark.parametrize("format", ["text", "terminal", "jsonl", "html"])
def test_summarize(cli, corpus, format):
    run = cli("summarize", corpus, "--format", format)
    assert "Monday" in run.out and r"name\u001b" in run.err and r"column\u001b" in run.err and not has_codes(run)


def test_json_keeps_the_characters_as_escapes(cli, corpus):
    assert read_rows(cli("summarize", corpus, "--format", "jsonl").out)[0]["id"] == f"a{CODES}"


@pytest.mark.parametrize("format", ["text", "markdown", "latex", "csv", "json"])
def test_compare(cli, tmp_path, format):
    file = write_rows(tmp_path / f"theirs{CODES}.jsonl", ROWS)
    run = cli("compare", file, "--system", file, "--words", 3, "--format", format)
    assert "theirs" in run.out and "theirs" in run.err and not has_codes(run)


@pytest.mark.parametrize(
    "command", ["prepare {}", "evaluate {} --references {}", "train --train {} -o model", "cache {}"]
)
def test_the_other_commands(cli, corpus, monkeypatch, command):
    monkeypatch.chdir(corpus.parent)
    run = cli(*command.replace("{}", corpus.name).split())
    assert r"name\u001b" in run.err and not has_codes(run)
