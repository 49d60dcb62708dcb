import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import ilpsum
from ilpsum.explain.marks import marks
from ilpsum.explain.terminal import coloured
from tests.helpers import HARBOR, write_rows

SCRIPT = "<script>document.title='run'</script>"
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@pytest.mark.parametrize(
    "options", [{}, {"mode": "cups"}, {"mode": "cups", "words": 50}, {"keep": "September", "words": 20}]
)
def test_pieces_explain_the_summary_and_marks_spell_the_source(options):
    summary = ilpsum.summarize(HARBOR, explain=True, **options)
    assert "".join(mark.text for mark in marks(summary)) == HARBOR
    assert {"kept", "unchosen"} <= {mark.state for mark in marks(summary)}
    assert all(piece.score is not None or piece.plausibility is not None for piece in summary.pieces)
    assert any(piece.plausibility is not None if "mode" in options else piece.features for piece in summary.pieces)


def test_the_constraint_that_forced_a_piece_in_is_named():
    summary = ilpsum.summarize(HARBOR, words=40, keep="September", rewrites=False)
    assert any('antecedent of "She"' in (piece.forced_by or "") for piece in summary.pieces)


def test_the_terminal_view_shows_cuts_and_rewrites():
    summary = ilpsum.summarize(
        "Ann Lee runs the only harbor in the whole county. She sold the boat on Monday.", words=5, keep="boat"
    )
    assert coloured(summary, False) == "[-She-]{+Ann Lee+} sold the boat [-on Monday-]."
    assert "\x1b[9;31mon Monday" in coloured(summary, True)


def test_a_notebook_shows_text_as_text():
    shown = ilpsum.summarize(f"The page held {SCRIPT} today.")._repr_html_()
    assert "<script>" not in shown and "&lt;script&gt;" in shown


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on PATH")
def test_the_page_works_by_keyboard_on_a_phone(cli, tmp_path):
    corpus = write_rows(
        tmp_path / "a.jsonl", [{"id": SCRIPT, "document": f"{HARBOR}\nThe sign read {SCRIPT} all week."}]
    )
    assert cli("summarize", corpus, "--format", "html", "-o", tmp_path / "a.html").status == 0
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page(viewport={"width": 360, "height": 700})
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((tmp_path / "a.html").as_uri())
        expect(page.locator("h1")).to_have_text(SCRIPT)
        expect(page.locator(".summary:visible")).to_have_text(
            ilpsum.summarize(f"{HARBOR}\nThe sign read {SCRIPT} all week.").text
        )
        for key in ("Tab", "End"):
            page.keyboard.press(key)
        expect(page.locator("output")).to_contain_text("of 100 words")
        expect(page.locator(".view:visible")).to_have_attribute("data-size", page.locator("output").inner_text())
        page.keyboard.press("Tab")
        first = page.locator("aside:visible").inner_text()
        page.keyboard.press("ArrowRight")
        assert "Score" in first != page.locator("aside:visible").inner_text()
        expect(page.locator("aside:visible")).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert page.title() != "run" and len(requests) == 1 and errors == []
