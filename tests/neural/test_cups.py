import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
import transformers

import ilpsum
from ilpsum.analysis.pipeline import analyze, outline_of
from ilpsum.neural import loop
from ilpsum.neural.folder import read_thresholds
from ilpsum.neural.model import CupsModel
from ilpsum.neural.reading import NetworkReading
from ilpsum.neural.settings import NETWORKS, Architecture
from ilpsum.selection.context import in_context
from ilpsum.selection.threshold import Thresholds
from ilpsum.support.folders import SHIPPED, write_metadata
from ilpsum.support.hashing import fingerprint
from ilpsum.units.candidates import Candidates
from ilpsum.units.cuts.cups import cups_cuts
from tests.helpers import BODY, HARBOR, ROWS, TINY, read_rows, write_rows

SENTENCE = "The Port Ellery town council, which met at the high school, voted on Tuesday to rebuild the sea wall, officials said."


@pytest.fixture(scope="module")
def cups():
    return ilpsum.load("cups")


@pytest.fixture(scope="module")
def small_encoder(tmp_path_factory):
    """The first layer of the real encoder, in a folder."""
    folder = tmp_path_factory.mktemp("encoder")
    transformers.AutoModel.from_pretrained(Architecture().encoder, num_hidden_layers=1).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(Architecture().encoder).save_pretrained(folder)
    return folder


def arguments(part, folder, *options):
    return ["train", "--mode", "cups", "--part", part, "--train", TINY, "-o", folder, *options]


def losses(folder):
    return json.loads((folder / "model.json").read_text())["training"]["validation_losses"]


@pytest.mark.parametrize("part", NETWORKS)
def test_each_network_learns_and_reloads(cli, tmp_path, part):
    run = cli(*arguments(part, tmp_path / "model", "--validation", TINY, "--steps", 6))
    assert run.status == 0 and "taken from the shipped model" in run.err
    assert losses(tmp_path / "model" / part)[-1] < losses(tmp_path / "model" / part)[0]
    cli(*arguments(part, tmp_path / "next", "--validation", TINY, "--steps", 1, "--init", tmp_path / "model"))
    assert losses(tmp_path / "next" / part)[0] == pytest.approx(min(losses(tmp_path / "model" / part)), abs=0.01)
    assert ilpsum.load(tmp_path / "model").summarize(HARBOR, words=40).length <= 40


def test_the_paper_preset_fine_tunes_an_encoder_from_a_folder_and_copies_it_in(cli, tmp_path, small_encoder):
    encoder = shutil.copytree(small_encoder, tmp_path / "encoder")
    options = "--preset", "paper", "--encoder", encoder, "--steps", 4, "--rate", 0.0005, "--validation", TINY
    assert cli(*arguments("extractor", tmp_path / "model", *options)).status == 0
    shutil.rmtree(encoder)
    assert losses(tmp_path / "model" / "extractor")[-1] < losses(tmp_path / "model" / "extractor")[0]
    model = ilpsum.load(tmp_path / "model")
    assert model.summarize(HARBOR, sentences=2).text.count("\n") == 1
    assert model.summarize(HARBOR, words=40) == model.summarize(HARBOR, words=40, coherence=False)


def test_training_resumes_to_the_same_weights(cli, tmp_path, monkeypatch, small_encoder):
    options = "--encoder", small_encoder, "--steps", 6
    cli(*arguments("salience", tmp_path / "straight", *options))

    def interrupt(message):
        if message.startswith("step 4"):
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(loop, "report", interrupt)
        assert cli(*arguments("salience", tmp_path / "resumed", *options)).status == 130
    assert "step 3" not in cli(*arguments("salience", tmp_path / "resumed", *options)).err
    assert (
        len({fingerprint(tmp_path / name / "salience" / "weights.safetensors") for name in ("straight", "resumed")})
        == 1
    )


def test_two_processes_train_one_model(tmp_path, small_encoder):
    launch = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
        "--master-port=29617",
        "-m",
        "ilpsum",
    ]
    command = arguments(
        "extractor",
        tmp_path / "model",
        "--encoder",
        small_encoder,
        "--steps",
        6,
        "--device",
        "cpu",
        "--validation",
        TINY,
    )
    subprocess.run(
        [*launch, *map(str, command)],
        check=True,
        timeout=300,
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"},
    )
    assert losses(tmp_path / "model" / "extractor")[-1] < losses(tmp_path / "model" / "extractor")[0]


def test_thresholds_and_combiner_are_tuned_and_stored(cli, tmp_path):
    corpus = write_rows(tmp_path / "first.jsonl", [row | {"summary": row["document"].split(". ")[0]} for row in ROWS])
    model = tmp_path / "model"
    assert cli("train", "--mode", "cups", "--part", "thresholds", "--train", corpus, "-o", model).status == 0
    assert cli(*arguments("combiner", model, "--epochs", 2)).status == 0
    assert set(json.loads((model / "model.json").read_text())["borrowed"]) == set(NETWORKS)
    assert "\n" not in ilpsum.load(model).summarize(HARBOR).text
    assert ilpsum.load(model).summarize(HARBOR, words=30).optimal


def test_a_folder_with_missing_parts_borrows_them_and_says_so(tmp_path, cups):
    folder = shutil.copytree(SHIPPED / "cups", tmp_path / "model", ignore=shutil.ignore_patterns("salience"))
    with pytest.warns(ilpsum.IlpsumWarning, match="salience taken from the shipped model"):
        assert ilpsum.load(folder).summarize(HARBOR) == cups.summarize(HARBOR)


def test_thresholds_control_the_deletions(cups):
    def rates(guards):
        return [
            cups.summarize(HARBOR, sentences=10, plausibility=p, salience=s, guards=guards).compression_rate
            for p, s in ((1, 0), (0, 1), (0.6, 0.5), (0, 0))
        ]

    free, guarded = rates(guards=False), rates(guards=True)
    assert free[0] == free[1] == 0 < free[2] < free[3]
    assert guarded[0] == guarded[1] == 0 < guarded[2] <= guarded[3]  # the guards leave this story no middling span
    assert cups.summarize(HARBOR, sentences=4).text.count("\n") == 3


def test_a_span_that_repeats_the_summary_is_less_salient():
    document = analyze(["The council met in the harbor.", "Fishers protested in the harbor."])
    candidates = Candidates.build(document, document.sentences, list(map(cups_cuts, document.sentences)))
    spans = [(unit.start, unit.stop) for unit in candidates.units if unit.parent >= 0]
    alone, words = dict.fromkeys(spans, (0.9, 0.4)), np.full((len(document.tokens), 2), 0.4)
    first, second = in_context(candidates, alone, words, 0.5).values()
    assert first[0] == second[0] == 0.9 and second[1] < 0.4 < first[1]
    assert in_context(candidates, alone, words, 0) == alone


def test_thresholds_stored_without_context_use_none(tmp_path):
    write_metadata(tmp_path, "thresholds", values={"sentences": 2, "plausibility": 0.6, "salience": 0.5})
    assert read_thresholds(tmp_path) == Thresholds(2, 0.6, 0.5, context=0)


def test_trigram_blocking(cups):
    text = "The town council voted to rebuild the wall. The town council voted to raise the taxes."
    assert [cups.summarize(text, sentences=2, block_trigrams=block).text.count("\n") for block in (False, True)] == [
        1,
        0,
    ]


def test_text_past_the_window_is_scored():
    endless = "The council approved " + ", ".join(f"a new road in district {n}" for n in range(90)) + "."
    outline = outline_of([*BODY.split("\n\n") * 2, endless])
    document = outline.parse()
    reading = NetworkReading(CupsModel(SHIPPED / "cups"), outline, document)
    sentences, words = reading.sentences, reading.words(document)
    assert len(document.tokens) > 1200 and (sentences > 0).all()
    assert all(words[token.index, 0] > 0 for token in document.tokens if token.stem)
    assert ilpsum.load("cups").compress([endless], salience=0, plausibility=0, guards=False).compression_rate > 0


def test_compress_keeps_the_source_of_a_claim_unless_unguarded(cli, tmp_path):
    path = write_rows(tmp_path / "a.jsonl", [{"id": "s", "sentence": SENTENCE}])
    guarded, free = (
        read_rows(cli("compress", path, "--format", "jsonl", "--salience", 0, *flag).out)[0]
        for flag in ([], ["--no-guards"])
    )
    assert "high school" not in guarded["summary"] and guarded["summary"].endswith("officials said.")
    assert "voted" in free["summary"] and "officials" not in free["summary"]
    assert all(0 <= piece["plausibility"] <= 1 for piece in guarded["pieces"] if piece["kind"] != "sentence")


@pytest.mark.parametrize("options", [{"words": 30}, {"sentences": 2}])
def test_texts_that_are_read_together_get_the_summaries_that_they_get_alone(cups, monkeypatch, options):
    texts = [ROWS[0]["document"], "", HARBOR]
    alone = [str(result) for result in cups.summarize_many(texts, errors="yield", **options)]
    calls, predict = [], CupsModel.predict
    monkeypatch.setattr(ilpsum.Summarizer, "batch_size", 3)
    monkeypatch.setattr(CupsModel, "predict", lambda *given: calls.append(given[1]) or predict(*given))
    assert [str(result) for result in cups.summarize_many(texts, errors="yield", **options)] == alone
    assert calls.count("extractor") == 1 and (len(calls) == 3 or "sentences" in options)


def test_the_command_reads_rows_together_and_reports_the_bad_one(cli, tmp_path, monkeypatch):
    corpus = write_rows(tmp_path / "a.jsonl", [ROWS[0], {"id": "empty", "document": ""}, ROWS[1]])
    command = "summarize", corpus, "--mode", "cups", "--words", 30
    alone = cli(*command)
    monkeypatch.setattr(ilpsum.Summarizer, "batch_size", 3)
    assert cli(*command) == alone and alone.status == 1

    def run_out_of_memory(*_):
        raise RuntimeError("out of memory")

    monkeypatch.setattr(ilpsum.Summarizer, "read_ahead", run_out_of_memory)
    one_by_one = cli(*command)
    assert one_by_one.out == alone.out and "together failed (out of memory)" in one_by_one.err
