import json
import shutil

import numpy as np
import pytest

import ilpsum
from ilpsum.analysis.pipeline import analyze, outline_of
from ilpsum.decode.solve import solve
from ilpsum.features.evidence import Evidence
from ilpsum.features.faults import DANGLING, MAIN_POINT
from ilpsum.features.weights import Weights
from ilpsum.learn import ssvm
from ilpsum.learn.examples import build_example
from ilpsum.learn.oracles import deleted_spans, extraction_oracle, span_oracle
from ilpsum.scoring.linear import LinearScorer
from ilpsum.scoring.model import LinearModel
from ilpsum.scoring.shortlist import shortlist
from ilpsum.selection.budget import Budget
from ilpsum.selection.problem import build_candidates, build_problem, parse_candidates
from ilpsum.support.folders import SHIPPED
from ilpsum.support.hashing import fingerprint
from ilpsum.units.cuts.cups import cups_cuts
from ilpsum.units.rules import Rules
from tests.helpers import HARBOR, ROWS, TINY, write_rows


def train(cli, folder, *options):
    return cli("train", "--train", TINY, "-o", folder, "--epochs", 3, *options)


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--loss", "rouge2"],
        ["--features", "paper", "--units", "both"],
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
    first_weights = run.err.partition("--no-coherence")[0]
    assert "resuming" in run.err and "\nepoch 1:" not in first_weights and "fitting" not in run.err
    assert fingerprint(tmp_path / "resumed") == fingerprint(tmp_path / "straight")


def test_bad_rows_are_reported_and_other_folders_are_safe(cli, tmp_path):
    corpus = write_rows(tmp_path / "a.jsonl", [*ROWS, {"document": "No summary here."}])
    run = cli("train", "--train", corpus, "-o", tmp_path / "model", "--epochs", 1)
    assert run.status == 1 and "a.jsonl:13" in run.err and (tmp_path / "model" / "weights.json.gz").exists()
    assert train(cli, tmp_path).status == 2 and corpus.exists()


def test_the_objective_is_weights_times_features():
    model = LinearModel.load(SHIPPED / "ilp")
    model.groups = ("lexical", "position", "centrality", *model.groups)
    scorer = LinearScorer(model, outline_of(HARBOR))
    example = build_example(scorer, model.rules, ["The council will rebuild the sea wall."], 40, "rouge1", False)
    noise = np.random.default_rng(0).normal(0, 0.02, len(example.names))
    weights = noise + [model.weights[name] for name in example.names]
    model.weights = Weights(dict(zip(example.names, weights, strict=True)))

    candidates, _ = build_candidates(scorer, model.rules, *parse_candidates(scorer, shortlist(scorer, 40)))
    scores = scorer.score(candidates, words=0)  # without the bonus for room, which is not learned
    problem = build_problem(candidates, scores, Budget(40).lengths(candidates), 40)
    chosen = solve(problem).chosen
    learned = weights @ example.joint_features(chosen)
    assert problem.value(chosen) == pytest.approx(learned + example.problem.scores @ chosen, abs=1e-3)
    assert example.measures(example.oracle)["rouge1"] > example.measures(chosen)["rouge1"]


def test_a_model_that_weighs_faults_has_plain_weights_too(cli, tmp_path):
    train(cli, tmp_path / "model")
    model = LinearModel.load(tmp_path / "model")
    assert model.weights[DANGLING] < 0 < model.weights[MAIN_POINT]
    assert model.under(model.rules) is model
    assert model.under(Rules(coherence=False)).weights[DANGLING] == 0


def test_the_paper_features_imply_no_coherence(cli, tmp_path):
    train(cli, tmp_path / "model", "--features", "paper")
    model = LinearModel.load(tmp_path / "model")
    assert not model.rules.coherence and model.plain_weights is None


def test_training_learns_from_the_end_of_long_documents(cli, tmp_path):
    def long_row(number):
        findings = f"We conclude that method {number} saves {number + 20} percent of the fuel that ferries burn."
        order = np.random.default_rng(number).permutation(len(ROWS))
        body = "\n\n".join(ROWS[i]["document"] for i in order[:5])
        return {
            "document": f"{body}\n\n# Conclusion\n\n{findings}\n\n# Notes\n\n{ROWS[order[5]]['document']}",
            "summary": findings,
        }

    corpus = write_rows(tmp_path / "long.jsonl", map(long_row, range(40)))
    options = "--epochs", 1, "--no-coherence", "--jobs", 1
    assert cli("train", "--train", corpus, "-o", tmp_path / "model", *options).status == 0
    assert LinearModel.load(tmp_path / "model").budget == 17  # a fifth more than the references
    assert "method 77 saves 97" in ilpsum.load(tmp_path / "model").summarize(long_row(77)["document"], words=17).text


def test_confidence_counts_a_repeated_bigram_once():
    document = analyze(["Boats sank.", "Boats sank.", "Crews swam."])
    table = np.array([[0, {0: 0.6, 3: 0.2}.get(token.index, 0)] for token in document.tokens])
    evidence = Evidence([document.sentences], LinearModel.load(SHIPPED / "ilp").vocabulary, {"trees": table})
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


@pytest.mark.parametrize("name", ["model.json", "weights.json.gz", "ranker.lightgbm.gz", "vocabulary.json.gz"])
def test_a_damaged_model_gets_one_line(cli, tmp_path, name):
    folder = shutil.copytree(SHIPPED / "ilp", tmp_path / "model")
    (folder / name).write_bytes((folder / name).read_bytes()[:60])
    run = cli("summarize", TINY, "--model", folder)
    assert run.status == 1 and "damaged" in run.err and run.err.count("\n") == 1


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    (tmp_path / "model.json").write_text(json.dumps({"format": 99, "kind": "ilp"}))
    with pytest.raises(ilpsum.ModelError, match="upgrade"):
        ilpsum.load(tmp_path)


def test_an_unknown_rule_asks_for_an_upgrade(tmp_path):
    folder = shutil.copytree(SHIPPED / "ilp", tmp_path / "model")
    stored = json.loads((folder / "model.json").read_text())
    stored["rules"]["ellipsis"] = True
    (folder / "model.json").write_text(json.dumps(stored))
    with pytest.raises(ilpsum.ModelError, match="'ellipsis', from a newer release"):
        ilpsum.load(folder)
