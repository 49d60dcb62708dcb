import csv
import json
import shutil

import pytest

from ilpsum.runs import models
from ilpsum.support.folders import SHIPPED
from tests.helpers import ROWS, TINY, write_rows

BUDGETED = [
    "first-sentences",
    "first-words",
    "bigram",
    "knapsack",
    "lexrank",
    "ilp",
    "cups:decode=ilp",
    "oracle-extractive",
    "oracle-compressive",
]


def compare(cli, systems, *options):
    return cli("compare", TINY, *(part for system in systems for part in ("--system", system)), *options)


def results(run):
    return {result["system"]: result for result in json.loads(run.out)["results"]}


def test_budgeted_systems_share_the_budget_and_the_others_are_not_cut(cli, tmp_path):
    file = write_rows(tmp_path / "theirs.jsonl", [{"id": row["id"], "summary": row["document"]} for row in ROWS])
    found = results(
        compare(
            cli, [*BUDGETED, "lead:k=3", "cups:sentences=4", f"{file}:label=theirs"], "--words", 25, "--format", "json"
        )
    )
    assert all(0 < found[name]["words"] <= 25 for name in BUDGETED)
    assert all(found[name]["words"] > 25 for name in ("lead:k=3", "cups:sentences=4", "theirs"))
    rouge = {name: result["rouge"]["rouge1"]["mean"] for name, result in found.items()}
    assert rouge["oracle-compressive"] > rouge["oracle-extractive"] > rouge["first-words"]


def test_two_copies_of_a_system_never_differ(cli):
    found = results(compare(cli, ["ilp", "ilp:label=copy"], "--words", 20, "--format", "json"))
    assert [estimate["p_value"] for estimate in found["copy"]["rouge"].values()] == [1, 1, 1]


def test_each_of_many_models_is_loaded_once(cli, tmp_path, monkeypatch):
    opened, open_model = [], models.open_model

    def counted(name, *arguments, **options):
        opened.append(name)
        return open_model(name, *arguments, **options)

    monkeypatch.setattr(models, "open_model", counted)
    copies = [str(shutil.copytree(SHIPPED / "ilp", tmp_path / f"copy-{number}")) for number in range(5)]
    compare(cli, copies, "--words", 20, "--jobs", 1)
    assert sorted(opened) == copies


def test_adding_a_system_reruns_only_that_one(cli, tmp_path):
    compare(cli, ["lead-1"], "--results", tmp_path)
    (kept,) = tmp_path.iterdir()
    written = kept.stat().st_ino
    compare(cli, ["lead-1", "first-words"], "--results", tmp_path)
    assert len(list(tmp_path.iterdir())) == 2 and kept.stat().st_ino == written


@pytest.mark.parametrize("format", ["text", "markdown", "latex", "csv", "json"])
def test_every_format_has_the_signature_and_keeps_labels_as_text(cli, format):
    out = compare(cli, ["lead:label==A1&_|<b>", "first-words"], "--format", format).out
    assert "stem:porter" in out
    assert {"markdown": r"=A1\&\_\|\<b\>", "latex": r"=A1\&\_\textbar{}"}.get(format, "=A1&_|<b>") in out
    if format == "csv":
        assert next(csv.DictReader(out.splitlines()))["system"] == "'=A1&_|<b>"


@pytest.mark.parametrize(("preset", "measure", "count"), [("durrett", "recall", 7), ("cups", "f1", 3)])
def test_presets(cli, preset, measure, count):
    table = json.loads(cli("compare", TINY, "--preset", preset, "--format", "json").out)
    assert (table["measure"], len(table["results"])) == (measure, count)


@pytest.mark.parametrize(("system", "sweep"), [("ilp", "words=15,30"), ("cups", "plausibility=0,1")])
def test_a_sweep_is_plotted(cli, tmp_path, system, sweep):
    found = list(
        results(
            compare(cli, [system, "lead"], "--sweep", sweep, "--plot", tmp_path / "a.svg", "--format", "json")
        ).values()
    )
    assert len(found) == 3 and found[0]["words"] < found[1]["words"]
    assert "ROUGE-2" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize(
    "system", ["nothing", "lead:k=0", "lead:x=1", "ilp:words=9", "ilp:salience=0.5", "ilp:compression=maybe"]
)
def test_a_wrong_system_is_refused(cli, system):
    assert compare(cli, [system]).status == 2


def test_a_missing_prediction_is_an_error(cli, tmp_path):
    run = compare(cli, [write_rows(tmp_path / "p.jsonl", ROWS[1:])])
    assert (run.status, run.out) == (1, "")
