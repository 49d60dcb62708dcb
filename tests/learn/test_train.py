import json
import shutil

import numpy as np
import pytest

import ilpsum
from ilpsum.analysis.pipeline import analyze
from ilpsum.decode.solve import solve
from ilpsum.features.evidence import Evidence
from ilpsum.learn import ssvm
from ilpsum.learn.examples import build_example
from ilpsum.learn.oracles import deleted_spans, extraction_oracle, span_oracle
from ilpsum.scoring.linear import LinearScorer
from ilpsum.scoring.model import LinearModel
from ilpsum.selection.budget import Budget
from ilpsum.selection.problem import build_candidates, build_problem
from ilpsum.support.folders import SHIPPED
from ilpsum.support.hashing import fingerprint
from ilpsum.units.cuts.cups import cups_cuts
from tests.helpers import HARBOR, ROWS, TINY, write_rows


def train(cli, folder, *options):
    return cli("train", "--train", TINY, "-o", folder, "--epochs", 3, *options)


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--loss", "rouge2"],
        ["--features", "paper", "--units", "both"],
        ["--features", "default,confidence"],
        ["--no-compression", "--no-anaphora"],
        ["--init", "ilp"],
    ],
)
def test_a_trained_model_loads_and_keeps_its_rules(cli, tmp_path, options):
    run = train(cli, tmp_path / "model", *options)
    assert run.status == 0 and "epoch 3: validation" in run.err
    assert [path.name for path in tmp_path.iterdir()] == ["model"]
    summary = ilpsum.load(tmp_path / "model").summarize(HARBOR, words=40)
    assert 20 <= summary.length <= 40
    assert "--no-compression" not in options or summary.compression_rate == 0


def test_the_svm_learns_where_the_summary_is(cli, tmp_path):
    def last_sentence(row):
        return row["document"].rpartition(". ")[2]

    corpus = write_rows(tmp_path / "last.jsonl", [row | {"summary": last_sentence(row)} for row in ROWS])
    cli(
        "train",
        "--train",
        corpus,
        "--validation",
        corpus,
        "-o",
        tmp_path / "model",
        "--features",
        "paper",
        "--no-anaphora",
        "--epochs",
        10,
    )
    model = ilpsum.load(tmp_path / "model")
    found = [
        model.summarize(row["document"], words=len(last_sentence(row).split())).text == last_sentence(row)
        for row in ROWS
    ]
    assert sum(found) >= 9


def test_training_is_seeded_and_resumes_to_the_same_model(cli, tmp_path, monkeypatch):
    train(cli, tmp_path / "straight")
    epoch = ssvm.Trainer.epoch

    def interrupted(self, *arguments):
        if len(self.scores) == 2:
            raise KeyboardInterrupt
        epoch(self, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(ssvm.Trainer, "epoch", interrupted)
        assert train(cli, tmp_path / "resumed").status == 130
    run = train(cli, tmp_path / "resumed")
    assert "resuming" in run.err and "\nepoch 1:" not in run.err and "fitting" not in run.err
    assert fingerprint(tmp_path / "resumed") == fingerprint(tmp_path / "straight")


def test_bad_rows_are_reported_and_other_folders_are_safe(cli, tmp_path):
    corpus = write_rows(tmp_path / "a.jsonl", [*ROWS, {"document": "No summary here."}])
    run = cli("train", "--train", corpus, "-o", tmp_path / "model", "--epochs", 1)
    assert run.status == 1 and "a.jsonl:13" in run.err and (tmp_path / "model" / "weights.npz").exists()
    assert train(cli, tmp_path).status == 2 and corpus.exists()


def test_the_objective_is_weights_times_features():
    model = LinearModel.load(SHIPPED / "ilp")
    model.groups = ("lexical", "position", "centrality", *model.groups)
    model.weights = model.weights + np.random.default_rng(0).normal(0, 0.02, len(model.weights))
    scorer = LinearScorer(model, analyze(HARBOR))
    example = build_example(scorer, model.rules, ["The council will rebuild the sea wall."], 40, "rouge1", False)
    candidates, _ = build_candidates(scorer, model.rules, scorer.document.sentences)
    problem = build_problem(candidates, model.rules, scorer.score(candidates, 40), Budget(40).lengths(candidates), 40)
    chosen = solve(problem).chosen
    learned = model.weights[example.columns] @ example.joint_features(chosen)
    assert problem.value(chosen) == pytest.approx(learned + example.problem.scores @ chosen, abs=1e-4)
    assert example.rouge(example.oracle, "rouge1") > example.rouge(chosen, "rouge1")


def test_confidence_counts_a_repeated_bigram_once():
    document = analyze(["Boats sank.", "Boats sank.", "Crews swam."])
    table = np.array([[0, {0: 0.6, 3: 0.2}.get(token.index, 0)] for token in document.tokens])
    evidence = Evidence(document, LinearModel.load(SHIPPED / "ilp").vocabulary, {"trees": table})
    assert evidence.confidence == pytest.approx(0.6 / 4)  # boats sank, sank boats, sank crews, crews swam


def test_cups_oracles():
    document = analyze("The sky was gray. The council, which met on Monday, approved the wall.")
    sentence, reference = document.sentences[1], "The council approved the wall"
    assert extraction_oracle(document.sentences, [reference]) == [sentence]
    cuts = cups_cuts(sentence)
    assert [document.spelling(cut.start, cut.stop) for cut in cuts] == ["which met on Monday", "on Monday"]
    assert span_oracle(sentence, cuts, [reference]) == [True, True]
    assert span_oracle(sentence, cuts, ["The council which met on Monday"]) == [False, False]
    assert deleted_spans(sentence, cuts, "The council, which met, approved the wall.") == [False, True]


@pytest.mark.parametrize("name", ["model.json", "weights.npz", "word.lightgbm.gz", "vocabulary.json.gz"])
def test_a_damaged_model_gets_one_line(cli, tmp_path, name):
    folder = shutil.copytree(SHIPPED / "ilp", tmp_path / "model")
    (folder / name).write_bytes((folder / name).read_bytes()[:60])
    run = cli("summarize", TINY, "--model", folder)
    assert run.status == 1 and "damaged" in run.err and run.err.count("\n") == 1


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    (tmp_path / "model.json").write_text(json.dumps({"format": 99, "kind": "ilp"}))
    with pytest.raises(ilpsum.ModelError, match="upgrade"):
        ilpsum.load(tmp_path)
