import pytest

from ilpsum.analysis.pipeline import analyze
from ilpsum.units.cuts.cups import cups_cuts
from ilpsum.units.rules import Rules
from tests.helpers import BODY, cut_texts


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("The council approved the plan on Tuesday.", "on Tuesday"),
        ("Ann Lee, the mayor of the town, resigned.", "the mayor of the town"),
        ("The wall, which was built in 1931, collapsed.", "which was built in 1931"),
        ("After the storm ended, the town counted its losses.", "After the storm ended"),
        ("The firm (founded in 1990) sells boats.", "(founded in 1990)"),
        ("The storm flooded the market and closed the road.", "and closed the road"),
        ("But the council approved the plan.", "But"),
        ("Police Chief Mark Dunn closed the road.", "Police Chief"),
    ],
)
def test_optional_phrases_can_be_cut(text, phrase):
    assert phrase in cut_texts(text, Rules().cuts)


def test_without_guards_the_papers_cuts_come_back():
    assert "prosecutors said" in cut_texts("The mayor took the money, prosecutors said.", Rules(guards=False).cuts)
    assert "not" in cut_texts("The council did not approve the plan.", Rules(guards=False).spans)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("The firm has said that it will close the mill.", "has said that it"),
        ("Kareena Shah revealed that the mill will close.", "Kareena Shah revealed"),
        ("Two clerks were jailed for stealing cash from a bank.", "cash"),
    ],
)
def test_only_without_guards_are_a_headlines_cuts_proposed(text, phrase):
    assert phrase in cut_texts(text, Rules(guards=False).spans)
    assert phrase not in cut_texts(text, lambda sentences: [Rules().proposed_spans(sentences[0])])


def test_discourse_satellites_are_cuts_with_syntactic_cuts_inside():
    text = "The town closed the road because the river flooded the bridge on Monday."
    assert cut_texts(text, Rules(syntax=False, discourse=True).cuts) == {
        "because the river flooded the bridge on Monday"
    }
    assert "on Monday" in cut_texts(text, Rules(discourse=True).cuts)


def test_cuts_never_cross():
    for sentence in analyze(BODY).sentences:
        for cuts in (
            Rules(discourse=True).cuts([sentence])[0],
            cups_cuts(sentence),
            *Rules(guards=False).spans([sentence]),
        ):
            assert not any(a.start < b.start < a.stop < b.stop for a in cuts for b in cuts)
