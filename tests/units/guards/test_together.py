import pytest

from ilpsum.analysis.pipeline import analyze
from ilpsum.units.guards.together import rival_cuts
from ilpsum.units.rules import Rules


def rivals(text):
    document = analyze([text])
    cuts = Rules().cuts(document.sentences)[0]
    groups = rival_cuts(document.sentences[0], cuts)
    return [[document.spelling(cuts[i].start, cuts[i].stop) for i in group] for group in groups]


def test_a_verb_keeps_one_of_its_phrases():
    assert rivals("The golfer was born in Perth in 1980.") == [["in Perth", "in 1980"]]


@pytest.mark.parametrize(
    "text",
    [
        "The council approved the plan in Paris on Tuesday.",
        "The mayor spoke about the wall in Paris on Tuesday.",
        "The wall collapsed on Tuesday.",
    ],
)
def test_cuts_are_no_rivals_if_the_verb_keeps_something_else_or_only_one_can_go(text):
    assert rivals(text) == []
