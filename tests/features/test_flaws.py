"""Sentences that are broken off, or mixed with what is not prose."""

from collections import Counter

import pytest

from ilpsum.analysis.pipeline import outline_of
from ilpsum.features.sentences.flaws import Flaws
from ilpsum.features.sentences.small_talk import Topic
from ilpsum.support.words import stems

PROSE = "The council closed the harbor road on Monday. Engineers found cracks in the sea wall beside it."
MEETING = "Bo: Um, fine.\nAnn: Uh, good.\nBo: Um, the price is, uh, low.\nAnn: "


def flaw(text, place=-1):
    outline = outline_of(text)
    return Flaws(outline).of(outline.parse([outline.sentences[place]]).sentences[0])


@pytest.mark.parametrize(
    "sentence",
    [
        "The repair will take until the",
        "The repair may take years, and ...",
        "Storm damage at the harbor The repair will take a year.",
        "Ida Moss, left, inspects the wall with an engineer.",
        "Photo by Ida Moss The wall is a century old.",
        "The costs are shown in Table 3.",
        "Sign up for our newsletter to learn more.",
        "Update, 5:12 p.m.: The council has closed the road.",
        "The wall, seen here in 2012, is a century old.",
        "This story has been updated with the vote.",
        "The wall cost [inaudible] million dollars.",
        "Provides a barrier against the sea.",
        "A long and costly repair of the old harbor wall.",
        "The repair will take a year. the wall is old.",
    ],
)
def test_a_flawed_sentence(sentence):
    assert flaw(f"{PROSE}\n\n{PROSE} {sentence}") > 0.5


@pytest.mark.parametrize(
    "sentence",
    [
        "The repair will take a year.",
        "Keep away from the wall.",
        'The mayor said, "We will rebuild it."',
        "The Bank of England lent the money, according to The Times.",
        "Drivers may turn left, right or back.",
    ],
)
def test_a_sound_sentence(sentence):
    assert flaw(f"{PROSE}\n\n{sentence}") < 0.1


def test_both_halves_of_a_sentence_that_a_blank_line_parts():
    text = f"{PROSE} The wall falls under Order No.\n\n12 of the harbor board, and the board must pay."
    assert flaw(text, -2) > 0.7 and flaw(text, -1) > 0.7


def test_a_page_number_is_told_from_a_quantity_by_its_neighbours():
    sentence = "The council hired 213 engineers for the wall."
    page = " ".join([PROSE] * 12)
    assert flaw(f"{page} {sentence}") < 0.1
    assert flaw(f"It was 211 closed. {page} It was 212 cracked. {page} {sentence}") > 0.5


def test_a_word_that_the_text_spells_whole_elsewhere_is_split():
    assert flaw(f"{PROSE} The engi neers will repair the wall.") >= 0.3
    assert flaw(f"{PROSE} The salePrice field is new. It holds the sale price of a ticket.") < 0.1


def test_notes_are_not_held_to_full_stops_or_capitals():
    assert flaw("we closed the road\n\nengineers found cracks\n\nthe repair starts in May") < 0.1


def test_a_restart_is_likelier_to_be_broken_than_a_fluent_turn():
    assert flaw(f"{MEETING}We decided to use a rubber case.") < 0.3
    assert flaw(f"{MEETING}And if the we could maybe it's a sort of a case for the.") > 0.7


def test_a_flawed_sentence_gives_way_in_a_ranking():
    outline = outline_of(f"The costs are shown in Table 3. {PROSE}")
    assert [raw.index for raw in Flaws(outline).soundest_first(outline.sentences)] == [1, 2, 0]


@pytest.mark.parametrize(
    "sentence",
    [
        "(The old wall was built by convicts.)",
        "The wall is weak (see the survey in the appendix).",
        "I'm very pleased to welcome the harbor master.",
        "In Section 2, we describe the wall.",
        "Engineers blame the old sea defences Cracks appeared in May.",
        "The wall is, you know, a century old.",
    ],
)
def test_an_aside_or_a_courtesy_is_a_lesser_flaw(sentence):
    assert 0.3 <= flaw(f"{PROSE}\n\n{sentence}") < 0.7


def test_a_doubtful_stop_counts_only_in_a_text_that_is_chopped_elsewhere():
    halves = "The order was signed by the Dy.\n\nCommissioner of the port after a long delay."
    chopped = "The board met and.\n\nvoted to close it.\n\nThe owners went to the.\n\ncourt in May."
    assert flaw(f"{PROSE}\n\n{halves}", -2) < 0.5 < flaw(f"{PROSE}\n\n{chopped}\n\n{halves}", -2)


def test_a_dash_in_speech_marks_a_restart():
    assert flaw(f"{MEETING}We did — we tried a rubber case.") > 0.6


def test_a_spoken_condition_needs_its_consequence():
    assert flaw(f"{MEETING}If we want to use a rubber case.") > 0.6
    assert flaw(f"{MEETING}If we use a rubber case, it will cost more.") < 0.3


def test_talk_is_known_by_its_asides_where_the_pauses_were_left_out():
    talk = "It was, like, a long day. We were, you know, tired. I mean, we had walked for hours. We slept well."
    assert Flaws(outline_of(talk)).is_talk
    assert not Flaws(outline_of(f'{PROSE} She said: "{talk}"'.replace(". We", ", we").replace(". I", ", I"))).is_talk


def test_small_talk_has_no_word_of_the_topic():
    topic = Topic(Counter(stems("The remote needs a rubber case and one battery. " * 5)))
    assert topic.idleness("We chose a rubber case for the remote.") == 0
    assert topic.idleness("You have a big list of things to do.") > topic.idleness("I lost the battery.") > 0
