from collections import Counter

import pytest

import ilpsum
from ilpsum.evaluation.readability import malformed
from tests.generated import case, check
from tests.helpers import BODY, HARBOR, ROWS

pytestmark = pytest.mark.filterwarnings("ignore::ilpsum.IlpsumWarning")


@pytest.fixture(scope="module", params=["ilp", "cups"])
def summarizer(request):
    return ilpsum.load(request.param)


def test_generated_documents_keep_the_promises(summarizer):
    outcomes = Counter(check(summarizer, *case(seed)) for seed in range(400 if summarizer.mode == "ilp" else 80))
    assert outcomes["summary"] > outcomes["too small"] > 0


@pytest.mark.parametrize("chars", [5, 18, 66])
def test_cuts_that_together_cover_a_sentence_leave_it_a_word(summarizer, chars):
    text = "(A 9-year-old boy approved her plan in Paris.)  - Two firms has quickly rebuilt $4.5 million, police said; "
    assert check(summarizer, text, {"chars": chars, "guards": False}) == ("summary" if chars > 30 else "too small")


@pytest.mark.parametrize("words", [12, 25, 50, 100, 200])
def test_a_story_fills_most_of_its_budget_with_sound_sentences(summarizer, words):
    summary = summarizer.summarize(HARBOR, words=words)
    assert 0.7 * words <= summary.length <= words
    assert summary.optimal
    assert [line for line in summary.text.split("\n") if malformed(line)] == []
    assert summary == summarizer.summarize(HARBOR, words=words)


@pytest.mark.parametrize("solver", ["highs", "pulp", "pulp:cbc"])
def test_every_solver_prints_the_same_summary(solver):
    assert ilpsum.summarize(HARBOR, solver=solver).text == ilpsum.summarize(HARBOR).text


def test_a_time_limit_gives_a_summary_and_says_what_was_proven():
    summary = ilpsum.summarize(HARBOR, words=120, solver="highs", time_limit=1e-6)
    assert 60 <= summary.length <= 120
    assert not summary.optimal or summary.text == ilpsum.summarize(HARBOR, words=120).text


@pytest.mark.parametrize("text", ["Hello", "It rained.", "He left. She stayed (for now), and they waited."])
def test_a_text_that_fits_comes_back_whole(summarizer, text):
    assert summarizer.summarize(text, words=50).text.split() == text.split()


def test_the_minimum_budget_is_the_smallest_that_works(summarizer):
    for row in ROWS[:4]:
        with pytest.raises(ilpsum.BudgetError) as caught:
            summarizer.summarize(row["document"], words=1)
        least = caught.value.minimum_budget
        assert summarizer.summarize(row["document"], words=least).length == least
        with pytest.raises(ilpsum.BudgetError):
            summarizer.summarize(row["document"], words=least - 1)


def test_a_repeated_sentence_appears_once(summarizer):
    line = "The council voted to rebuild the sea wall in Port Ellery."
    text = BODY.replace("\n\n", f"\n\n{line}\n\n")
    for options in ({"words": 150}, {"words": 2000}, {}):
        assert summarizer.summarize(text, **options).text.count(line[:35]) <= 1


def test_a_transcript_without_punctuation_gets_a_summary_or_the_cause(summarizer):
    text = "so we went down to the harbor and the wall was gone and the boats were all over the road " * 3
    assert summarizer.summarize(text * 4, words=200).length <= 200
    with pytest.raises(ilpsum.BudgetError, match="no sentence punctuation"):
        summarizer.summarize(text, words=1)


def test_odd_words_are_kept_or_cut_whole(summarizer):
    text = (
        "The well-known firm sold its state-of-the-art scanner for $1,299.99 at https://example.org/a-b?c=1 on Monday. "
        "Its 45-year-old founder, a self-taught engineer 🙂, praised the anti-glare screen in a long-awaited talk."
    )
    words = {word.strip(".,").lower() for word in text.split()}
    for budget in range(14, 30, 3):
        summary = summarizer.summarize(text, words=budget, rewrites=False)
        assert {word.strip(".,").lower() for word in summary.text.split()} <= words


def test_text_that_is_not_english_gets_a_warning(summarizer):
    text = "Der Stadtrat hat am Dienstag beschlossen, die Mauer am Hafen neu zu bauen. Die Arbeiten sollen im Herbst beginnen und zwei Jahre dauern."
    with pytest.warns(ilpsum.IlpsumWarning, match="English"):
        summarizer.summarize(text, words=50)


def test_a_long_document_is_summarized_from_all_its_length(summarizer):
    chapters = [
        row["document"].replace(" the ", f" the {name} ")
        for name in "red blue green gray pink tan gold dark pale old".split()
        for row in ROWS[1:6]
    ]
    text = "\n\n".join([*chapters, BODY, *(row["document"] for row in ROWS[6:])])
    summary = summarizer.summarize(text, words=100)
    assert summary.pruned and summary.length <= 100
    assert max(span.start for span in summary.spans) > len(text) / 3
    long = summarizer.summarize(text, ratio=0.03)
    assert long.budget / 2 <= long.length <= long.budget


def test_summarize_many_raises_or_yields_errors():
    summarizer, texts = ilpsum.load(), ["It rained.", " ", 7, ["It snowed."]]
    results = list(summarizer.summarize_many(texts, errors="yield"))
    assert [type(result) for result in results] == [
        ilpsum.Summary,
        ilpsum.InputError,
        ilpsum.InputError,
        ilpsum.Summary,
    ]
    with pytest.raises(ilpsum.InputError, match="empty"):
        list(summarizer.summarize_many(texts))


@pytest.mark.parametrize(
    "options",
    [
        {"words": 0},
        {"words": 2.5},
        {"words": 5, "chars": 9},
        {"ratio": 2},
        {"tokens": 9},
        {"salience": 0.5},
        {"colour": 1},
        {"solver": "x"},
    ],
)
def test_options_that_cannot_take_effect_are_refused(options):
    with pytest.raises(ilpsum.UsageError):
        ilpsum.summarize(HARBOR, **options)
