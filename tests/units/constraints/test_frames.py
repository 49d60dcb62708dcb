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
        ("The firm did well. Turning to Europe. Demand was weak. Margins fell to 4%.", [(1,)]),
        ("The firm did well. Turning to Europe. Demand was weak. Total margins fell to 4%.", []),
        ("The firm did well. I'll start with Canada. Margins fell to 4%.", [(1,)]),
        ("The firm did well. Our steel mill segment grew too. Margins rose to 9%.", [(1,)]),
        ("GDP rose 2% in the country. The north did worse. GDP fell 3%.", [(1,)]),
        ("In Europe, demand was weak. Turning to our debt. We repaid $40 million.", []),
        ("In 2015 the firm opened a second mill. Output grew by 23%.", [(0,)]),
        ("In 2015 the firm opened a second mill. Output grew by 23% last year.", []),
        ("The lease ended. In Hill v. Dale a tenant stayed on. The rent was paid. The owner lost.", [(1,)]),
        ("In Hill v. Dale a tenant stayed on. In the present case he left. The owner lost.", []),
        ("Suppose that a key is stolen. The thief can read every message.", [(0,)]),
        ("The lower court observed:\n\nA tenant has no such right.", [(0,)]),
        ("# Proposal\n\nKeys expire in a year.\n\n# Rejected ideas\n\nKeys never expire.", [()]),
    ],
)
def test_a_claim_or_a_figure_needs_its_frame(text, suppliers):
    assert last_needs(text) == suppliers
