import json
import subprocess
import sys

import pytest

import ilpsum
from tests.helpers import COMMAND, DATA, HARBOR, ROWS, TINY, read_rows, write_rows


def test_standard_input_gives_what_python_gives():
    done = subprocess.run([*COMMAND, "summarize"], input=HARBOR.encode(), capture_output=True)
    assert (done.returncode, done.stdout.decode(), done.stderr) == (0, f"{ilpsum.summarize(HARBOR)}\n", b"")


def test_json_rows_with_reference_budgets_and_copied_fields(cli):
    rows = read_rows(cli("summarize", TINY, "--words", "reference", "--format", "jsonl", "--copy-field", "summary").out)
    assert [(r["id"], r["budget"], r["input_summary"]) for r in rows] == [
        (r["id"], len(r["summary"].split()), r["summary"]) for r in ROWS
    ]
    assert {"summary", "length", "unit", "optimal", "spans", "pieces"} <= rows[0].keys()


@pytest.mark.parametrize("mode", ["ilp", "cups"])
def test_bad_rows_are_reported_and_the_others_go_on(cli, tmp_path, mode):
    path = write_rows(
        tmp_path / "a.jsonl", [{"text": "It rained."}, {"text": " "}, {"other": 1}, {"text": "The old wall fell down."}]
    )
    path.write_text(path.read_text() + '{"text": \n{"text": "It snowed."}\n')
    run = cli("summarize", path, "--mode", mode, "--words", 2, "--format", "jsonl")
    rows = read_rows(run.out)
    assert run.status == 1
    assert [(row["id"], "error" in row) for row in rows] == [
        (1, False),
        (2, True),
        (3, True),
        (4, True),
        (5, True),
        (6, False),
    ]
    assert rows[3]["minimum_budget"] > 2 and f"{path}:5: " in run.err


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["missing.txt"], 1, "no such file"),
        (["--words", "1"], 1, "raise the budget"),
        (["--ratio", "0.001"], 1, "raise the budget"),
        (["--words", "0"], 2, "at least 1"),
        (["--words", "9", "--chars", "9"], 2, "give one"),
        (["--mode", "cups", "--decode", "threshold", "--words", "9"], 2, "thresholding"),
        (["--mode", "cups", "--focus", "wall"], 2, "ILP decoder"),
        (["--model", DATA], 1, "model.json"),
        (["--solver", "none"], 2, "choose from"),
        (["--resume"], 2, "-o"),
        (["--nonsense"], 2, "--help"),
    ],
)
def test_a_mistake_gets_one_line(cli, arguments, status, cause):
    run = cli("summarize", *arguments, *[DATA / "harbor.txt"] * (arguments != ["missing.txt"]))
    assert (run.status, run.out, run.err.count("\n")) == (status, "", 1)
    assert cause in run.err


def test_a_failed_run_leaves_the_old_output(cli, tmp_path):
    (output := tmp_path / "out.txt").write_text("precious")
    assert cli("summarize", tmp_path / "missing.txt", "-o", output).status == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_help_imports_nothing_heavy():
    code = "import sys, json, ilpsum.cli\ntry: ilpsum.cli.main(['--help'])\nexcept SystemExit: print(json.dumps(list(sys.modules)))"
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()[-1])
    assert not {"spacy", "torch", "numba", "highspy", "numpy"} & set(loaded)


def test_without_torch_ilp_works_and_cups_names_the_extra():
    code = (
        "import sys, ilpsum.cli\n"
        "class NoTorch:\n"
        "    def find_spec(self, name, *_):\n"
        "        if name == 'torch': raise ModuleNotFoundError('no torch')\n"
        "sys.meta_path.insert(0, NoTorch())\n"
        "print([ilpsum.cli.main(['summarize', sys.argv[1], '--mode', mode]) for mode in ('ilp', 'cups')])"
    )
    done = subprocess.run([sys.executable, "-c", code, DATA / "harbor.txt"], capture_output=True, text=True)
    assert done.stdout.endswith("[0, 1]\n") and "[neural]" in done.stderr
