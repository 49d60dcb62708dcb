"""Generated prose, saved in any format, comes back with every sentence unchanged."""

import random

import pytest

from tests.inputs.writers import WRITERS, file_outline

SUBJECTS = [
    "The harbor board",
    "Dr. Okafor",
    "The Associated Press (AP)",
    "A well-known café owner",
    "Copyright law",
    "The World Health Organization (WHO)",
    "Lee's long-term plan",
    "By Friday the union",
]
VERBS = ["may not change", "never mentioned", "paid $4.50 for", "doubled", "questioned", "contributed to"]
OBJECTS = ["the ferry timetable", 'the "final" offer', "212 homes", "Table 2", "this list of fees", "the R&D budget"]
ENDINGS = ["", " in 1976", ", which Port Ellery opposed", " (at least for now)", " - twice", " before 9:30 on Monday"]


def prose(seed):
    """Paragraphs, as lists of sentences that all differ."""
    chance = random.Random(seed)
    sentences = {}
    while len(sentences) < 45:
        subject, verb, thing, ending = map(chance.choice, (SUBJECTS, VERBS, OBJECTS, ENDINGS))
        sentences[f"{subject} {verb} {thing}{ending}."] = None
    left, paragraphs = list(sentences), []
    while left:
        count = chance.randint(1, 5)
        paragraphs.append(left[:count])
        del left[:count]
    return paragraphs


@pytest.mark.parametrize("name", WRITERS)
def test_the_reader_returns_every_word(tmp_path, name):
    for seed in range(40 if name.endswith(".txt") else 4):
        paragraphs = [" ".join(paragraph) for paragraph in prose(seed)]
        blocks = [line for line in file_outline(tmp_path, name, WRITERS[name](paragraphs)) if line != "# Report"]
        assert " ".join(blocks) == " ".join(paragraphs)
        assert all(block.endswith(".") for block in blocks)


@pytest.mark.parametrize("name", WRITERS)
def test_a_budget_larger_than_the_text_returns_every_sentence(cli, tmp_path, name):
    paragraphs = prose(name)
    data = WRITERS[name]([" ".join(paragraph) for paragraph in paragraphs])
    (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    summary = cli("summarize", tmp_path / name, "--words", 2000).out
    assert summary.splitlines() == [sentence for paragraph in paragraphs for sentence in paragraph]
