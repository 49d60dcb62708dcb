"""A list item is printed with the lead-in that it needs, and a line of a transcript with its own speaker."""

import unicodedata

import pytest

import ilpsum
from tests.helpers import BODY


def summary_around(text, wanted, **options):
    """The scorer wants only the sentence that holds `wanted`."""

    def score(sentences):
        return [10 if wanted in sentence.text else -1 for sentence in sentences]

    return ilpsum.summarize(text, scorer=score, words=25, fill=0, compression=False, **options).text


@pytest.mark.parametrize(
    ("lines", "lead_ins"),
    [
        ("Members must not:\n- park on the quay\n- sell fish without a licence", ["Members must not:"]),
        ("These claims are false:\n1. Boats pay no dues.\n2. Anyone may sell fish.", ["These claims are false:"]),
        ("Guests must not:\n- shout\n- use the pier to:\n  - sell fish", ["Guests must not:", "use the pier to:"]),
    ],
)
def test_an_item_keeps_the_lead_ins_that_it_depends_on(lines, lead_ins):
    *above, item = summary_around(f"{BODY}\n\n{lines}", "sell fish").splitlines()
    assert "sell fish" in item and [line.removeprefix("- ") for line in above] == lead_ins


def test_a_whole_statement_stands_without_a_neutral_lead_in():
    text = f"{BODY}\n\nSome facts:\n- Boats pay dues.\n- Traders sell fish on Fridays."
    assert summary_around(text, "sell fish").removeprefix("- ") == "Traders sell fish on Fridays."


def test_a_lead_in_is_never_printed_alone():
    text = f"{BODY}\n\nMembers must not:\n- sell fish without a licence"
    assert summary_around(text, "Members").endswith("sell fish without a licence")


def test_a_line_of_a_transcript_carries_its_own_speaker():
    talk = "Priya: Could we move the audit to a later week in the spring?\nElena: Yes. I will email Finance.\n"
    talk += "Priya: The auditors would also like to see all of the receipts from last year.\n"
    assert summary_around(talk, "Finance", coherence=False) == "Elena: I will email Finance."


@pytest.mark.parametrize(
    ("written", "typed"),
    [(unicodedata.normalize("NFD", "café"), "café"), ("café", unicodedata.normalize("NFD", "café")), ("ﬁnal", "final")],
)
def test_keep_matches_however_a_letter_is_encoded(written, typed):
    sentence = f"The {written} report is due in May."
    assert sentence in summary_around(f"{BODY}\n\n{sentence}", "no such words", keep=[typed])
