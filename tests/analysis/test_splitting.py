"""Where sentences end, and which quotation each one lies in."""

import random

import pytest

import ilpsum
from ilpsum.analysis.splitting import split_text

PARAGRAPHS = [  # a bar marks each end of a sentence
    "Dr. Ek met Gen. Ruiz in the U.S. on Jan. 5. |They spoke for an hour.",
    "Lee et al. (2019) found rust in approx. 40 pipes (see Fig. 3). |Art. 14 forbids their use.",
    "J. R. Okafor moved to the U.K. |She works for Acme Inc. as a buyer.",
    'The firm hired J.P. "Jack" Moran. |He left J.P. Morgan in May.',
    "The toll is set by Act No. XII of 1990. |It has not risen.",
    "It falls under Act No. X of 1922. |Is it void? |No. |I think not.",
    "Bring tools, e.g. A-frames and saws. |It costs $4.50 at shop.example.org today.",
    "The mill burned.[3][4] |It was rebuilt.[citation needed] |It still stands.¹² |Tours are free.",
    '"Why now?" Miller asked. |"It is late." |Nobody knew.',
    "It failed (again.) |Was it rust? |Yes! |40 pipes burst.",
    "She waited... and waited. |Then she left.",
    "The dam failed in March.|The repair took a year.|Farmers lost two harvests.",
    "Use os.Path or typing.List in new code.",
    "we met at noon. |nobody else came.",
]


@pytest.mark.parametrize("marked", PARAGRAPHS)
def test_sentence_ends(marked):
    assert split_text(marked.replace("|", "")) == [sentence.strip() for sentence in marked.split("|")]


def test_stops_that_stand_alone_belong_to_no_sentence():
    assert split_text(". . The bus is late. . The train is not. .") == ["The bus is late.", "The train is not."]


def test_splitting_loses_no_word():
    chance = random.Random(0)
    parts = ["The", "wall", "Dr.", "U.S.", "fell.", "why?", '"', "(", ")", "[1]", "...", ".", "3.5", "end.Then", "é"]
    for _ in range(500):
        text = " ".join(chance.choices(parts, k=chance.randint(1, 20)))
        kept = "".join(split_text(text))
        assert kept.replace(" ", "").replace(".", "") == text.replace(" ", "").replace(".", "")


def test_narration_after_a_continued_quotation_is_not_quoted():
    given = ['"We will rebuild the wall.', '"It will take years," Lee said.', "The council approved the plan."]
    assert ilpsum.summarize(given).text.splitlines()[1:] == given[1:]


def test_no_bracket_or_quotation_mark_is_invented():
    sentences = ["The kiln cracked in 1902.[7]", "The 6\" pipe [sic] was the owners' idea.", "It was sold (in part)."]
    assert ilpsum.summarize(" ".join(sentences)).text.splitlines() == sentences


def test_a_closing_mark_with_its_space_on_the_wrong_side_still_closes():
    text = 'She called out "hello there, "and went in. The shop was empty.'
    assert ilpsum.summarize(text).text.splitlines()[1] == "The shop was empty."
