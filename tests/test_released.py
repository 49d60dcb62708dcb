"""Every name, flag and JSON field that commit 7a3d540 released. Entries may be added, and never taken out."""

import json

import pytest

import ilpsum
from ilpsum.cli import parse_arguments
from tests.helpers import DATA, HARBOR, TINY, read_rows

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
READING = "--input-format csv --document-field a --summary-field b --id-field c --nyt50"
ROWS = f"a.txt --model m --plausibility 0.5 --salience 0.5 --no-guards --format jsonl -o a --output a --resume --copy-field a --explain {READING} --parser stanza --jobs 2 --device cpu --cluster tcp://127.0.0.1:1"
FLAGS = {
    "summarize": f"{ROWS} --mode cups --words 9 --words reference --chars 9 --ratio 0.5 --tokens 9 --tokenizer t --sentences 2 --focus a --keep a --drop b --decode threshold --decode ilp --block-trigrams --solver highs --time-limit 1 --rewrite-threshold 0.5 --antecedent-threshold 0.5 --no-compression --no-anaphora --no-rewrites --format text --format html --format terminal",
    "compress": ROWS,
    "train": f"--train a b --validation c -o d --output d --init ilp --mode cups --epochs 1 --seed 1 --loss rouge2 --features paper --words reference --units both --trees ilp --no-compression --no-anaphora --no-rewrites --no-guards --part salience --preset paper --encoder e --lora-rank 0 --window 64 --rate 0.1 --batch 2 --steps 2 --plausibility 0.5 {READING} --parser spacy --jobs 1 --device auto",
    "evaluate": f"p --references a b --format json --multi-reference average --rouge durrett {READING}",
    "compare": f"c --system ilp --preset durrett --preset cups --words reference --baseline ilp --seed 1 --format markdown --format latex --format csv --format json -o a --output a --results r --sweep words=1,2 --plot a.png --multi-reference best --rouge cups {READING} --parser spacy --jobs 1 --device mps --cluster c",
    "prepare": f"c {READING} --parser spacy --jobs 1 --cluster c",
    "download": "--mode cups --parser stanza",
    "cache": "--clear parses scores results downloads",
}
FORMATS = "text markdown html pdf word jsonl json csv parquet story nyt conll"


@pytest.mark.parametrize("command", FLAGS)
def test_released_flags_are_accepted(command):
    assert callable(parse_arguments([command, *FLAGS[command].split()]).run)


@pytest.mark.parametrize("name", FORMATS.split())
def test_released_input_formats_are_accepted(name):
    assert parse_arguments(["summarize", "--input-format", name]).input_format == name


def test_released_errors_keep_their_bases():
    assert issubclass(ilpsum.BudgetError, ilpsum.InputError) and ilpsum.BudgetError("no", 7).minimum_budget == 7
    assert issubclass(ilpsum.InputError, ValueError) and issubclass(ilpsum.UsageError, ValueError)
    assert all(issubclass(e, ilpsum.IlpsumError) for e in (ilpsum.InputError, ilpsum.UsageError, ilpsum.ModelError))
    assert issubclass(ilpsum.IlpsumWarning, UserWarning) and ilpsum.__version__


@pytest.mark.parametrize(
    "options",
    [
        {"words": 40, "sentences": 2, "compression": False, "rewrites": False, "guards": False, "explain": True},
        {"chars": 300, "anaphora": False, "parser": "spacy", "solver": "highs", "time_limit": 30, "decode": "ilp"},
        {"ratio": 0.2, "rewrite_threshold": 0.9, "antecedent_threshold": 0.5},
        {"tokens": 70, "tokenizer": ENCODER, "focus": "cost", "keep": ["sea wall"], "drop": "Saltmarsh"},
        {"mode": "cups", "decode": "threshold", "plausibility": 0.5, "salience": 0.4, "block_trigrams": True},
    ],
)
def test_released_keywords_give_a_summary(options):
    summary = ilpsum.summarize(text=HARBOR, **options)
    assert isinstance(summary, ilpsum.Summary) and 0 < summary.length <= (summary.budget or len(HARBOR.split()))


def test_released_methods():
    ilp, cups = ilpsum.load(), ilpsum.load(model="cups", device="cpu")
    assert isinstance(ilp, ilpsum.Summarizer) and (ilp.mode, cups.mode) == ("ilp", "cups")
    assert [str(s) for s in ilp.summarize_many(texts=["It rained.", ["It fell."]], errors="raise", words=9)] == [
        "It rained.",
        "It fell.",
    ]
    assert cups.compress(text="The wall fell.", plausibility=0.5).text == "The wall fell."
    for summarize in (ilp.summarize, ilpsum.summarize):
        summary = summarize(passages=[{"id": "a", "text": "The wall fell."}])
        assert summary.passages == (("a", 0),) and summary.spans[0].passage == "a"
    assert "The wall fell." in summary._repr_html_()


def test_released_classes_keep_their_fields_in_order():
    span = ilpsum.Span(0, 2, "copied", "It", "a")
    piece = ilpsum.Piece("sentence", "It", ((0, 2),), 0, True, 1.0, (("words", 1.0),), 0.1, 0.2, "why", "a")
    summary = ilpsum.Summary("It", 1, 5, "words", True, False, (span,), (piece,), "It", 0.0, (("a", 0),))
    record = json.loads(json.dumps(summary.to_dict()))
    assert record.items() >= {"summary": "It", "length": 1, "budget": 5, "unit": "words", "optimal": True, "pruned": False, "compression_rate": 0.0}.items()  # fmt: skip
    assert record["spans"][0].items() >= {"start": 0, "end": 2, "kind": "copied", "text": "It", "passage": "a"}.items()
    assert record["pieces"][0].items() >= {"kind": "sentence", "text": "It", "ranges": [[0, 2]], "sentence": 0, "kept": True, "score": 1.0, "features": [["words", 1.0]], "plausibility": 0.1, "salience": 0.2, "forced_by": "why", "passage": "a"}.items()  # fmt: skip
    assert summary.source_text == "It"


def test_released_json_fields_of_the_commands(cli):
    (row,) = read_rows(cli("summarize", DATA / "orchard.md", "--format", "jsonl").out)
    assert {"id", "summary", "length", "budget", "unit", "spans", "pieces", "source_text"} <= row.keys()
    (row,) = read_rows(cli("summarize", DATA / "harbor.txt", "--format", "jsonl", "--words", 1).out)
    assert {"id", "error", "minimum_budget"} <= row.keys()
    scores = json.loads(cli("evaluate", TINY, "--references", TINY, "--format", "json").out)
    assert {"rouge1", "rouge2", "rougeLsum", "documents", "signature"} <= scores.keys()
    assert scores["rouge1"] == {"precision": 100, "recall": 100, "f1": 100}
    table = json.loads(cli("compare", TINY, "--system", "lead", "--format", "json").out)
    assert {"results", "baseline", "measure", "documents", "signature"} <= table.keys()
    fields = "system rouge words compression_rate unclear_pronouns malformed_sentences documents_per_second failed"
    assert set(fields.split()) <= table["results"][0].keys()
    assert {"mean", "low", "high", "p_value"} <= table["results"][0]["rouge"]["rouge1"].keys()
