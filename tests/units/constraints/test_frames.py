"""A sentence that holds only within the frame of the one before it."""

import pytest

from ilpsum.analysis.pipeline import outline_of
from ilpsum.units.candidates import Candidates
from ilpsum.units.constraints.frames import frames


def last_needs(text):
    outline = outline_of(text)
    document = outline.parse()
    candidates = Candidates.build(document, document.sentences, [[] for _ in document.sentences])
    return [need.suppliers for need in frames(outline, candidates, document.sentences[-1])]


@pytest.mark.parametrize(
    "text, suppliers",
    [
        ("The tenant argued that the notice was late. The lease is still in force.", [(0,)]),
        ("The tenant argued that the notice was late. We hold that it was not.", []),
        ("Sales rose 5% this year. The toy division did worse. Sales fell 9%.", [(1,)]),
        ("Sales rose 5% this year. The toy division did worse. In Europe, sales fell 9%.", []),
    ],
)
def test_a_claim_or_a_figure_needs_its_frame(text, suppliers):
    assert last_needs(text) == suppliers
