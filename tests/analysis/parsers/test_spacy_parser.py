from ilpsum.analysis.parsers import spacy_parser


def test_a_long_run_forgets_the_words_that_it_has_met(monkeypatch):
    first = list(spacy_parser.parse(["The quokkas left.", "The wall fell."]))
    assert "quokkas" in spacy_parser.pipeline().vocab
    monkeypatch.setattr(spacy_parser, "_MOST_WORDS", len(spacy_parser.pipeline().vocab) - 1)
    assert list(spacy_parser.parse(["The wall fell."])) == first[1:]
    assert "quokkas" not in spacy_parser.pipeline().vocab
