"""Stanza gives tags and trees. It never decides an offset."""

import stanza
from stanza.models.constituency.tree_reader import read_trees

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
    monkeypatch.setattr(stanza_parser, "pipeline", lambda: respelling_pipeline)
    text = f"The wall \x92 fell (at {'x' * 1200}) on Monday. Nobody\x85was hurt."
    tokens = analyze(text, parser="stanza").tokens
    assert {token.tag for token in tokens} == {"NN"}
    assert [text[token.start : token.end] for token in tokens] == [token.word for token in tokens]
    assert [token.start for token in tokens] == [token.start for token in analyze(text).tokens]
