"""What a retrieval pipeline needs: text by passage, its own tokenizer, and errors that show the way."""

import json
import re
import shutil
import warnings

import pytest
from transformers import AutoTokenizer

import ilpsum
from ilpsum.evaluation.plan import Shared, plan
from ilpsum.support.folders import SHIPPED
from tests.helpers import BODY, HARBOR, ROWS, read_rows, write_rows

SHORT = [{"id": "a", "text": "The wall fell. The town flooded."}, {"id": 7, "text": "The ferry ran late."}]


def test_each_line_is_filed_under_the_passage_that_it_came_from():
    passages = [{"id": row["id"], "text": row["document"]} for row in ROWS[:4]]
    summary = ilpsum.summarize(passages=passages, words=90)
    texts = summary.by_passage()
    assert list(texts) == list(dict.fromkeys(span.passage for span in summary.spans))
    assert "\n".join(texts.values()) == summary.text
    assert all(span.text in texts[span.passage] for span in summary.spans)


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        (["a", 7], {"a": "The wall fell.\nThe town flooded.", 7: "The ferry ran late."}),
        (["a", "a"], {"a": "The wall fell.\nThe town flooded.\nThe ferry ran late."}),
        ([["x", 1], None], {"['x', 1]": "The wall fell.\nThe town flooded.", None: "The ferry ran late."}),
    ],
)
def test_any_id_names_a_passage(ids, expected):
    summary = ilpsum.summarize(passages=[passage | {"id": name} for passage, name in zip(SHORT, ids, strict=True)])
    assert summary.by_passage() == expected
    assert json.loads(json.dumps(summary.to_dict()))["by_passage"] == {str(k): v for k, v in expected.items()}


def test_a_plain_text_has_no_passages():
    summary = ilpsum.summarize("The wall fell.")
    assert summary.by_passage() == {} and "by_passage" not in summary.to_dict()


def test_the_command_cites_passages_and_documents(cli, tmp_path):
    rows = [{"id": "q", "passages": SHORT}, {"id": "two\nlines\x1b[2J", "document": "It rained."}]
    path = write_rows(tmp_path / "rows.jsonl", rows)
    assert cli("summarize", path, "--cite", "--jobs", 1).out == (
        "[a] The wall fell.\n[a] The town flooded.\n[7] The ferry ran late.\n\n[two lines\ufffd[2J] It rained.\n"
    )
    assert read_rows(cli("summarize", path, "--format", "jsonl", "--jobs", 1).out)[0]["by_passage"]["7"]
    assert cli("summarize", path, "--cite", "--format", "html").status == 2


def test_a_list_of_passages_as_strings_is_told_how_to_pass_them():
    with pytest.raises(ilpsum.BudgetError, match=re.escape("passages=[{'text'")) as caught:
        ilpsum.summarize([" ".join(BODY.split())], words=20, compression=False)
    assert caught.value.minimum_budget == len(BODY.split())
    with pytest.raises(ilpsum.BudgetError) as caught:
        ilpsum.summarize(BODY, words=1)
    assert "passages" not in str(caught.value)


@pytest.mark.parametrize("budget", [20, 45, 80])
def test_a_function_counts_the_tokens(budget):
    with_marks = AutoTokenizer.from_pretrained("sentence-transformers/all-MiniLM-L6-v2").encode
    for tokenizer, count in [(with_marks, lambda text: len(with_marks(text))), (lambda text: len(text) // 4,) * 2]:
        summary = ilpsum.summarize(HARBOR, tokens=budget, tokenizer=tokenizer)
        assert budget / 2 <= summary.length == count(summary.text) <= budget


def test_marks_that_a_tokenizer_adds_are_charged_once():
    sentences = ["The wall fell.", "The town flooded.", "The ferry sank.", "The mayor left."]
    summary = ilpsum.summarize(sentences, tokens=14, fill=1, tokenizer=lambda text: len(text.split()) + 5)
    assert summary.length == 14


@pytest.mark.parametrize(
    ("tokenizer", "error", "message"),
    [
        (lambda text: {"input_ids": [1]}, ilpsum.UsageError, "returned a dict"),
        (str.lower, ilpsum.UsageError, "returned a str"),
        (lambda text: -1, ilpsum.UsageError, "no count"),
        (int, ilpsum.InputError, "raised ValueError"),
        (7, ilpsum.UsageError, "tokenizer must be"),
    ],
)
def test_a_bad_tokenizer_is_named(tokenizer, error, message):
    with pytest.raises(error, match=message):
        ilpsum.summarize(HARBOR, tokens=40, tokenizer=tokenizer)


@pytest.fixture
def trained_with_stanza(tmp_path):
    folder = shutil.copytree(SHIPPED / "ilp", tmp_path / "model")
    stored = json.loads((folder / "model.json").read_text())
    stored["parser"] = stored["training"]["parser"] = "stanza"
    (folder / "model.json").write_text(json.dumps(stored))
    return folder


def test_a_model_uses_its_own_parser_unless_another_is_named(trained_with_stanza):
    summarizer = ilpsum.load(trained_with_stanza)
    with warnings.catch_warnings(action="error"):
        assert summarizer.check_options({}).parser == "stanza"
        assert [system.parser for system in plan(["lead", str(trained_with_stanza)], Shared(50))] == ["stanza"] * 2
    with pytest.warns(ilpsum.IlpsumWarning, match="trained with stanza"):
        assert summarizer.summarize("The wall fell.", parser="spacy").text == "The wall fell."


def test_the_command_warns_of_another_parser(cli, trained_with_stanza, tmp_path):
    path = write_rows(tmp_path / "rows.jsonl", [{"document": "The wall fell."}])
    run = cli("summarize", path, "--model", trained_with_stanza, "--parser", "spacy")
    assert run.out == "The wall fell.\n" and run.err.count("trained with stanza") == 1
