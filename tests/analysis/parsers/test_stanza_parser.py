"""Stanza gives tags and trees. It never decides an offset."""

from functools import cache

import pytest
import stanza
from stanza.models.constituency.tree_reader import read_trees

import ilpsum
from ilpsum.analysis.parsers import stanza_parser
from ilpsum.analysis.pipeline import analyze


def respelling_pipeline(sentences):
    """Stanza's own objects, with every word replaced as Stanza replaces a very long one."""
    document = stanza.Document(
        [[{"id": i, "text": "<UNK>", "xpos": "NN"} for i, _ in enumerate(words, 1)] for words in sentences]
    )
    for sentence in document.sentences:
        sentence.constituency = read_trees(f"(ROOT (NP {'(NN <UNK>) ' * len(sentence.words)}))")[0]
    return document


def test_offsets_hold_whatever_stanza_does_to_a_word(monkeypatch):
    monkeypatch.setattr(stanza_parser, "pipeline", lambda device: respelling_pipeline)
    text = f"The wall \x92 fell (at {'x' * 1200}) on Monday. Nobody\x85was hurt."
    tokens = analyze(text, parser="stanza").tokens
    assert {token.tag for token in tokens} == {"NN"}
    assert [text[token.start : token.end] for token in tokens] == [token.word for token in tokens]
    assert [token.start for token in tokens] == [token.start for token in analyze(text).tokens]


@pytest.mark.filterwarnings("ignore:the model was trained with spacy")
@pytest.mark.parametrize(("device", "given"), [("auto", None), ("cpu", "cpu")])
def test_stanza_is_put_on_the_device_that_was_asked_for(monkeypatch, device, given):
    devices = []
    monkeypatch.setattr(stanza, "Pipeline", lambda *_, device, **__: devices.append(device) or respelling_pipeline)
    monkeypatch.setattr(stanza_parser, "pipeline", cache(stanza_parser.pipeline.__wrapped__))
    ilpsum.load(device=device).summarize(f"The wall fell on the {device} side.", parser="stanza")
    assert devices == [given]
