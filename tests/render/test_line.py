import pytest

import ilpsum
from tests.helpers import without


@pytest.mark.parametrize(
    ("text", "phrases", "expected"),
    [
        ("On Monday, the mayor resigned.", ["On Monday"], "The mayor resigned."),
        ("Ann Lee, the mayor, resigned.", ["the mayor"], "Ann Lee resigned."),
        ("When he met Ann Lee, the mayor, he smiled.", ["the mayor"], "When he met Ann Lee, he smiled."),
        ("They met Ann Lee, the mayor, on Monday.", ["the mayor"], "They met Ann Lee on Monday."),
        ("The wall fell, killing two people, police said.", ["killing two people"], "The wall fell, police said."),
        ("She bought a large apple.", ["large"], "She bought an apple."),
        ("She bought an enormous house.", ["enormous"], "She bought a house."),
        ("It was an old European custom.", ["old"], "It was a European custom."),
        ("They hired a new FBI agent.", ["new"], "They hired an FBI agent."),
        ("They waited a whole hour.", ["whole"], "They waited an hour."),
        ("He flew to the U.S. on Monday.", ["on Monday"], "He flew to the U.S."),
        ("He found work in the U.S.", ["in the U.S."], "He found work."),
        ('She praised "Blue Sky," which won a prize.', ["which won a prize"], 'She praised "Blue Sky".'),
        ("On Monday, iPhone sales rose.", ["On Monday"], "iPhone sales rose."),
    ],
)
def test_repairs(text, phrases, expected):
    assert without(text, *phrases) == expected


def test_a_quotation_over_several_sentences_is_closed_and_reopened():
    summary = ilpsum.summarize("“The wall is gone. The boats are lost. We will rebuild,” Lee said.")
    assert summary.text.split("\n") == ["“The wall is gone.”", "“The boats are lost.”", "“We will rebuild,” Lee said."]
    assert [span.text for span in summary.spans if span.kind == "repaired"] == ["”", "“", "”", "“"]


def test_brackets_over_two_sentences_are_balanced():
    assert ilpsum.summarize("(The wall fell. Nobody was hurt.)").text == "(The wall fell.)\n(Nobody was hurt.)"
