import pytest
import spacy

from ilpsum.analysis.parsers import spacy_parser, spacy_shortcuts
from tests.generated import case
from tests.helpers import BODY

TWO_WORD_RULES = "There is no way we're gonna stay. Let's go, y'all, it ain't far. We gotta run. It is nothin'."


@pytest.mark.parametrize("room", [3, 50_000])
def test_remembered_answers_are_those_spacy_gives(monkeypatch, room):
    monkeypatch.setattr(spacy_shortcuts, "_MOST", room)
    texts = [TWO_WORD_RULES, BODY, *("".join(case(seed)[0]) for seed in range(40))] * 2
    plain, remembering = spacy.load(spacy_parser.download()), spacy_parser.load()
    spacy_shortcuts.remember_answers(remembering)
    assert [doc.to_json() for doc in remembering.pipe(texts)] == [doc.to_json() for doc in plain.pipe(texts)]


def test_trees_and_entities_are_those_spacy_finds():
    nlp = spacy_parser.pipeline()
    texts = [*BODY.split("\n\n"), *("".join(case(seed)[0]) for seed in range(20))]
    docs = spacy_shortcuts.annotate(nlp, list(map(nlp.make_doc, texts)))
    assert sum(len(doc.ents) for doc in docs) > 10
    assert [doc.to_json() for doc in docs] == [doc.to_json() for doc in spacy_parser.load().pipe(texts)]
