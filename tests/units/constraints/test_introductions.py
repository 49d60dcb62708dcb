"""A sentence that points to its place on the page needs something that no summary can give."""

import pytest

from ilpsum.analysis.pipeline import outline_of
from ilpsum.units.candidates import Candidates
from ilpsum.units.constraints.introductions import introductions


@pytest.mark.parametrize(
    "text, points",
    [
        ("The server follows the rules described above.", True),
        ("A method with the following signature must be added.", True),
        ("The water rose above the wall.", False),
        ("The road opened the following year.", False),
        ("We sell the following tools: saws and drills.", False),
    ],
)
def test_a_pointer_to_the_page(text, points):
    outline = outline_of(text)
    document = outline.parse()
    candidates = Candidates.build(document, document.sentences, [[]])
    assert [need.suppliers for need in introductions(outline, candidates, document.sentences[0])] == [()] * points
