import json

import numpy as np
import pytest
from rouge_score.rouge_scorer import RougeScorer

from ilpsum.evaluation import significance
from ilpsum.evaluation.readability import has_unclear_pronoun, malformed
from ilpsum.evaluation.rouge import METRICS, Rouge
from tests.helpers import ROWS, TINY, write_rows

PREDICTIONS = [{"id": row["id"], "summary": row["document"].replace(". ", ".\n")[:150]} for row in ROWS]


def test_scores_match_rouge_score_whatever_the_order(cli, tmp_path):
    result = json.loads(
        cli(
            "evaluate", write_rows(tmp_path / "p.jsonl", PREDICTIONS[::-1]), "--references", TINY, "--format", "json"
        ).out
    )
    scorer = RougeScorer(METRICS, use_stemmer=True)
    scores = [
        scorer.score(row["summary"], prediction["summary"]) for row, prediction in zip(ROWS, PREDICTIONS, strict=True)
    ]
    for metric in METRICS:
        assert list(result[metric].values()) == pytest.approx(
            100 * np.mean([score[metric] for score in scores], axis=0)
        )
    assert "stopwords:kept" in result["signature"]


def test_durretts_setting_ignores_stop_words():
    assert Rouge("durrett").score("walls falling", ["The wall is falling over there"])[0, 1] == 100


def test_several_references():
    references = ["red wall", "blue door"]
    assert [Rouge(multi_reference=how).score("red wall", references)[0, 2] for how in ("best", "average")] == [100, 50]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (PREDICTIONS[1:], "no prediction for"),
        ([*PREDICTIONS, {"id": "x", "summary": "a"}], "no reference for"),
        (PREDICTIONS * 2, "also at"),
        ([{"id": "ferry", "error": "too small"}, *PREDICTIONS[1:]], "holds an error"),
    ],
)
def test_a_mismatch_is_an_error(cli, tmp_path, rows, cause):
    run = cli("evaluate", write_rows(tmp_path / "p.jsonl", rows), "--references", TINY)
    assert (run.status, run.out) == (1, "") and cause in run.err


def test_references_that_rouge_cannot_read_get_a_warning(cli, tmp_path):
    path = write_rows(tmp_path / "r.jsonl", [{"id": 1, "summary": "стена"}])
    assert "warning" in cli("evaluate", path, "--references", path).err


def test_intervals_cover_a_known_mean_at_their_stated_rate():
    rng = np.random.default_rng(0)
    intervals = [significance.interval(100 * rng.beta(2, 4, 100), seed, resamples=500) for seed in range(400)]
    assert 0.92 <= np.mean([low <= 100 / 3 <= high for low, high in intervals]) <= 0.98


def test_a_paired_test_sees_a_small_steady_gain_and_not_noise():
    rng = np.random.default_rng(0)
    base = rng.normal(30, 10, 200)
    assert significance.paired_p_value(base + rng.normal(0.5, 1, 200), base, 0) < 0.01
    assert significance.paired_p_value(base + rng.normal(0, 1, 200), base, 0) > 0.05
    assert min(significance.corrected([0.03, 0.5, 0.9])) > 0.05


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("The wall,, fell.", "stray comma"),
        ('"It fell.', "unclosed quote"),
        ("It (fell.", "unclosed bracket"),
        ("It hit the.", "dangling last word"),
        ('"It fell," he said.', None),
    ],
)
def test_malformed_sentences(line, fault):
    assert malformed(line) == fault


def test_unclear_pronouns():
    assert has_unclear_pronoun("The wall fell.\nHe said it was over.")
    assert not has_unclear_pronoun("Tom Reed resigned.\nHe said it was over.")
