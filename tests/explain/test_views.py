import pytest

import ilpsum
from ilpsum.explain.marks import marks
from ilpsum.explain.page import article_html
from ilpsum.explain.terminal import coloured
from tests.helpers import HARBOR, ROWS, read_rows

SCRIPT = "<script>document.title='run'</script>"
TALK = "# Notes\n\nPriya: Could we move the launch to Friday?\nElena: Yes. I will email Finance today.\nPriya: Thanks."
PASSAGES = [{"id": ["a", i], "text": row["document"]} for i, row in enumerate(ROWS[:3])]


@pytest.mark.parametrize(
    "options",
    [
        {"text": HARBOR},
        {"text": HARBOR, "mode": "cups"},
        {"text": HARBOR, "mode": "cups", "words": 50},
        {"text": HARBOR + HARBOR, "words": 1000},
        {"text": TALK, "words": 9},
        {"passages": PASSAGES},
    ],
)
def test_marks_spell_the_source_and_every_word_has_a_reason(options):
    summary = ilpsum.summarize(explain=True, **options)
    divided = marks(summary)
    assert "".join(mark.text for mark in divided) == summary.source_text
    assert all(mark.phrases[0].piece.reason for mark in divided if any(map(str.isalpha, mark.text)))
    assert article_html("name", [summary]).count('in the source"') == len(summary.text.split("\n"))


def test_the_terminal_view_shows_cuts_and_rewrites():
    text = "Ann Lee runs the only harbor in the whole county. She sold the boat (a trawler)."
    summary = ilpsum.summarize(text, words=5, keep="boat", coherence=False)
    assert coloured(summary, False).startswith("[-She-]{+Ann Lee+} sold the boat [-(a trawler)-].\n")
    assert "\x1b[9;31mShe" in coloured(summary, True)


def test_the_terminal_gives_the_reasons_that_json_gives(cli, tmp_path):
    path = tmp_path / "harbor.txt"
    path.write_text(HARBOR, encoding="utf-8")
    (row,) = read_rows(cli("summarize", path, "--format", "jsonl").out)
    lines = cli("summarize", path, "--format", "terminal").out.splitlines()
    shown = [line.partition("”: ")[2] for line in lines if line.startswith(" ")]
    assert sorted(shown) == sorted(piece["reason"] for piece in row["pieces"]) and "settled" not in row


def test_a_notebook_shows_text_as_text():
    shown = ilpsum.summarize(f"The page held {SCRIPT} today.")._repr_html_()
    assert "<script>" not in shown and "&lt;script&gt;" in shown and 'title="The whole text fits' in shown
