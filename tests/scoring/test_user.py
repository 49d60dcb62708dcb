"""The user's own scores."""

import json
import sys

import numpy as np
import pytest

import ilpsum
from tests.helpers import BODY, TINY

FACTS = [
    "The council approved a new budget on Monday.",
    "Farmers sold fresh apples at the market.",
    "A storm closed the northern railway line.",
    "The museum bought three rare paintings.",
]
LAST_IS_BEST = "def score(sentences):\n    return [sentence.start for sentence in sentences]\n"


def by_length(sentences):
    return [[len(word) for word in sentence.words] for sentence in sentences]


def wanting(word, otherwise=0.01):
    return lambda sentences: [1 if word in sentence.text else otherwise for sentence in sentences]


@pytest.fixture
def module(tmp_path, monkeypatch):
    """Writes mine.py into the current folder."""
    monkeypatch.chdir(tmp_path)
    yield (tmp_path / "mine.py").write_text
    sys.modules.pop("mine", None)


def test_it_is_called_once_with_the_whole_document():
    calls = []
    summary = ilpsum.summarize(" ".join(FACTS), words=8, scorer=lambda given: calls.append(given) or [1] * len(given))
    (sentences,) = calls
    assert [summary.source_text[s.start : s.end] for s in sentences] == [s.text for s in sentences] == FACTS
    assert isinstance(sentences[0], ilpsum.Sentence) and sentences[0].words == FACTS[0].split()
    with pytest.raises(AttributeError):
        sentences[0].text = ""


@pytest.mark.parametrize("fact", FACTS)
def test_sentence_scores_choose_the_sentence(fact):
    assert ilpsum.summarize(FACTS, words=8, scorer=wanting(fact), coherence=False).text == fact


def test_a_sentences_number_is_shared_among_its_words():
    def whole(sentences):
        return [len(sentence.text) for sentence in sentences]

    def shared(sentences):
        return [[len(s.text) / len(s.words)] * len(s.words) for s in sentences]

    assert ilpsum.summarize(BODY, scorer=whole).pieces == ilpsum.summarize(BODY, scorer=shared).pieces


@pytest.mark.parametrize("factor", [1e-12, 10, 1e15])
def test_scale_does_not_matter(factor):
    scaled = ilpsum.summarize(BODY, scorer=lambda sentences: [factor * np.array(s) for s in by_length(sentences)])
    assert scaled.text == ilpsum.summarize(BODY, scorer=by_length).text


@pytest.mark.parametrize(("value", "kept"), [(-1, False), (1, True)])
def test_negative_words_go_although_there_is_room(value, kept):
    text = ["The council approved the budget (a document of ninety pages) on Monday.", *FACTS[1:]]

    def score(sentences):
        aside = "(a document of ninety pages)".split()
        return [[value if word in aside else 1 for word in sentences[0].words], -1, -1, -1]

    summary = ilpsum.summarize(text, words=14, scorer=score).text
    assert summary.startswith("The council approved") and ("ninety" in summary) == kept


def test_a_negative_sentence_stays_out_although_there_is_room():
    assert ilpsum.summarize(FACTS, words=14, scorer=wanting("council", otherwise=-1)).text == FACTS[0]


def test_the_numbers_drive_the_shortlist_of_a_long_document():
    sentences = [f"The crew repaired {count} boats in the harbor." for count in range(2, 200)]
    sentences.insert(171, FACTS[3])
    summary = ilpsum.summarize(sentences, words=8, scorer=wanting("museum"), coherence=False)
    assert summary.pruned and summary.text == FACTS[3]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda: [1, 2], "2 entries for 4 sentences"),
        (lambda: [1, [1, 2], 1, 1], "sentence 1 2 numbers for 7 words"),
        (lambda: [1, 1, float("nan"), 1], "sentence 2 NaN"),
        (lambda: [1, 1, 1, None], "sentence 3 NaN, None"),
        (lambda: [float("inf"), 1, 1, 1], "an infinity"),
        (lambda: ["high", 1, 1, 1], "not a number"),
        (lambda: None, "returned a NoneType"),
        (lambda: {0: 1}, "returned a dict"),
        (lambda: 1 / 0, "raised ZeroDivisionError"),
        (lambda: (1 / 0 for _ in range(4)), "raised ZeroDivisionError"),
    ],
)
def test_a_fault_names_the_function(answer, cause):
    def my_scores(sentences):
        return answer()

    with pytest.raises(ilpsum.InputError, match=f"my_scores .*{cause}"):
        ilpsum.summarize(FACTS, words=8, scorer=my_scores)


@pytest.mark.parametrize(
    ("source", "name", "cause"),
    [
        ("", "mine", "MODULE:FUNCTION"),
        ("", "absent:score", "ModuleNotFoundError"),
        ("", "mine:score", "AttributeError"),
        ("score = 3", "mine:score", "is no function"),
        ("def score(", "mine:score", "SyntaxError"),
    ],
)
def test_a_scorer_that_cannot_be_loaded_is_wrong_usage(cli, module, source, name, cause):
    module(source)
    for command in (["summarize", TINY, "--scorer"], ["compare", TINY, "--system"]):
        run = cli(*command, name)
        assert run.status == 2 and name in run.err and cause in run.err


def test_compare_reports_the_functions_fault(cli, module):
    module("def score(sentences):\n    return [1]\n")
    run = cli("compare", TINY, "--words", 20, "--system", "mine:score")
    assert run.status == 1 and "the scorer mine:score returned 1 entries" in run.err and "no summary for 12" in run.out


def test_it_works_with_jobs_options_and_labels(cli, module, tmp_path):
    module(LAST_IS_BEST)
    command = ["summarize", TINY, "--words", 20, "--scorer", "mine:score", "--no-compression", "--format", "jsonl"]
    alone = cli(*command, "--jobs", 1).out
    assert cli(*command, "--jobs", 2, "-o", "mine.jsonl").status == 0
    systems = ["--system", "mine:score:compression=false,label=Mine", "--system", "mine.jsonl", "--system", "ilp"]
    mine, file, shipped = json.loads(
        cli("compare", TINY, "--words", 20, *systems, "--jobs", 2, "--format", "json").out
    )["results"]
    assert alone == (tmp_path / "mine.jsonl").read_text() and mine["system"] == "Mine"
    assert mine["rouge"]["rouge1"]["mean"] == file["rouge"]["rouge1"]["mean"] != shipped["rouge"]["rouge1"]["mean"]


def test_resume_refuses_once_the_function_has_changed(cli, module, tmp_path):
    module(
        "def score(sentences):\n    if 'library' in sentences[0].text:\n        raise KeyboardInterrupt\n    return [1] * len(sentences)\n"
    )
    command = ["summarize", TINY, "--words", 20, "--scorer", "mine:score", "-o", "out.jsonl", "--resume"]
    assert cli(*command).status == 130
    journal = (tmp_path / "out.jsonl.partial").read_bytes()
    module(LAST_IS_BEST)
    run = cli(*command)
    assert run.status == 2 and "scorer" in run.err and (tmp_path / "out.jsonl.partial").read_bytes() == journal
