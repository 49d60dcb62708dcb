import random
import warnings

import numpy as np
import pytest

import ilpsum
from ilpsum.analysis.pipeline import outline_of
from ilpsum.features.focus.model import Answers, load_focus_model
from ilpsum.features.focus.question import Question
from ilpsum.features.focus.stretches import stretches
from tests.helpers import HARBOR, PASSAGES, ROWS, read_rows, write_rows

WAYS = ["words", "meaning"]
REVIEWS = [
    {
        "text": "I bought these headphones for my commute. The box arrived a day early. I get about nine hours out of the battery, which is plenty for me."
    },
    {
        "text": "Not for me. The band pinches after a while and my ears get hot. At $349 they cost far more than my last pair."
    },
    {
        "text": "My son loves them! On the plane the noise cancelling shut out the engine completely. The app keeps asking me to log in."
    },
]


def focused(content, question, **options):
    given = {"text": content} if isinstance(content, str) else {"passages": content}
    return ilpsum.summarize(**given, focus=question, **options)


@pytest.mark.parametrize(
    ("focus", "kind"),
    [
        ("how many berths does the marina have", "count"),
        ("When was it built?", "time"),
        ("In what year did the ferry sink", "time"),
        ("Who is older, Ames or Brook?", "choice"),
        ("who wrote the report", "person"),
        ("Why did the wall fail when it rained?", "reason"),
        ("Is the battery any good", "whether"),
        ("battery life", "topic"),
        ("The mayor, who opposed the wall, resigned", "topic"),
    ],
)
def test_the_kind_of_a_focus(focus, kind):
    assert Question.of(focus, load_focus_model().statistics).kind == kind


@pytest.mark.parametrize("focus_by", WAYS)
@pytest.mark.parametrize(
    ("content", "question", "answer"),
    [
        (PASSAGES, "who designed the gannet point lighthouse", "Ida Marlowe"),
        (PASSAGES, "How many passengers does the ferry carry?", "240"),
        (REVIEWS, "How long does the battery last?", "nine hours"),
        (REVIEWS, "noise cancelling", "engine"),
        (HARBOR, "When was the original wall built?", "1931"),
    ],
    ids=["query", "question", "reviews", "topic", "one document"],
)
def test_the_answer_is_kept(content, question, answer, focus_by):
    summary = focused(content, question, words=30, focus_by=focus_by)
    assert answer in summary.text and summary.length <= 30


@pytest.mark.parametrize("focus_by", WAYS)
def test_a_name_leads_to_the_second_step(focus_by):
    question = "In which town was the designer of the Gannet Point lighthouse born?"
    text = focused(PASSAGES, question, words=40, focus_by=focus_by).text
    assert "Tarnbridge" in text and "designed by Ida Marlowe" in text


@pytest.mark.parametrize(("question", "answer"), [("Are they expensive?", "$349"), ("Does it hurt?", "pinches")])
def test_meaning_finds_an_answer_in_other_words(question, answer):
    assert answer in focused(REVIEWS, question, words=25, focus_by="meaning").text


def test_an_answer_in_other_words_bears_on_the_question():
    texts = ["We stayed three nights in May.", "There was hair in the shower drain.", "The lift was broken."]
    summary = focused([{"text": text} for text in texts], "Is the bathroom clean?", fill=0, focus_by="meaning")
    assert summary.text == texts[1]


def test_a_reply_beats_the_post_that_asks():
    posts = "Does anyone know how to reset the router password?\n\nHold the small button at the back for ten seconds.\n\nMy cable arrived late, and the box was wet."
    assert "ten seconds" in focused(posts, "How do I reset the router password?", words=10).text


def test_a_reply_beats_the_details_of_the_post_that_asks():
    asking = "My bread keeps coming out dense. I let the dense bread rise for an hour. What am I doing wrong?"
    texts = [
        ("Dense loaf", asking),
        ("Re: Dense loaf", "Your yeast is dead, so buy a fresh packet."),
        ("Pans", "Iron pans rust."),
    ]
    posts = [{"id": title, "title": title, "text": text} for title, text in texts]
    assert "Re: Dense loaf" in focused(posts, "Why is my bread dense?", words=40, fill=0).by_passage()
    assert "Pans" not in focused(posts[::2], "Why is my bread dense?", words=40, fill=0).by_passage()


def test_a_topic_prefers_its_own_words_to_ones_that_begin_alike():
    text = "The police came on foot that day. The policy came in May that year."
    assert focused(text, "police", words=8).text.startswith("The police")
    assert focused(text, "policy", words=8).text.startswith("The policy")


@pytest.mark.parametrize("focus_by", WAYS)
def test_a_topics_word_counts_only_in_a_passage_on_the_topic(focus_by):
    passages = [
        {"title": "Skerry ferry", "text": "The Skerry ferry crosses the sound all winter. It sails at noon."},
        {"title": "Chess", "text": "The chess club printed its timetable."},
    ]
    summary = focused(passages, "Skerry ferry winter timetable", words=14, focus_by=focus_by)
    assert "noon" in summary.text and "chess" not in summary.text


def test_a_pronoun_does_not_rule_out_the_sentence_that_opens_a_passage():
    others = [{"text": row["document"]} for row in ROWS[:8]]
    song = {"text": '"If She Comes Home" is a song that was written by Otto Brandt.'}
    assert "Otto Brandt" in focused([*others, song], "Who wrote the song If She Comes Home?", words=30).text


@pytest.mark.parametrize("focus_by", WAYS)
def test_without_filling_an_answer_brings_no_background_that_it_does_not_need(focus_by):
    summary = focused(REVIEWS, "How long does the battery last?", words=80, fill=0, focus_by=focus_by)
    assert list(summary.by_passage()) == [1] and "nine hours" in summary.text and "box" not in summary.text


@pytest.mark.parametrize("field", ["title", "score"])
@pytest.mark.parametrize("winner", [0, 1])
def test_a_title_or_a_score_decides_between_like_passages(field, winner):
    passages = [{"id": n, "text": f"The bridge opened in {year}."} for n, year in enumerate([1904, 1968])]
    for passage in passages:
        wins = passage["id"] == winner
        passage[field] = {"title": "Alder Bridge" if wins else "Birch Bridge", "score": 0.8 if wins else 0.3}[field]
    assert list(focused(passages, "When did the Alder Bridge open?", words=5).by_passage()) == [winner]


@pytest.mark.parametrize("odd", [{"title": 7}, {"title": None}, {"score": "high"}, {"score": float("nan")}])
def test_a_title_or_score_of_another_type_is_ignored(odd):
    plain = [{"text": passage["text"]} for passage in PASSAGES]
    question = "How many passengers does the ferry carry?"
    assert focused([passage | odd for passage in plain], question).text == focused(plain, question).text


@pytest.mark.parametrize("focus_by", WAYS)
def test_without_filling_unrelated_text_stays_out(focus_by):
    summary = focused(PASSAGES, "How many passengers does the ferry carry?", words=500, fill=0, focus_by=focus_by)
    assert list(summary.by_passage()) == ["ferry"] and "240 passengers" in summary.text


@pytest.mark.parametrize("focus_by", WAYS)
@pytest.mark.parametrize("question", ["How do enzymes digest lactose?", "Which enzymes digest lactose in winter?"])
def test_the_user_is_told_when_nothing_bears_on_the_question(question, focus_by):
    with pytest.warns(ilpsum.IlpsumWarning, match="bears? on the focus"):
        summary = focused(PASSAGES, question, fill=0, focus_by=focus_by)
    assert (summary.text, summary.length, summary.spans, summary.by_passage()) == ("", 0, (), {})
    with pytest.warns(ilpsum.IlpsumWarning, match="bears? on the focus"):
        assert focused(PASSAGES, question, focus_by=focus_by).length >= 25
    with pytest.warns(ilpsum.IlpsumWarning):
        assert list(focused(PASSAGES, question, fill=0, keep="apples", focus_by=focus_by).by_passage()) == ["orchard"]


@pytest.mark.parametrize("format", ["text", "jsonl", "html", "terminal"])
def test_an_empty_summary_is_written_in_every_format(cli, tmp_path, format):
    path = write_rows(tmp_path / "rows.jsonl", [{"passages": PASSAGES}])
    run = cli("summarize", path, "--focus", "lactose", "--fill", 0, "--format", format)
    assert run.status == 0 and "nothing bears on the focus" in run.err
    if format == "jsonl":
        assert read_rows(run.out)[0]["by_passage"] == {}


def test_an_unrelated_sentence_does_not_stand_in_for_one_that_is_too_long():
    passages = [{"text": "Cats purr."}, {"text": "The ferry can carry 240 passengers and 30 cars."}]
    with pytest.raises(ilpsum.BudgetError) as caught:
        focused(passages, "How many passengers does the ferry carry?", words=3, fill=0, compression=False)
    assert caught.value.minimum_budget == 9


def test_a_pronoun_never_takes_its_name_from_another_passage():
    passages = [{"text": "Ida Marlowe was an engineer. She built bridges."}, {"text": "She won the chess cup in 1920."}]
    assert focused(passages, "When was the chess cup won?", words=9).text == "She won the chess cup in 1920."


@pytest.mark.parametrize("focus_by", WAYS)
def test_it_works_with_cups_and_with_a_users_scorer(focus_by):
    question = "How many passengers does the ferry carry?"
    for options in ({"mode": "cups"}, {"scorer": lambda sentences: [1000.0] * len(sentences)}):
        assert "240" in focused(PASSAGES, question, words=25, focus_by=focus_by, **options).text


def test_the_reasons_name_the_focus():
    summary = focused(PASSAGES, "How many passengers does the ferry carry?", words=25)
    assert max(summary.pieces, key=lambda piece: piece.score).features[0][0] == "may hold the answer"


@pytest.mark.parametrize("options", [{"focus_by": "meaning"}, {"focus": "wall", "focus_by": "magic"}])
def test_a_way_of_matching_needs_a_focus(options):
    with pytest.raises(ilpsum.UsageError, match="focus.by"):
        ilpsum.summarize(HARBOR, **options)


@pytest.mark.parametrize("focus_by", WAYS)
@pytest.mark.parametrize("question", ["港はどこ", "the", "What?", "wall " * 600, "[SEP] \u200b wall"], ids=range(5))
def test_odd_questions_and_texts_give_a_summary(question, focus_by):
    text = (
        "The wall fell.\n\n" + "Prices were " + ", ".join(f"{n}.{n}7%" for n in range(200)) + ".\n\n\u2605 \u2605 ok."
    )
    with warnings.catch_warnings(action="ignore", category=ilpsum.IlpsumWarning):
        assert 0 < focused(text, question, words=4, focus_by=focus_by).length <= 4


@pytest.mark.parametrize("seed", range(6))
def test_any_passages_keep_the_promises(seed):
    chance = random.Random(seed)
    texts = {row["id"]: row["document"] for row in chance.sample(ROWS, 3)}
    passages = [{"id": name, "text": text, "score": chance.random()} for name, text in texts.items()]
    question = " ".join(chance.sample(chance.choice(list(texts.values())).split(), 6)) + chance.choice(["", "?"])
    outline = outline_of(passages)
    assert [raw for stretch in stretches(outline) for raw in stretch.sentences] == outline.sentences
    assert np.isfinite(Answers(outline, question).odds).all()
    words = chance.randint(30, 90)
    with warnings.catch_warnings(action="ignore", category=ilpsum.IlpsumWarning):
        summary = focused(passages, question, words=words, fill=chance.choice([0, 0.5]), focus_by=WAYS[seed % 2])
    assert summary.length <= words
    assert all(texts[s.passage][s.start : s.end].split() == s.text.split() for s in summary.spans if s.kind == "copied")
