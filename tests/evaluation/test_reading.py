"""Blind reading sheets, and counting them."""

import csv
import json
from collections import Counter

import pytest

from ilpsum.evaluation.tally import Share
from tests.helpers import ROWS, TINY, write_rows

SYSTEMS = ["--system", "lead-1:label=one", "--system", "lead-2:label=two", "--system", "first-words:label=cut"]
COMPARE = ["compare", TINY, "--words", 10, *SYSTEMS]


def read(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(sheet, rows, encoding="utf-8", delimiter=","):
    with sheet.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)


def key(sheet):
    return {entry["item"]: entry for entry in json.loads(sheet.with_suffix(".key.json").read_text())["summaries"]}


def filled(sheet):
    """'two' is fit and first; 'one' ties with it on the first three documents; 'cut' is broken and last."""
    rows, entries, tied = read(sheet), key(sheet), [row["id"] for row in ROWS[:3]]
    for row in rows:
        if entry := entries.get(row["item"]):
            one = ("fit", 1) if entry["id"] in tied else ("Misses", 2)
            row["faults"], row["rank"] = {"one": one, "two": ("fit", 1), "cut": ("broken, false", 3)}[entry["system"]]
    return rows


def readings(run):
    return {result["system"]: result["reading"] for result in json.loads(run.out)["results"]}


def counts(shares):
    return {name: (share["count"], share["total"]) for name, share in shares.items() if share and "count" in share}


@pytest.fixture
def sheet(cli, tmp_path):
    assert cli(*COMPARE, "--sheet", tmp_path / "sheet.csv").status == 0
    return tmp_path / "sheet.csv"


def test_a_sheet_is_blind_shuffled_and_seeded(cli, sheet, tmp_path):
    rows, entries = read(sheet), key(sheet)
    assert not {"one", "two", "cut", *(row["id"] for row in ROWS)} & {cell for row in rows for cell in row.values()}
    assert Counter(row["text"] for row in rows if row["item"].endswith("source")) == Counter(
        row["document"] for row in ROWS
    )
    firsts = [entry for item, entry in entries.items() if item.endswith("-A")]
    assert len({entry["system"] for entry in firsts}) > 1 and [e["id"] for e in firsts] != [row["id"] for row in ROWS]
    for seed, same in ((0, True), (1, False)):
        cli(*COMPARE, "--sheet", tmp_path / "again.csv", "--seed", seed)
        assert ((tmp_path / "again.csv").read_bytes() == sheet.read_bytes()) == same


def test_ratings_are_counted(cli, sheet):
    save(sheet, filled(sheet))
    found = readings(cli(*COMPARE, "--ratings", sheet, "--format", "json"))
    assert [found[name]["fit"]["count"] for name in ("one", "two", "cut")] == [3, 12, 0]
    assert [name for name, share in found["cut"]["faults"].items() if share["count"] == 12] == ["broken", "false"]
    assert [(found[name]["preferred"]["count"], found[name]["tied"]["count"]) for name in found] == [
        (0, 3),
        (9, 3),
        (0, 0),
    ]
    assert counts(found["two"]["against_baseline"]) == {
        "wins": (9, 12),
        "ties": (3, 12),
        "losses": (0, 12),
        "wins_without_ties": (9, 9),
    }
    assert found["cut"]["against_baseline"]["losses"]["count"] == 12 and found["one"]["against_baseline"] is None


def test_the_interval_is_wilsons():
    share = Share.of([True] * 81 + [False] * 182)  # Newcombe's first example
    assert (share.low, share.high) == pytest.approx((25.53, 36.62), abs=0.01)


@pytest.mark.parametrize(
    ("format", "shown"),
    [
        ("text", "3/12 = 25% [9, 53]"),
        ("markdown", "3/12 = 25% [9, 53]"),
        ("latex", r"3/12 = 25\% {\scriptsize [9, 53]}"),
        ("csv", "3,12,25.0,8.89"),
    ],
)
def test_every_format_shows_the_reading(cli, sheet, format, shown):
    save(sheet, filled(sheet))
    out = cli(*COMPARE, "--system", "lexrank", "--ratings", sheet, "--format", format).out
    assert shown in out and "dangling" in out.lower() and "ties" in out.lower()


@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("cp1252", ";"), ("utf-16", "\t"), ("mac-roman", ","), ("shift-jis", ",")]
)
def test_a_sheet_survives_a_spreadsheet(cli, tmp_path, encoding, delimiter):
    rows = [row | {"document": "Zoë’s café; in Łódź, “closed” 表. " + row["document"]} for row in ROWS]
    command, sheet = ["compare", write_rows(tmp_path / "c.jsonl", rows), *SYSTEMS], tmp_path / "sheet.csv"
    cli(*command, "--sheet", sheet)
    save(sheet, sorted(filled(sheet), key=lambda row: row["text"]), encoding, delimiter)
    assert readings(cli(*command, "--ratings", sheet, "--format", "json"))["one"]["fit"]["count"] == 3


def test_a_partly_filled_sheet_counts_what_was_read(cli, sheet):
    rows = [{name: row[name] for name in ("item", "faults", "rank")} for row in filled(sheet)[1:6]]
    save(sheet, rows)  # one whole document, and one summary of the next
    run = cli(*COMPARE, "--ratings", sheet, "--format", "json")
    assert sorted(reading["fit"]["total"] for reading in readings(run).values()) == [1, 1, 2]
    assert readings(run)["two"]["preferred"]["total"] == 1
    assert "32 of 36" in run.err and "only some" in run.err


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"faults": "brokn"}, "'brokn' is not a fault"),
        ({"faults": "fit broken"}, "'fit' alone"),
        ({"rank": "best"}, "not a whole number"),
        ({"item": "D99-A"}, "not in"),
        ({"item": "D01-source"}, "not a summary"),
        ({"item": "D01-A"}, "also in row 3"),
        ({"text": "Another summary."}, "not what the key has"),
    ],
)
def test_a_wrong_row_is_named(cli, sheet, change, cause):
    rows = filled(sheet)
    rows[2] |= change
    save(sheet, rows)
    run = cli(*COMPARE, "--ratings", sheet)
    assert (run.status, run.out) == (1, "") and "row 4:" in run.err and cause in run.err


def test_ratings_need_their_key_systems_and_corpus(cli, sheet, tmp_path):
    assert "holds no ratings" in cli(*COMPARE, "--ratings", sheet).err
    save(sheet, filled(sheet))
    assert "'cut', which is not among" in cli(*COMPARE[:-2], "--ratings", sheet).err
    assert (
        "this corpus lacks"
        in cli("compare", write_rows(tmp_path / "c.jsonl", ROWS[1:]), *SYSTEMS, "--ratings", sheet).err
    )
    assert "cut has changed 12 summaries" in cli(*COMPARE, "--words", 11, "--ratings", sheet).out
    assert "no key beside it" in cli(*COMPARE, "--ratings", sheet.rename(tmp_path / "moved.csv")).err


@pytest.mark.parametrize("flag", ["--sheet", "-o"])
def test_ratings_are_never_overwritten(cli, sheet, flag):
    rows = read(sheet)
    rows[5]["notes"] = "unsure"
    save(sheet, rows, "cp1252", ";")
    before = {path: path.read_bytes() for path in sheet.parent.iterdir()}
    run = cli(*COMPARE, flag, sheet, "--seed", 1)
    assert run.status == 2 and "holds ratings" in run.err
    assert before == {path: path.read_bytes() for path in sheet.parent.iterdir()}


def test_the_key_of_a_sheet_that_was_sent_away_is_kept(cli, sheet):
    before = key(sheet)
    sheet.unlink()
    assert cli(*COMPARE, "--sheet", sheet, "--seed", 1).status == 2 and key(sheet) == before


def test_cells_are_safe_and_fit_and_need_no_references(cli, tmp_path):
    documents = ['=HYPERLINK("x") is what the clerk typed.', "The 🌊 river rose again on Monday.\n" * 1000]
    corpus = write_rows(tmp_path / "c.jsonl", [{"document": text} for text in documents])
    theirs = tmp_path / "theirs.txt"
    theirs.write_text("@SUM(A1) was typed.\n-5 degrees.\n")
    command, sheet = ["compare", corpus, "--system", theirs, "--system", f"{theirs}:label=copy"], tmp_path / "s.csv"
    run = cli(*command, "--sheet", sheet)
    assert run.status == 0 and "R-1" not in run.out and "shortened" in run.err
    rows = read(sheet)
    assert not any(row["text"].startswith(tuple("=+-@")) for row in rows)
    longest = max((row["text"] for row in rows), key=len)
    assert 32_000 < len(longest.encode("utf-16-le")) // 2 <= 32_767 and "Shortened" in longest
    save(sheet, [row | {"faults": "fit" * row["item"].endswith(("A", "B"))} for row in rows])
    assert "2/2 = 100%" in cli(*command, "--ratings", sheet).out
    assert "no reference" in cli(*command).err


def test_labels_give_offsets_and_no_text(cli, tmp_path):
    command, sheet = (
        ["compare", TINY, "--words", 20, "--system", "lead-1", "--system", "ilp:anaphora=false"],
        tmp_path / "s.csv",
    )
    cli(*command, "--sheet", sheet)
    entries = key(sheet)
    save(sheet, [{"item": item, "faults": "empty"} for item in entries])
    out = cli(*command, "--ratings", sheet, "--format", "json").out
    documents = {row["id"]: row["document"] for row in ROWS}
    for label, entry in zip(json.loads(out)["labels"], entries.values(), strict=True):
        text = "".join(documents[label["id"]][start:end] for start, end in label["offsets"])
        assert list(filter(str.isalnum, text.lower())) == list(filter(str.isalnum, entry["summary"].lower()))
        assert label["faults"] == ["empty"] and entry["summary"][:20] not in out
