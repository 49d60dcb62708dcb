"""The structure of plain text."""

import pickle

import pytest

import ilpsum
from ilpsum.inputs.source import read_source
from ilpsum.support.hashing import digest
from tests.inputs.writers import outline, read_file


@pytest.mark.parametrize(
    "text",
    [
        "The Associated Press (AP) reported that the dam had failed.",
        "Agence France-Presse (AFP) Chairman Lee resigned.",
        "The National Health Service (NHS) - Britain's largest employer - is hiring.",
        "FALSE - The vaccine causes autism.",
        "WARNING — The ice is thin.",
        "Copyright law changed in 1976, and authors gained new rights.",
        "The dam failed. The firm says that it has all rights reserved.",
        "Poor record keeping contributed to this report.",
        "Updated: The bridge has now reopened.",
        "> 5 mg a day is harmful.",
    ],
)
def test_no_rule_deletes_part_of_a_sentence(text):
    assert outline(f"{text}\n\nNobody was hurt.") == [text, "Nobody was hurt."]


@pytest.mark.parametrize(
    "credit",
    ["By Ann Lee", "Copyright 2015 The Gazette. All rights reserved.", "(Reporting by Ann Lee; editing by Bo Ek)"],
)
def test_credit_lines_are_left_out(credit):
    assert outline(f"{credit}\nThe wall fell.") == ["The wall fell."]


LAYOUTS = {
    "headings": (
        "Town backs a new wall\n\nThe old one fell in the storms of last winter.\n\n## Costs\nIt is dear.\n\nNext steps\n----------\nWork starts soon.",
        [
            "# Town backs a new wall",
            "The old one fell in the storms of last winter.",
            "## Costs",
            "It is dear.",
            "## Next steps",
            "Work starts soon.",
        ],
    ),
    "short lines that state something": (
        "Refund window: 30 days\nWe pay back the full price of every order that comes back unused.\nPostage is not included\nWrite to us if anything is unclear.",
        [
            "Refund window: 30 days",
            "We pay back the full price of every order that comes back unused.",
            "Postage is not included",
            "Write to us if anything is unclear.",
        ],
    ),
    "nested lists": (
        "Guests must not:\n- smoke\n- bring:\n  - dogs\n  - cats\n- shout\n\nThat is all.\n- Thanks go to Lee.",
        [
            "Guests must not:",
            "Guests must not: > smoke",
            "Guests must not: > bring:",
            "bring: > dogs",
            "bring: > cats",
            "Guests must not: > shout",
            "That is all.",
            "> Thanks go to Lee.",
        ],
    ),
    "two turns": (
        "Priya: Could we move it?\nElena: Yes. I will email Finance.",
        ["Priya | Could we move it?", "Elena | Yes. I will email Finance."],
    ),
    "a timed meeting": (
        "[00:01] Grad A: so we start\n[00:04] Dr. Ek (Chair): yes\nGo on, please.\n[00:09] Grad A: right",
        ["Grad A | so we start", "Dr. Ek (Chair) | yes", "Dr. Ek (Chair) | Go on, please.", "Grad A | right"],
    ),
    "labels": ("Note: It rains.\nWarning: It pours.", ["Note: It rains.", "Warning: It pours."]),
    "hyphens": (
        "The pilots said that a well-\nknown channel had sil-\nted up in pre-\nand post-war years.",
        ["The pilots said that a well-known channel had silted up in pre- and post-war years."],
    ),
    "terminal codes": ("\x1b[1;31mThe build\x1b[0m fai\xadled to\x07day.", ["The build failed today."]),
    "a book": (
        "This eBook is free.\r\n\r\n*** START OF THIS PROJECT GUTENBERG EBOOK SALT ***\r\n\r\nProduced by Ann Lee and\r\nfriends\r\n\r\n"
        "[Illustration: A lamp.]\r\n\r\nCHAPTER I.\r\n\r\nThe tide rose.\r\n\r\nEnd of Project Gutenberg's Salt\r\n\r\n*** END OF THIS PROJECT GUTENBERG EBOOK SALT ***\r\nPlease give.",
        ["# CHAPTER I.", "The tide rose."],
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_blocks(name):
    text, expected = LAYOUTS[name]
    assert outline(text) == expected


def test_a_passage_keeps_its_structure():
    passages = [{"text": "It rained."}, {"text": "Ann: Is it o\x02ver?\nBo: It is."}, {"text": "Bring:\n- boots"}]
    assert outline(passages) == ["It rained.", "Ann | Is it over?", "Bo | It is.", "Bring:", "Bring: > boots"]


def test_a_text_of_only_invisible_characters_is_empty():
    with pytest.raises(ilpsum.InputError, match="empty"):
        read_source("\ufeff\u200b \n")


def test_an_extracted_source_can_go_to_a_worker(tmp_path):
    source = read_file(tmp_path, "a.md", "# Rules\n\nDo not:\n\n- run").content
    copy = pickle.loads(pickle.dumps(source))
    assert (read_source(copy), digest(copy)) == (source, digest(source))


def test_table_rows_are_neither_headings_nor_prose():
    text = "Frost came.\n\n| Orchard | Loss |\n|---|---|\n| Marsh | 2% |\n\nNobody was hurt."
    assert outline(text) == ["Frost came.", "Nobody was hurt."]


def test_each_of_several_reports_loses_its_dateline():
    report = "The dam above the town failed on Monday after a week of heavy rain."
    assert outline("Rain fell.\n\n" * 4 + f"OSLO (AP) — {report}")[-1] == report
