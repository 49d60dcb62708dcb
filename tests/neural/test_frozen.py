"""The recipe of cups-large, over a tiny encoder-decoder in BART's place."""

import json
import shutil

import numpy as np
import pytest
import torch
import transformers

import ilpsum
from ilpsum.analysis.pipeline import analyze, outline_of
from ilpsum.features.cut_risk import cut_risks
from ilpsum.inputs.row import Row
from ilpsum.neural import frozen
from ilpsum.neural.int8 import quantize
from ilpsum.neural.items import Windows, spans_of
from ilpsum.neural.labelling import JudgedRow, Viewer, label_row
from ilpsum.neural.model import CupsModel
from ilpsum.neural.part import VOCABULARY
from ilpsum.neural.scorer import NeuralScorer
from ilpsum.neural.settings import NETWORKS, Architecture, Schedule
from ilpsum.neural.teacher import Teacher
from ilpsum.neural.train import train_network
from ilpsum.support.folders import SHIPPED
from ilpsum.units.cuts.cups import cups_cuts
from tests.helpers import HARBOR, ROWS, TINY


@pytest.fixture(scope="module")
def bart(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bart")
    tokenizer = transformers.AutoTokenizer.from_pretrained(Architecture().encoder)
    layers = {
        f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in (("layers", 2), ("ffn_dim", 32))
    }
    torch.manual_seed(0)
    config = transformers.BartConfig(vocab_size=len(tokenizer), d_model=16, pad_token_id=0, **layers)
    transformers.BartForConditionalGeneration(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def losses(folder):
    return json.loads((folder / "model.json").read_text())["training"]["validation_losses"]


def train(cli, part, folder, *options):
    data = "--train", TINY, "--validation", TINY
    return cli("train", "--mode", "cups", "--part", part, *data, "-o", folder, "--steps", 8, *options)


def test_each_part_learns_over_states_that_are_computed_once(cli, tmp_path, bart, monkeypatch):
    encoded, run_encoder = [], frozen.run_encoder

    def watched(encoder, items, **options):
        encoded.extend({tuple(item.ids) for item in items})
        return run_encoder(encoder, items, **options)

    monkeypatch.setattr(frozen, "run_encoder", watched)
    monkeypatch.setattr(frozen, "_REMEMBERED", 0)
    encoder = shutil.copytree(bart, tmp_path / "encoder")
    for part in NETWORKS:
        encoded.clear()
        assert train(cli, part, tmp_path / "model", "--preset", "large", "--encoder", encoder).status == 0
        assert losses(tmp_path / "model" / part)[-1] < losses(tmp_path / "model" / part)[0]
        assert len(encoded) == len(set(encoded))
    shutil.rmtree(encoder)
    model = ilpsum.load(tmp_path / "model")
    assert 20 <= model.summarize(HARBOR, words=40).length <= 40
    assert model.summarize(HARBOR, sentences=2).text.count("\n") == 1


def test_an_encoder_decoder_takes_an_adapter(cli, tmp_path, bart):
    assert train(cli, "plausibility", tmp_path / "model", "--encoder", bart).status == 0
    assert losses(tmp_path / "model" / "plausibility")[-1] < losses(tmp_path / "model" / "plausibility")[0]
    assert ilpsum.load(tmp_path / "model").compress(HARBOR[:400]).text


def test_in_integers_one_huge_wordpiece_does_not_drown_the_others():
    torch.manual_seed(0)
    layers, inputs = torch.nn.Sequential(torch.nn.Linear(64, 32)).requires_grad_(False), torch.randn(2, 9, 64)
    inputs[:, 0] *= 1000
    exact = layers(inputs)
    quantize(layers)
    errors = (layers(inputs) - exact).norm(dim=-1) / exact.norm(dim=-1)
    assert errors.min() > 0 and errors.max() < 0.02


def test_a_frozen_encoder_takes_no_adapter(cli, tmp_path):
    run = train(cli, "salience", tmp_path / "model", "--preset", "large", "--lora-rank", 4)
    assert run.status == 2 and "leave out --lora-rank" in run.err


def test_running_text_is_tokenized_as_the_encoder_knows_it_and_salience_gets_the_same_windows():
    tokenizer = transformers.AutoTokenizer.from_pretrained(Architecture().encoder)
    text = "The council, which met on Monday, voted. Work on the old wall starts in May."
    sentences, windows = analyze(text).sentences, Windows(tokenizer, 64, running=True)
    [item] = windows.of_sentences([sentences])
    assert item.ids == tokenizer(text)["input_ids"]
    cuts = cups_cuts(sentences[1])
    [with_cuts] = windows.of_cuts([sentences], spans_of(sentences[1:], [cuts]))
    assert with_cuts.ids == item.ids
    printed = [tokenizer.decode(item.ids[start:stop]) for start, stop in with_cuts.spans]
    assert printed == [" ".join(token.lower for token in cut.tokens(sentences[1])) for cut in cuts]


@pytest.mark.parametrize("part", NETWORKS)
def test_a_teacher_softens_labels_across_different_windows(part):
    teacher = Teacher(SHIPPED / "cups" / part, part, torch.device("cpu"))
    student = Viewer(part, Architecture(window=32), SHIPPED / "cups" / "extractor" / VOCABULARY)
    task = 0, Row("a", ROWS[0]["document"], (ROWS[0]["summary"],)), student
    hard, soft = (label_row("spacy", False, teacher.viewer, task) for _ in range(2))
    teacher.soften([soft])
    own = {key: p[0] for item, (spans, _) in zip(soft.for_teacher, teacher.part.predict(soft.for_teacher), strict=True) for key, p in zip(item.span_keys, spans, strict=True)}  # fmt: skip
    for before, after in zip(hard.items, soft.items, strict=True):
        expected = 0.2 * before.span_labels[:, 0] + 0.8 * np.array([own[key] for key in before.span_keys])
        assert after.span_labels[:, 0] == pytest.approx(expected, abs=0.002)


def test_a_teacher_reads_one_window_of_a_large_corpus_and_later_labels_stay_hard():
    folder = SHIPPED / "cups" / "extractor"
    teacher = Teacher(folder, "extractor", torch.device("cpu"))
    reader, student = (Viewer("extractor", Architecture(window=size), folder / VOCABULARY) for size in (48, 24))
    row = Row("a", " ".join(row["document"] for row in ROWS[:2]), (ROWS[0]["summary"],))
    labelled = [label_row("spacy", True, reader, (number, row, student)) for number in range(60)]
    teacher.soften(labelled)
    assert {len(own.for_teacher) for own in labelled} == {1}
    assert min(len(own.items) for own in labelled) > 1
    read, is_soft = set(labelled[0].for_teacher[0].word_keys), {True: set(), False: set()}
    for item in (item for own in labelled for item in own.items):
        for key, label in zip(item.word_keys, item.word_labels[:, 0], strict=True):
            is_soft[key in read].add(label not in (0, 1))
    assert is_soft == {True: {True}, False: {False}}


def test_labelled_cuts_teach_plausibility_to_help_the_guard(tmp_path, bart):
    texts = [f"The {animal} crossed the road in May." for animal in "cat dog fox hen cow pig".split()]
    rows = [JudgedRow(text, [text], (text,), cuts=((text.index("in May"), len(text) - 1, True),)) for text in texts]
    architecture = Architecture(str(bart), lora_rank=0, frozen=True)
    train_network("plausibility", rows, tmp_path / "model", architecture, Schedule(steps=16), validation=rows)

    model, outline = CupsModel(tmp_path / "model"), outline_of(texts[0])
    document = outline.parse()
    question = document, document.sentences, [cups_cuts(document.sentences[0])[-1:]]
    [[blended]], [[by_guard]] = NeuralScorer(model, model.combiner, outline).cut_risks(*question), cut_risks(*question)
    assert blended > by_guard + 0.1
