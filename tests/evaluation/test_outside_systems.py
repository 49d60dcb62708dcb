"""Predictions that ilpsum did not write."""

import json
import re

import pytest

from tests.helpers import ROWS, TINY, write_rows

SENTENCES = [re.split(r"(?<=\.)\s+", row["document"])[2::-1] for row in ROWS]


def evaluate(cli, predictions, references=TINY):
    return json.loads(cli("evaluate", predictions, "--references", references, "--format", "json").out)


@pytest.fixture
def long(tmp_path):
    return write_rows(tmp_path / "long.jsonl", [{"id": row["id"], "summary": row["document"]} for row in ROWS])


@pytest.mark.parametrize("separator", [" ", "<q>", " <n> "])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_one_summary_a_line_scores_as_one_sentence_a_line(cli, tmp_path, separator, newline):
    rows = [{"id": row["id"], "summary": "\n".join(lines)} for row, lines in zip(ROWS, SENTENCES, strict=True)]
    plain = tmp_path / "test.hypo"
    plain.write_bytes("".join(separator.join(lines) + newline for lines in SENTENCES).encode())
    assert evaluate(cli, plain) == evaluate(cli, write_rows(tmp_path / "p.jsonl", rows))


def test_a_blank_line_is_an_empty_summary_and_a_lost_line_is_an_error(cli, tmp_path):
    lines = [row["summary"].replace("\n", "<q>") for row in ROWS]
    (plain := tmp_path / "p.txt").write_text("\n".join(["", *lines[1:], "", ""]))
    assert evaluate(cli, plain)["rouge1"]["f1"] == pytest.approx(100 * 11 / 12)
    plain.write_text("\n".join(lines[1:]) + "\n")
    assert "11 lines for 12 documents" in cli("evaluate", plain, "--references", TINY).err


def test_against_one_reference_a_plain_file_is_one_summary(cli, tmp_path):
    for name in ("p.txt", "r.txt"):
        (tmp_path / name).write_text(ROWS[0]["summary"])
    for references in (tmp_path / "r.txt", write_rows(tmp_path / "r.jsonl", ROWS[:1])):
        assert evaluate(cli, tmp_path / "p.txt", references)["rougeLsum"]["f1"] == 100


@pytest.mark.parametrize("words", [20, "reference"])
def test_a_system_over_the_budget_is_marked_or_cut(cli, long, words):
    command = ["compare", TINY, "--words", words, "--system", "first-words", "--system", f"{long}:label=theirs"]
    run = cli(*command)
    assert run.status == 0 and all("theirs is over the budget in 12 of 12" in text for text in (run.out, run.err))
    run = cli(*command, "--truncate", "--format", "json")
    ours, theirs = json.loads(run.out)["results"]
    assert (theirs["words"], theirs["over_budget"], theirs["truncated"], run.err) == (ours["words"], 0, True, "")
    assert theirs["rouge"]["rouge1"]["mean"] == ours["rouge"]["rouge1"]["mean"]


def test_truncate_needs_a_file(cli):
    assert cli("compare", TINY, "--system", "lead", "--truncate").status == 2


def test_latex_marks_the_best_fair_score(cli, long):
    systems = [f"--system={name}" for name in ("lead-1", "lead-2", "oracle-extractive", long)]
    out = cli("compare", TINY, "--rouge", "durrett", "--words", 40, *systems, "--format", "latex").out
    assert {line.split()[0]: line.count(r"\textbf") for line in out.splitlines() if r"\textbf" in line} == {"lead-2": 3}


def test_results_follow_the_file(cli, tmp_path):
    scores = []
    for field in ("summary", "id"):
        file = write_rows(tmp_path / "p.jsonl", [{"id": row["id"], "summary": row[field]} for row in ROWS])
        scores.append(json.loads(cli("compare", TINY, "--system", file, "--format", "json").out)["results"][0]["rouge"])
    assert scores[0]["rouge1"]["mean"] == 100 > scores[1]["rouge1"]["mean"]
