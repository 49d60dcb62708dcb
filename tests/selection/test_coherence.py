"""The sentence models inside the ILP. A scorer that wants one line shows what that line brings with it."""

import numpy as np
import pytest

import ilpsum
from ilpsum.analysis.pipeline import outline_of
from ilpsum.features.faults import DANGLING
from ilpsum.scoring.linear import LinearScorer
from ilpsum.scoring.model import LinearModel
from ilpsum.selection.coherence import add_caution
from ilpsum.selection.problem import build_candidates, parse_candidates
from ilpsum.support.folders import SHIPPED
from ilpsum.units.candidates import SLACK, Candidates
from ilpsum.units.cuts.cut import Cut
from tests.helpers import HARBOR

LEAD = "Norway and Iceland signed a fishing treaty in Oslo on Monday, ending a ten-year dispute over mackerel."
STORY = "\n\n".join(
    [
        LEAD,
        "Foreign Minister Ingrid Solberg led the talks for Norway during the last two years.",
        "Solberg said that mackerel catches in both countries would fall by a fifth next year.",
        "A group of trawler owners in Bergen has proposed a plan to compensate fishing crews.",
        "This plan would cost about $40 million.",
        "Click here to watch more videos and sign up for our newsletter.",
        "Mackerel stocks in the North Atlantic have halved since 2015, according to marine scientists.",
    ]
)


def wanting(phrase, text=STORY, words=45, **options):
    def scorer(sentences):
        return [10 if phrase in sentence.text else -1 for sentence in sentences]

    return ilpsum.summarize(text, words=words, scorer=scorer, fill=0, **options).text


def test_a_line_brings_the_sentence_that_it_leans_on():
    assert "proposed a plan" in wanting("This plan")
    assert wanting("This plan", coherence=False) == "This plan would cost about $40 million."


def test_a_first_bare_surname_becomes_the_full_name():
    assert "Ingrid Solberg said" in wanting("Solberg said")
    assert "Ingrid Solberg said" not in wanting("Solberg said", rewrites=False)
    assert "Ingrid Solberg said" not in wanting("Solberg said", coherence=False)


def test_a_label_that_comes_after_a_bare_surname_is_not_its_full_name():
    text = f"{LEAD} Solberg said that the quota was fair. The text is shelved as Rigsarkiv Solberg 12 in the archive."
    assert "Solberg said" in (summary := wanting("Solberg said", text, words=28, compression=False))
    assert "Rigsarkiv" not in summary


def test_a_later_surname_stays_as_it_is():
    summary = wanting("Solberg", words=60, compression=False)
    assert summary.count("Ingrid") == 1 and "\nSolberg said" in summary


def test_a_teaser_stays_out_unless_it_is_demanded():
    assert "Click" in wanting("Click", coherence=False)
    assert "Click" not in wanting("Click")
    assert "Click" in wanting("Click", keep=["more videos"])


def test_the_shipped_model_opens_on_the_point_and_not_the_hook():
    assert ilpsum.summarize(f"What a difference a day makes.\n\n{STORY}", words=35).text.startswith(
        "Norway and Iceland"
    )


def test_passages_on_one_event_say_it_once():
    again = "Iceland and Norway on Monday signed a treaty on fishing in Oslo that ends their dispute over mackerel."
    passages = [{"id": "a", "text": STORY}, {"id": "b", "text": f"{again} Crews in Reykjavik plan a strike in May."}]
    assert ilpsum.summarize(passages=passages, words=50).text.count("signed") == 1


def test_a_need_costs_only_while_it_is_unmet():
    model = LinearModel.load(SHIPPED / "ilp")
    scorer = LinearScorer(model, outline_of(STORY))
    candidates, _ = build_candidates(scorer, model.rules, *parse_candidates(scorer, scorer.outline.sentences))

    def dangling(*sentences):
        chosen = np.array([unit.sentence.index in sentences and bool(unit.tokens) for unit in candidates.units])
        for clause in candidates.clauses:
            if clause.on and candidates.units[clause.on[-1]].kind == SLACK and not clause.holds(chosen):
                chosen[clause.on[-1]] = True
        return sum(odds for unit, fault, odds in candidates.risks if fault == DANGLING and chosen[unit])

    assert dangling(0) == 0
    assert dangling(0, 4) > 0.5 > dangling(0, 3, 4) - dangling(0, 3)


@pytest.mark.parametrize("words", [100, 150])
def test_a_budget_of_a_hundred_words_or_more_is_nearly_filled(words):
    assert ilpsum.summarize(HARBOR, words=words).length >= 0.85 * words


def test_fill_sets_the_least_share_of_the_budget():
    assert ilpsum.summarize(HARBOR, words=45, fill=0.95).length >= 43
    assert wanting("Mackerel stocks", words=500).count("\n") < 2  # though the whole text would fit


@pytest.mark.parametrize("words, padding, is_risky", [(100, 20, True), (100, 0, False), (50, 20, False)])
def test_a_long_summary_distrusts_cuts_in_long_sentences(words, padding, is_risky):
    document = outline_of(f"The wall, which was built in 1931, collapsed{' very' * padding} slowly.").parse()
    candidates = Candidates.build(document, document.sentences, [[Cut(3, 8, "relative clause")]])
    add_caution(candidates, words)
    assert any(odds > 0 for _, _, odds in candidates.risks) == is_risky
