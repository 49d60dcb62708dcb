import pytest
from transformers import AutoTokenizer

import ilpsum
from tests.helpers import HARBOR, ROWS


@pytest.fixture(scope="module", params=["ilp", "cups"])
def summarizer(request):
    return ilpsum.load(request.param)


def test_focus_brings_in_related_content(summarizer):
    assert "1931" not in summarizer.summarize(HARBOR, words=30).text
    assert "1931" in summarizer.summarize(HARBOR, words=30, focus="When was the original wall built?").text


def test_keep_forces_a_phrase_in_and_says_so(summarizer):
    summary = summarizer.summarize(HARBOR, words=50, keep=["former harbor pilot", "contractor in july"])
    assert "former harbor pilot" in summary.text and "contractor in July" in summary.text
    assert any("must be kept" in (piece.forced_by or "") for piece in summary.pieces)


@pytest.mark.parametrize("words", [50, 1000])
def test_drop_keeps_a_phrase_out(summarizer, words):
    text = summarizer.summarize(HARBOR, words=words, drop=["sea wall", "Okafor"]).text
    assert text and "sea wall" not in text and "Okafor" not in text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"keep": "volcano"}, "no sentence"),
        ({"keep": "sea wall", "drop": "wall"}, "cannot both"),
        ({"keep": "another foot", "words": 5}, 'keeping "another foot" needs'),
        ({"keep": "contractor", "drop": "choose"}, "no summary of any length"),
    ],
)
def test_an_impossible_demand_says_why(options, cause):
    with pytest.raises(ilpsum.InputError, match=cause):
        ilpsum.summarize(HARBOR, **options)


@pytest.mark.parametrize("name", ["openai-community/gpt2", "sentence-transformers/all-MiniLM-L6-v2"])
def test_a_token_budget_holds_on_the_printed_text(name):
    tokenizer = AutoTokenizer.from_pretrained(name)
    for budget in (15, 40, 77):
        summary = ilpsum.summarize(HARBOR, tokens=budget, tokenizer=name)
        assert budget / 2 <= summary.length == len(tokenizer.encode(summary.text, add_special_tokens=False)) <= budget


def test_passages_share_a_budget_and_spans_name_them(summarizer):
    texts = {row["id"]: row["document"] for row in ROWS[:4]}
    summary = summarizer.summarize(passages=[{"id": name, "text": text} for name, text in texts.items()], words=70)
    assert summary.length <= 70 and len({span.passage for span in summary.spans}) > 1
    assert all(texts[s.passage][s.start : s.end] == s.text for s in summary.spans if s.kind == "copied")


def test_a_phrase_to_drop_is_cut_although_the_learned_guard_would_keep_it(monkeypatch):
    monkeypatch.setattr("ilpsum.selection.offer.is_worth_its_risk", lambda *_: False)
    summary = ilpsum.summarize(HARBOR, keep="sea wall", drop="Tuesday")
    assert "voted to spend $14 million rebuilding the sea wall, which collapsed" in summary.text
