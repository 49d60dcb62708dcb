from itertools import product

import numpy as np
import pytest

import ilpsum
from ilpsum.analysis.pipeline import analyze, outline_of
from ilpsum.decode.solve import solve
from ilpsum.scoring.linear import LinearScorer
from ilpsum.scoring.model import LinearModel
from ilpsum.selection.budget import Budget
from ilpsum.selection.problem import build_candidates, build_problem
from ilpsum.support.folders import SHIPPED
from ilpsum.units.constraints.anaphora import references
from ilpsum.units.constraints.rewrites import name_for
from ilpsum.units.rules import Rules

OPENING = "Angela Moreno has managed the harbor and its large fleet of old fishing boats for a very long time. "


@pytest.mark.parametrize(
    ("second", "keep", "expected"),
    [
        ("She rejected the offer.", "offer", "Angela Moreno rejected the offer."),
        ("Her deputy rejected the offer.", "offer", "Angela Moreno's deputy rejected the offer."),
        ("She'll reject the offer.", "offer", "Angela Moreno will reject the offer."),
        ("She's rejecting the offer.", "offer", "Angela Moreno is rejecting the offer."),
        ("She blamed herself for the loss.", "loss", "Angela Moreno blamed herself for the loss."),
        ("She sold her boat.", "sold", "Angela Moreno sold her boat."),
    ],
)
def test_a_pronoun_without_its_antecedent_is_rewritten(second, keep, expected):
    summary = ilpsum.summarize(OPENING + second, words=8, keep=keep)
    assert summary.text == expected
    assert [span.start for span in summary.spans if span.kind == "rewritten"] == [len(OPENING)]


def test_a_pronoun_with_its_antecedent_stays():
    text = OPENING + "She rejected the offer. The weather was fine for most of that week and the next."
    assert "She rejected" in ilpsum.summarize(text, words=25, keep=["fleet", "offer"]).text


def test_the_switches():
    text = OPENING + "She rejected the offer."
    assert ilpsum.summarize(text, words=8, keep="offer", anaphora=False).text == "She rejected the offer."
    with pytest.raises(ilpsum.BudgetError) as caught:
        ilpsum.summarize(text, words=8, keep="offer", rewrites=False)
    summary = ilpsum.summarize(text, words=caught.value.minimum_budget, keep="offer", rewrites=False)
    assert summary.text.startswith("Angela Moreno has") and summary.text.endswith("She rejected the offer.")


def test_nothing_is_rewritten_inside_a_quotation():
    with pytest.raises(ilpsum.BudgetError):
        ilpsum.summarize(OPENING + '"She rejected the offer," a clerk said.', words=9, keep="offer")


def test_a_name_from_far_back_is_not_used():
    def rewritten(gap):
        document = analyze(OPENING + "She waited. " * gap + "She rejected the offer.")
        return list(references(document))[-1].rewrite(document, threshold=0.5) is not None

    assert rewritten(2) and not rewritten(6)


def test_a_name_does_not_replace_what_may_point_at_one_of_several():
    def named(subject):
        document = analyze(OPENING + f"{subject} had a splinter removed from her arm.")
        pronoun = next(token for token in document.tokens if token.lower == "her")
        return name_for(document, [document.tokens[1], pronoun], pronoun) is not None

    assert named("The storm") and not named("One of the sailors")


def test_a_quoted_i_keeps_its_speaker():
    text = 'The wall fell on Monday after a long and very stormy night. "It is over," Ann Lee said. "I will resign."'
    assert ilpsum.summarize(text, words=10, keep="resign").text == '"It is over," Ann Lee said.\n"I will resign."'


def test_the_it_of_weather_needs_no_antecedent():
    assert ilpsum.summarize(OPENING + "It is raining.", words=4, keep="raining").text == "It is raining."


def test_real_constraints_and_rewrites_equal_enumeration():
    outline = outline_of(
        "Angela Moreno runs the harbor. She met Tom Reed on Monday. He praised her plan. But she resigned."
    )
    scorer = LinearScorer(LinearModel.load(SHIPPED / "ilp"), outline)
    candidates, _ = build_candidates(scorer, Rules(coherence=False), outline.parse(), outline.parse().sentences)
    assert any(unit.replacement for unit in candidates.units) and candidates.clauses
    choices = [np.array(bits) for bits in product([False, True], repeat=len(candidates.units))]
    for words in (5, 9, 13):
        problem = build_problem(candidates, scorer.score(candidates, words), Budget(words).lengths(candidates), words)
        assert problem.value(solve(problem).chosen) == pytest.approx(
            max(map(problem.value, filter(problem.allows, choices)))
        )
