"""A verbatim transcript is read without its hesitations, and any other text as it is."""

import pytest

import ilpsum
from ilpsum.analysis.pipeline import outline_of

OTHERS = "Bo: Um, fine.\nAnn: Uh, good.\nBo: Um, the p price is, uh, low.\n"


@pytest.mark.parametrize(
    "spoken, fluent",
    [
        ("Um, we should, uh, paint the the case.", "We should paint the case."),
        ("We can we can order the bat- batteries, uh.", "We can order the batteries."),
        ("It is, you know, too late.", "It is too late."),
        ("As you know, it is too late.", "As you know, it is too late."),
        ("Okay, well, the r remote is ready.", "The remote is ready."),
        ("Yeah we need a, mm, rubber case.", "We need a rubber case."),
        ("W it's a rubber case.", "It's a rubber case."),
        ("It comes in red, uh, green and blue.", "It comes in red, green and blue."),
        ("The code is two two four, and she had had it.", "The code is two two four, and she had had it."),
    ],
)
def test_what_is_left_of_a_spoken_sentence(spoken, fluent):
    assert outline_of(f"{OTHERS}Ann: {spoken}").sentences[-1].text == fluent


def test_a_turn_that_only_hesitates_is_no_sentence():
    assert len(outline_of(f"{OTHERS}Ann: Um.").sentences) == len(outline_of(OTHERS).sentences)


def test_prose_that_quotes_a_hesitation_keeps_it():
    text = 'The minister said "um, um, perhaps" and left. He was very very tired.'
    assert ilpsum.summarize(text).text.replace("\n", " ") == text


def test_spans_still_point_into_the_source():
    text = f"{OTHERS}Ann: Uh, we will, um, ship the the remote in May."
    summary = ilpsum.summarize(text, words=60)
    assert summary.text.endswith("Ann: We will ship the remote in May.")
    copied = [span for span in summary.spans if span.kind == "copied"]
    assert copied and all(text[span.start : span.end] == span.text for span in copied)
