import pytest

from ilpsum.analysis.pipeline import analyze
from ilpsum.units.cuts.cups import cups_cuts
from ilpsum.units.rules import Rules
from tests.helpers import BODY, cut_texts


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("The council approved the plan on Tuesday.", "on Tuesday"),
        ("Ann Lee, the mayor of the town, resigned.", "the mayor of the town"),
        ("The wall, which was built in 1931, collapsed.", "which was built in 1931"),
        ("After the storm ended, the town counted its losses.", "After the storm ended"),
        ("The firm (founded in 1990) sells boats.", "(founded in 1990)"),
        ("The storm flooded the market and closed the road.", "and closed the road"),
        ("But the council approved the plan.", "But"),
        ("Police Chief Mark Dunn closed the road.", "Police Chief"),
    ],
)
def test_optional_phrases_can_be_cut(text, phrase):
    assert phrase in cut_texts(text, Rules().cuts)


def every_guarded_cut(sentences):
    return [Rules(discourse=True).cuts(sentences)[0] + Rules().spans(sentences)[0]]


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        ("The council did not approve the plan.", "not"),
        ("The council did not meet on Tuesday.", "Tuesday"),
        ("The man allegedly stole the boat.", "allegedly"),
        ("The storm destroyed nearly 200 homes.", "nearly"),
        ("The former mayor sold a fake passport.", "former"),
        ("The former mayor sold a fake passport.", "fake"),
        ("The state will pay if the budget passes.", "if"),
        ("Unless the wall is rebuilt, the town will flood.", "Unless"),
        ("The mayor took the money, prosecutors said.", "prosecutors"),
        ("According to prosecutors, the mayor took the money.", "prosecutors"),
        ("It is the largest market in Europe.", "Europe"),
        ("She put the box on the table.", "table"),
        ("The office is in Paris.", "Paris"),
        ('"We closed the road on Monday," Lee said.', "Monday"),
        ("The ferry carries 900 people daily.", "daily"),
        ("It is unclear when the statue left China.", "when"),
        ("The wall was built in 1931.", "1931"),
        ("There have been wolves in France for centuries.", "France"),
        ("They left without a warning.", "without"),
        ("They must cross the river and find a shelter if they hope to win.", "if"),
        ("The studio hired brothers Joe Lee and Tom Lee.", "Tom"),
        ("The town honoured a public servant.", "public"),
        ("The pilot hid an illness from his employers.", "employers"),
        ("The town may fare as well as its mayor did.", "well"),
        ("The speech was as eagerly awaited in Paris as it was in Rome.", "was"),
        ("Many years ago I sailed on the ferry.", "years"),
        ("On Sunday it was Rob, the youngest brother, who drew the crowd.", "drew"),
        ("The ferry is seen leaving the port minutes after the wall fell.", "after"),
        ("Voters need to see the town in a different light.", "light"),
        ("Lee said very few men, fewer than 10%, can sail a boat.", "fewer"),
        ("The scouts had no idea, but we really do.", "but"),
        ("In March, up to six million people visit the beach.", "up"),
        ("Fees reach $10,000 at a public college and $40,000 at a private school.", "public"),
        ("The attack in Iraq this week was carried out by an American fighter, ISIS claims.", "claims"),
        ("The ferry left with 144 passengers -- among them two babies -- and six crew members.", "among"),
        ('The wait for another book by the reclusive "To Kill a Mockingbird" author continues.', "by"),
        ("It was a move more commonly associated with a beginner than a champion.", "more"),
        ("They spilled more ink criticizing the firm for trying to fight crime than they have against others.", "than"),
        ("The next time the people of the town hear their neighbours complain about snow, they will laugh.", "time"),
        ("The plan angered Iran's staunch rival Saudi Arabia.", "rival"),
        ("Officials may have misled Congress on the delays and how long veterans are being forced to wait.", "delays"),
        ("Iran's Vice President for Women and Family Affairs led a delegation.", "Women"),
        ("Tickets go on sale on Friday, March 13 at 10 a.m. local time via the web.", "10"),
        ("They don't believe he knew the victim, Ahmed Ali, Dallas Police Maj. Jeff Cotner told reporters.", "Maj"),
        ("Each year, people all over the world gather to celebrate.", "all"),
        ("Turns out he is good friends with Tom Reed.", "Reed"),
        ("The school took students who were largely from South Korea and China.", "China"),
    ],
)
def test_guards_keep_what_grammar_and_meaning_need(text, needed):
    assert [cut for cut in cut_texts(text, every_guarded_cut) if needed in cut.split()] == []


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("Everywhere you look there are boats.", "Everywhere you look"),
        ("In the years since it was rebuilt, the wall has survived.", "In the years since it was rebuilt"),
        ("The firm made the shirt, hence the surfing term, but the noose angered shoppers.", "hence the surfing term"),
    ],
)
def test_a_clause_goes_with_its_opening_words(text, whole):
    assert {cut for cut in cut_texts(text, every_guarded_cut) if cut in whole} == {whole}


def test_a_sentence_does_not_end_on_an_article_and_an_adjective():
    text = "The scheme is the latest chapter in a long and sordid history of preachers exploiting their churches."
    assert not any(cut.startswith("and") for cut in cut_texts(text, every_guarded_cut))


def test_without_guards_the_papers_cuts_come_back():
    assert "prosecutors said" in cut_texts("The mayor took the money, prosecutors said.", Rules(guards=False).cuts)
    assert "not" in cut_texts("The council did not approve the plan.", Rules(guards=False).spans)


def test_discourse_satellites_are_cuts_with_syntactic_cuts_inside():
    text = "The town closed the road because the river flooded the bridge on Monday."
    assert cut_texts(text, Rules(syntax=False, discourse=True).cuts) == {
        "because the river flooded the bridge on Monday"
    }
    assert "on Monday" in cut_texts(text, Rules(discourse=True).cuts)


def test_cuts_never_cross():
    for sentence in analyze(BODY).sentences:
        for cuts in (Rules(discourse=True).cuts([sentence])[0], cups_cuts(sentence)):
            assert not any(a.start < b.start < a.stop < b.stop for a in cuts for b in cuts)
