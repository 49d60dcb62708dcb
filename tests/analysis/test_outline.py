"""A text has sentences before it has a parse, and only those that are asked for get one."""

import pytest

from ilpsum.analysis.parsers import spacy_parser
from ilpsum.analysis.pipeline import outline_of

TEXT = "# Harbor\n\nThe wall fell. Nobody was hurt.\n\n## Costs\n\nThe repair is dear. The town will pay."


@pytest.fixture
def batches(monkeypatch):
    """What the real parser was given, call by call."""
    seen, parse = [], spacy_parser.parse

    def watched(texts):
        seen.append(list(texts))
        return parse(seen[-1])

    monkeypatch.setattr(spacy_parser, "parse", watched)
    return seen


def test_sentences_and_their_headings_need_no_parser(batches):
    sentences = outline_of(TEXT).sentences
    assert [(TEXT[raw.start : raw.end], raw.heading) for raw in sentences] == [
        ("The wall fell.", "Harbor"),
        ("Nobody was hurt.", "Harbor"),
        ("The repair is dear.", "Costs"),
        ("The town will pay.", "Costs"),
    ]
    assert batches == []


def test_what_is_asked_for_is_parsed_once_and_in_one_batch(batches):
    outline = outline_of(TEXT)
    first, second, _, last = outline.sentences
    assert list(outline.parse([last, first]).numbered) == [0, 3]
    outline.parse([first, second])
    assert [sorted(batch) for batch in batches] == [[last.text, first.text], [second.text]]


def test_a_sentence_parses_the_same_alone_as_with_the_others():
    def analysis(document):
        return [(token.start, token.word, token.tag, token.dep) for token in document.numbered[2].tokens]

    outline = outline_of(TEXT)
    assert analysis(outline.parse(outline.sentences[2:3])) == analysis(outline_of(TEXT).parse())


def test_a_repeat_is_distinct_only_under_another_speaker():
    outline = outline_of("Ann: I agree.\nBo: I agree.\nAnn: I agree!")
    assert [raw.speaker for raw in outline.distinct] == ["Ann", "Bo"]
