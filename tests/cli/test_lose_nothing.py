"""No choice of output changes an input, or removes a file other than the named output."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from ilpsum.runs.tasks import SummarizeRow
from tests.helpers import ROOT, ROWS, read_rows, write_rows

STORED = ROOT / "tests" / "stored"
SUMMARIZE = ["summarize", "--words", 20, "--jobs", 1]
TRAIN = ["train", "--words", 20, "--epochs", 1, "--features", "position", "--jobs", 1]


def contents():
    return {
        path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.suffix != ".pyc"
    }


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    """The current folder, with an input of each kind and other names for them."""
    monkeypatch.chdir(tmp_path)
    Path("dir/deep").mkdir(parents=True)
    write_rows(Path("c.jsonl"), ROWS[:6])
    write_rows(Path("dir/deep/d.jsonl"), ROWS[6:])
    write_rows(Path("p.jsonl"), [{"id": row["id"], "summary": "It rained."} for row in ROWS])
    Path("scores.py").write_text("def score(sentences):\n    return [1] * len(sentences)\n")
    shutil.copytree(STORED / "format-1", "model")
    os.link("c.jsonl", "hard.svg")
    Path("soft.csv").symlink_to("c.jsonl")
    Path("linked").symlink_to("dir")
    yield
    sys.modules.pop("scores", None)


def refused(cli, *command, status=2):
    before = contents()
    run = cli(*command)
    assert (run.status, run.err.count("\n")) == (status, 1), run.err
    assert contents() == before
    return run.err


CORPUS_NAMES = ["c.jsonl", "dir/../c.jsonl", "hard.svg", "soft.csv", "dir/deep/d.jsonl", "linked/deep/d.jsonl", "dir"]


@pytest.mark.parametrize("output", [*CORPUS_NAMES, "model/weights.npz", "model/model.json", "scores.py"])
def test_summarize_never_writes_an_input(cli, output):
    refused(cli, *SUMMARIZE, "c.jsonl", "dir", "--model", "model", "--scorer", "scores:score", "-o", output)


def test_compress_never_writes_an_input(cli):
    shutil.copytree(STORED / "format-1-cups", "cups-model")
    for output in [*CORPUS_NAMES, "cups-model/salience/encoder/config.json"]:
        refused(cli, "compress", "c.jsonl", "dir", "--model", "cups-model", "-o", output)


@pytest.mark.parametrize("output", [*CORPUS_NAMES, "p.jsonl", "model/model.json", "scores.py", "s.csv", "s.key.json"])
def test_compare_never_writes_an_input(cli, output):
    Path("s.csv").write_text("item,faults\n")
    Path("s.key.json").write_text("{}")
    systems = [f"--system={name}" for name in ("p.jsonl", "model", "scores:score")]
    refused(cli, "compare", "c.jsonl", "dir", *systems, "--ratings", "s.csv", "-o", output)


@pytest.mark.parametrize(
    "options",
    [
        "--plot hard.svg --sweep words=5,9",
        "--plot a.svg --sweep words=5,9 -o a.svg",
        "--sheet soft.csv",
        "--sheet s.csv -o s.csv",
        "--sheet s.csv -o s.key.json",
        "--sheet dir/s.csv",
        "--sheet corpus.csv --system corpus.key.json",
        "--results linked/results",
        "--results c.jsonl",
    ],
)
def test_compares_other_outputs_are_checked_too(cli, options):
    shutil.copy("p.jsonl", "corpus.key.json")
    refused(cli, "compare", "c.jsonl", "dir", "--system", "first-words", *options.split())


def test_a_file_in_the_place_of_a_sheets_key_stays(cli):
    Path("s.key.json").write_text('{"secret": 1}')
    refused(cli, "compare", "c.jsonl", "--system", "first-words", "--sheet", "s.csv", status=1)


@pytest.mark.parametrize("command", [SUMMARIZE, [*SUMMARIZE, "-"], ["compare", "-", "--system", "lead"]])
def test_redirected_input_is_an_input(cli, monkeypatch, command):
    with Path("c.jsonl").open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert "standard input" in refused(cli, *command, "-o", "hard.svg")


def test_output_is_not_appended_to_an_input(cli, monkeypatch):
    with Path("dir/deep/d.jsonl").open("a") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", file)
        assert "standard output" in refused(cli, *SUMMARIZE, "dir")


def test_an_output_in_the_input_folder_is_never_summarized(cli):
    assert cli(*SUMMARIZE, "dir", "-o", "dir/out.txt").status == 0
    assert "also an input" in refused(cli, *SUMMARIZE, "dir", "-o", "dir/out.txt")


@pytest.mark.parametrize("name", ["out.txt.partial", "out.txt.partial.lock"])
@pytest.mark.parametrize("is_input", [True, False])
def test_a_file_with_a_side_files_name_stays(cli, name, is_input):
    shutil.copy("c.jsonl", name)
    refused(cli, *SUMMARIZE, name if is_input else "c.jsonl", "-o", "out.txt")


@pytest.mark.parametrize("command", [SUMMARIZE, ["compare", "--system", "lead"]])
def test_a_named_output_is_replaced_and_nothing_else_changes(cli, command):
    Path("out.txt").write_text("old")
    Path("out.txt").chmod(0o600)
    before = contents()
    assert cli(*command, "c.jsonl", "-o", "out.txt").status == 0
    assert contents() | {"out.txt": b"old"} == before != contents()
    assert Path("out.txt").stat().st_mode & 0o777 == 0o600


def test_a_pipe_is_written_to_and_not_replaced(cli):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        assert cli("compare", "c.jsonl", "--system", "lead", "-o", "pipe").status == 0
        assert "ROUGE" in pipe.read() and Path("pipe").is_fifo()


def interrupt(cli, monkeypatch, *command):
    """Run a command up to its fourth row."""
    work = SummarizeRow._outcome

    def stop(self, row, ahead):
        if row.id == ROWS[3]["id"]:
            raise KeyboardInterrupt
        return work(self, row, ahead)

    with monkeypatch.context() as patch:
        patch.setattr(SummarizeRow, "_outcome", stop)
        assert cli(*command).status == 130


@pytest.mark.parametrize("resume", [["--resume"], []])
@pytest.mark.parametrize("inputs", [["typo.jsonl"], ["c.jsonl", "typo.jsonl"], ["empty.jsonl"], ["model/none"]])
def test_a_wrong_input_costs_no_finished_row(cli, monkeypatch, inputs, resume):
    interrupt(cli, monkeypatch, *SUMMARIZE, "c.jsonl", "-o", "out.jsonl")
    Path("empty.jsonl").touch()
    Path("model/none").mkdir()
    before = contents()
    assert cli(*SUMMARIZE, *inputs, "-o", "out.jsonl", *resume).status != 0 and contents() == before


def test_resume_refuses_another_corpus_but_not_a_renamed_one(cli, monkeypatch):
    interrupt(cli, monkeypatch, *SUMMARIZE, "c.jsonl", "-o", "out.jsonl")
    assert "other inputs" in refused(cli, *SUMMARIZE, "dir", "-o", "out.jsonl", "--resume")
    run = cli(*SUMMARIZE, "hard.svg", "-o", "out.jsonl", "--resume")
    assert (run.status, run.err, len(read_rows(Path("out.jsonl").read_text()))) == (0, "", 6)


def test_resume_refuses_after_ilpsum_changed(cli, monkeypatch):
    interrupt(cli, monkeypatch, *SUMMARIZE, "c.jsonl", "-o", "out.jsonl")
    monkeypatch.setattr("ilpsum.support.installation.installation_version", lambda: "later")
    assert "version" in refused(cli, *SUMMARIZE, "c.jsonl", "-o", "out.jsonl", "--resume")


@pytest.mark.parametrize("first_changed", [0, 2])
def test_resume_copies_fields_anew(cli, monkeypatch, first_changed):
    command = [*SUMMARIZE, "c.jsonl", "--copy-field", "tag", "-o", "out.jsonl", "--resume"]
    write_rows(Path("c.jsonl"), [row | {"tag": "old"} for row in ROWS[:6]])
    interrupt(cli, monkeypatch, *command)
    tags = ["old"] * first_changed + ["new"] * (6 - first_changed)
    write_rows(Path("c.jsonl"), [row | {"tag": tag} for row, tag in zip(ROWS, tags, strict=False)])
    assert cli(*command).status == 0 and [row["tag"] for row in read_rows(Path("out.jsonl").read_text())] == tags


def test_a_missing_input_does_not_cost_an_earlier_output(cli):
    Path("out.txt").write_text("all of it")
    assert "typo.txt" in refused(cli, *SUMMARIZE, "c.jsonl", "typo.txt", "-o", "out.txt", status=1)


@pytest.mark.parametrize(
    "options",
    ["-o c.jsonl", "-o dir", "-o .", "-o keras", "-o model --trees model", "-o model --validation model/model.json"],
)
def test_train_never_replaces_an_input_or_a_strangers_folder(cli, options):
    Path("keras").mkdir()
    Path("keras/model.json").write_text(json.dumps({"format": "layers-model"}))
    refused(cli, "train", "--train", "c.jsonl", "dir", *options.split())


@pytest.mark.parametrize("init", [[], ["--init", "model"]])
def test_train_keeps_what_is_not_the_models(cli, init):
    theirs = ["model/data.jsonl", "model/README.md", "model.training/data.jsonl", "model.training/lock"]
    Path("model.training").mkdir()
    for name in theirs:
        shutil.copy("dir/deep/d.jsonl", name)
    before = contents()
    assert cli(*TRAIN, "--train", "c.jsonl", theirs[0], theirs[2], "-o", "model", *init).status == 0
    changed = {name for name, _ in before.items() ^ contents().items()}
    assert "model/model.json" in changed and all(name.startswith("model/") and name not in theirs for name in changed)
    assert cli(*SUMMARIZE, "c.jsonl", "--model", "model").status == 0


def test_adding_a_cups_part_keeps_the_users_files(cli):
    shutil.copytree(STORED / "format-1-cups", "mine")
    for name in ("mine/notes.txt", "mine/salience/notes.txt", "mine/thresholds/notes.txt"):
        Path(name).write_text(name)
    before = contents()
    assert cli("train", "--mode", "cups", "--part", "thresholds", "--train", "c.jsonl", "-o", "mine").status == 0
    changed = {name for name, _ in before.items() ^ contents().items()}
    assert changed - {"mine/model.json"} == {"mine/thresholds/model.json"}


def test_clearing_the_cache_removes_only_its_own_files(cli, monkeypatch):
    monkeypatch.setenv("ILPSUM_CACHE", ".")
    for name in ("results/table.jsonl", "parses/ab/mine.conll", "downloads/paper.pdf"):
        Path(name).parent.mkdir(parents=True)
        Path(name).write_text(name)
    before = contents()
    cli("compare", "c.jsonl", "dir", "--system", "p.jsonl")
    assert contents() != before
    assert cli("cache", "--clear", "results", "parses", "downloads").status == 0 and contents() == before
