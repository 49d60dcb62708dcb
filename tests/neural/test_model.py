import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file

from ilpsum import ModelError
from ilpsum.analysis.pipeline import analyze, outline_of
from ilpsum.neural import model as model_module
from ilpsum.neural.devices import jobs_for
from ilpsum.neural.model import CupsModel
from ilpsum.neural.part import Part
from ilpsum.neural.questions import extractor_items
from ilpsum.neural.reading import NetworkReading
from ilpsum.neural.settings import NETWORKS, Architecture
from ilpsum.support import cache
from ilpsum.support.folders import SHIPPED
from tests.helpers import HARBOR


def test_stored_scores_are_keyed_by_all_that_changes_them(monkeypatch):
    def new_entries(items):
        before, _ = cache.usage("scores")
        CupsModel(SHIPPED / "cups", remember=True).predict("extractor", [items])
        return cache.usage("scores")[0] - before

    part = Part.load(SHIPPED / "cups" / "extractor", "extractor")
    [item] = extractor_items(part.windows, part.vocabulary, analyze(["Nine otters crossed the weir."]), {0})
    assert [new_entries([item]), new_entries([item])] == [1, 0]
    assert new_entries([replace(item, side=item.side[::-1])]) == 1
    monkeypatch.setattr(model_module, "uses_bfloat16", lambda device: "another precision")
    assert new_entries([item]) == 1
    monkeypatch.setattr(model_module, "_LIBRARIES", ("numpy",))
    assert new_entries([item]) == 1


def test_a_new_part_uses_the_revision_of_the_shipped_ones():
    fresh = Part.build("salience", Architecture())
    shipped = CupsModel(SHIPPED / "cups")
    assert {shipped.architecture(name).revision for name in NETWORKS} == {fresh.architecture.revision}


def test_a_part_with_other_keys_is_refused(tmp_path):
    folder = shutil.copytree(SHIPPED / "cups" / "salience", tmp_path / "salience")
    weights = load_file(SHIPPED / "cups" / "salience" / "weights.safetensors")
    save_file({f"other.{key}": value for key, value in weights.items()}, folder / "weights.safetensors")
    with pytest.raises(ModelError, match="do not match its architecture"):
        Part.load(folder, "salience")


def test_the_extractor_needs_only_some_sentences_parsed():
    model, outline = CupsModel(SHIPPED / "cups"), outline_of(HARBOR)
    some = outline.parse(outline.sentences[::3])
    reading = NetworkReading(model, outline, some)
    sentences, words = reading.sentences, reading.words(some)
    assert len(outline.parses.known) == len(some.sentences)
    assert np.flatnonzero(sentences).tolist() == list(some.numbered)
    assert (words[:, 0] > 0).tolist() == [bool(token.stem) for token in some.tokens]

    whole = outline.parse()
    of_whole = NetworkReading(model, outline, whole).words(whole)
    same_tokens = [token.sentence in some.numbered for token in whole.tokens]
    assert np.corrcoef(words[:, 0], of_whole[same_tokens, 0])[0, 1] > 0.9


@pytest.mark.parametrize(("device", "asked", "jobs"), [("cpu", None, None), ("cuda", None, 2), ("cuda", 6, 6)])
def test_a_gpu_gets_few_processes_unless_more_are_asked_for(device, asked, jobs):
    assert jobs_for(torch.device(device), asked) == jobs
