import pytest

from ilpsum.analysis.pipeline import analyze
from ilpsum.features.cut_risk import MOST_RISK, cut_risks, is_worth_its_risk
from ilpsum.units.cuts.cut import Cut
from ilpsum.units.rules import Rules
from tests.helpers import BODY


@pytest.mark.parametrize("propose", [Rules(discourse=True).cuts, Rules(guards=False).spans])
def test_every_cut_gets_a_probability_that_depends_on_no_other(propose):
    document = analyze(BODY)
    cuts = propose(document.sentences)
    risks = cut_risks(document, document.sentences, cuts)
    assert list(map(len, risks)) == list(map(len, cuts))
    assert all(0 < risk < 1 for own in risks for risk in own)
    sentence, own = document.sentences[-1], cuts[-1]
    assert cut_risks(document, [sentence], [own[:1]]) == [pytest.approx(risks[-1][:1])]


def test_sentences_without_cuts_get_no_risks():
    document = analyze(["It rained.", "The wall fell."])
    assert cut_risks(document, document.sentences, [[], []]) == [[], []]


def test_a_long_cut_may_be_riskier_than_a_short_one_but_only_so_far():
    [sentence] = analyze(
        ["The old wall, which was built by the people of the town in the year 1931, collapsed."]
    ).sentences
    short, long = Cut(1, 2, "adjective"), Cut(4, 17, "relative clause")
    assert is_worth_its_risk(sentence, long, MOST_RISK)
    assert not is_worth_its_risk(sentence, short, MOST_RISK)
    assert not is_worth_its_risk(sentence, long, MOST_RISK + 0.01)


def test_the_rule_that_proposed_a_cut_does_not_change_its_risk():
    document = analyze(["The wall, which was built in 1931, collapsed."])
    cuts = [Cut(3, 8, "relative clause"), Cut(3, 8, "elaboration satellite")]
    [[first, second]] = cut_risks(document, document.sentences, [cuts])
    assert first == second
