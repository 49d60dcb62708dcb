"""The shipped seam model finds where a sentence stops reading on."""

import pytest

from ilpsum.features.sentences.seams import load_seam_model, tokens

SOUND = "We decided to use a rubber case for the new model."


@pytest.mark.parametrize(
    "before, after",
    [
        ("We decided to use a", "we need a rubber case for the new model."),
        ("We decided to use a rubber case for the", ""),
        ("I think that the", "is too expensive for most people."),
    ],
)
def test_the_seam_is_found_where_it_is(before, after):
    model = load_seam_model()
    chances = model.chances(f"{before} {after}")
    assert chances.argmax() == len(tokens(before))
    assert chances.max() > 0.5 > model.chances(SOUND).sum()


@pytest.mark.parametrize("text", ["", "…", "Yes.", "Ünïcode ² 東京 x_y 1,5th"])
def test_any_text_has_one_gap_more_than_it_has_tokens(text):
    assert len(load_seam_model().chances(text)) == len(tokens(text)) + 1
