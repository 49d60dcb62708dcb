import textwrap

import pytest

import ilpsum
from ilpsum.analysis.pipeline import analyze
from tests.helpers import BODY, HARBOR


def sentences(content):
    document = analyze(content)
    return [document.spelling(sentence.start, sentence.stop) for sentence in document.sentences]


def wrapped(width, between="\n\n"):
    return between.join(textwrap.fill(p, width, break_on_hyphens=False) for p in HARBOR.split("\n\n"))


FORMS = {
    "wrapped at 70": wrapped(70),
    "wrapped at 50": wrapped(50),
    "wrapped with CRLF": wrapped(78).replace("\n", "\r\n"),
    "a paragraph a line": HARBOR.replace("\n\n", "\n"),
    "byte-order mark": "\ufeff" + HARBOR,
    "no-break spaces": HARBOR.replace("14 million", "14\xa0million"),
    "curly quotes": HARBOR.replace('"We', "“We").replace('"This', "“This").replace('"', "”"),
    "caption and credit": "Photo: The wall in January.\n" + BODY + "\nAnn Lee contributed to this report.",
}


@pytest.mark.parametrize("mode", ["ilp", "cups"])
@pytest.mark.parametrize("form", FORMS)
def test_layout_does_not_change_the_summary(form, mode):
    plain = str.maketrans("“”\xa0", '"" ')
    assert (
        ilpsum.summarize(FORMS[form], mode=mode, words=90).text.translate(plain)
        == ilpsum.summarize(BODY, mode=mode, words=90).text
    )


def test_the_users_characters_stay_intact():
    text = "The café paid 14\xa0euros for “fresh” fish."
    assert ilpsum.summarize(text).text == text


@pytest.mark.parametrize(
    "dateline", ["(CNN)", "(CNN) -- ", "Paris, France (CNN)", "LONDON (Reuters) - ", "WASHINGTON — "]
)
def test_datelines_are_left_out(dateline):
    assert sentences(f"{dateline}The wall fell.") == ["The wall fell."]


def test_an_abbreviation_in_brackets_is_no_dateline():
    text = "The World Health Organization (WHO) warned of floods."
    assert sentences(text) == [text]


def test_list_items_stay_apart():
    found = sentences("The plan has three parts:\n- rebuild the wall\n- raise the road\n3. move the market")
    assert found == ["The plan has three parts:", "rebuild the wall", "raise the road", "move the market"]


def test_given_sentences_keep_their_boundaries():
    given = ["The wall fell. Nobody was hurt.", "and then", "it rained"]
    assert sentences(given) == given


def test_a_quoted_question_stays_with_its_speaker():
    assert len(sentences('"Why is that?" Miller wrote. Nobody answered.')) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a " * 2_600_000, "limit"), ("ab\0cd", "non-text"), ("x" * 9000, "without a space")],
    ids=range(3),
)
def test_what_is_not_prose_is_refused(text, cause):
    with pytest.raises(ilpsum.InputError, match=cause):
        analyze(text)
