import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import ilpsum
from ilpsum.explain.page import article_html, failure_html, page_frame
from tests.helpers import HARBOR, ROWS, write_rows

SCRIPT = "<script>document.title='run'</script>"
BOAT = "Ann Lee runs the only harbor in the whole county. She sold the boat on Monday."
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, tmp_path):
    """Open a file or some articles. The page must fetch nothing else, and raise no error."""
    contexts, requests, errors = [], [], []

    def open_page(*articles, path=None, **settings):
        if path is None:
            path, (opening, closing) = tmp_path / "page.html", page_frame()
            path.write_text(opening + "".join(articles) + closing, encoding="utf-8")
        contexts.append(browser.new_context(permissions=["clipboard-read", "clipboard-write"], **settings))
        page = contexts[-1].new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert len(requests) == 1 and errors == []


@pytest.fixture(scope="module")
def summaries():
    return [ilpsum.summarize(HARBOR, words=words, explain=True) for words in (60, 30, 120)]


@pytest.fixture
def harbor(summaries):
    return article_html("harbor", summaries)


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def selected(page):
    return "".join(page.locator(".source .selected").all_text_contents())


def is_uncovered(page):
    """Whether a finger on any line of the focused phrase would touch that phrase."""
    return page.evaluate(
        """[...document.activeElement.getClientRects()].filter((box) => box.width > 2).every((box) =>
            document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === document.activeElement)"""
    )


def test_the_command_writes_a_page_where_text_stays_text(cli, visit, tmp_path):
    text = f"{HARBOR}\nThe sign read {SCRIPT} all week."
    corpus = write_rows(tmp_path / "a.jsonl", [{"id": SCRIPT, "document": text}])
    assert cli("summarize", corpus, "--drop", SCRIPT, "-o", tmp_path / "a.html").status == 0
    page, summary = visit(path=tmp_path / "a.html"), ilpsum.summarize(text, drop=SCRIPT)
    expect(page.locator("h1")).to_have_text(SCRIPT)
    expect(page.locator(".summary:visible span")).to_have_text(summary.text.split("\n"))
    expect(page.locator(".size")).to_have_text(f"{summary.length} words (limit 50)")
    page.locator(".source [data-cards]").last.click()
    expect(page.locator(".reason")).to_be_visible()
    assert page.title() != "run" and "Proven" not in page.inner_text("main")


def test_the_summary_is_copied_by_button_and_by_keyboard(visit, harbor, summaries):
    page = visit(harbor)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Copied.")
    assert clipboard(page) == summaries[0].text
    page.get_by_role("slider").press("End")
    page.get_by_role("button", name="Copy the summary").click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    assert clipboard(page) == summaries[2].text


def test_where_the_clipboard_is_refused_the_summary_is_selected(visit, harbor, summaries):
    page = visit(harbor)
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error()); }")
    page.get_by_role("button", name="Copy the summary").click()
    expect(page.get_by_role("status")).to_contain_text("Ctrl+C")
    page.keyboard.press("Control+c")
    assert clipboard(page).split() == summaries[0].text.split()


def test_the_keyboard_reaches_every_reason_that_json_has(visit, harbor, summaries):
    page, seen = visit(harbor), []
    page.get_by_role("button", name="Summary", exact=True).press("Tab")
    page.keyboard.press("Home")
    while not seen or (selected(page), page.inner_text(".reason")) != seen[-1]:
        seen.append((selected(page), page.inner_text(".reason")))
        page.keyboard.press("ArrowRight")
    pieces = [*summaries[0].pieces, *summaries[0].settled]
    assert {reason for _, reason in seen} == {piece.reason for piece in pieces}


def test_keys_do_not_scroll_the_page_or_take_the_browsers_shortcuts(visit, harbor):
    page = visit(harbor, viewport={"width": 900, "height": 600})
    page.get_by_role("button", name="Next kept").click()
    page.evaluate("addEventListener('keydown', (event) => { window.taken = event.defaultPrevented; })")
    phrase, height = selected(page), page.evaluate("scrollY")
    page.keyboard.press("Alt+ArrowRight")
    assert not page.evaluate("taken") and selected(page) == phrase
    expect(page.locator("aside table")).to_be_hidden()
    page.keyboard.press("Space")
    assert page.evaluate("taken") and page.evaluate("scrollY") == height
    terms = page.locator("aside .term td").all_inner_texts()
    assert sum(map(float, terms)) == pytest.approx(float(page.inner_text("aside .score td")))
    page.keyboard.press("Escape")
    expect(page.locator(".reason")).to_have_count(0)
    page.keyboard.press("Enter")
    assert selected(page) == phrase


def test_on_a_phone_the_reason_leaves_its_phrase_in_view_and_closes(visit, harbor):
    page = visit(harbor, **PHONE)
    for phrase in (page.locator(".source .kept").first, page.locator(".source [data-cards]").last):
        phrase.evaluate("(phrase) => phrase.scrollIntoView({block: 'end'})")
        phrase.tap()
        expect(page.locator(".reason")).to_be_in_viewport(ratio=1)
        assert is_uncovered(page)
        page.get_by_role("button", name="Close the reason").tap()
        expect(page.locator("aside")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_slider_has_no_repeated_stop_and_keeps_the_selection(visit, summaries):
    page = visit(article_html("harbor", [*summaries, *summaries]))
    slider = page.get_by_role("slider")
    expect(slider).to_have_attribute("max", "2")
    page.locator(".source [data-cards]").last.click()
    for key, summary in (("End", summaries[2]), ("Home", summaries[1])):
        slider.press(key)
        expect(page.locator(".size")).to_have_text(f"{summary.length} words (limit {summary.budget})")
        last = max([*summary.pieces, *summary.settled], key=lambda piece: piece.ranges[-1][1])
        expect(page.locator(".reason")).to_have_text(last.reason)


def test_a_rewrite_is_set_apart_from_the_word_that_it_replaces(visit):
    page = visit(article_html("boat", [ilpsum.summarize(BOAT, words=7, keep="boat", explain=True)]))
    rewrite = page.locator(".source .rewritten")
    expect(rewrite).to_have_text("She")
    assert rewrite.evaluate("(word) => getComputedStyle(word, '::after').content") == '" → Ann Lee"'
    expect(page.locator(".key")).to_contain_text("grey")


def test_several_documents_have_a_list_of_contents(visit, harbor):
    page = visit(harbor, failure_html("empty", "the text is empty"), harbor.replace("<h1>harbor", "<h1>again"))
    links = page.get_by_role("navigation", name="Documents").get_by_role("link")
    expect(links).to_have_text(["harbor", "empty", "again"])
    links.last.click()
    expect(page.locator("h1").last).to_be_in_viewport()


def test_a_long_report_has_sections_and_leads_from_line_to_line(visit):
    sections = [f"# Part {i}\n\n" + row["document"].replace(". ", f" in year {i}. ") for i, row in enumerate(ROWS * 8)]
    text = "\n\n".join(sections)
    summaries = [ilpsum.summarize(text, words=words, explain=True) for words in (60, 30)]
    article = article_html("report", summaries)
    assert article.count("Part 17<") == 1
    page = visit(article)
    page.get_by_text("Sections").click()
    page.get_by_role("link", name="Part 17", exact=True).click()
    expect(page.get_by_role("heading", name="Part 17", exact=True)).to_be_in_viewport()

    lines, found = page.locator(".summary:visible button").all(), []
    for line in lines:
        line.click()
        assert is_uncovered(page)
        found.append(selected(page))
    assert len(set(found)) == len(summaries[0].text.split("\n")) > 1
    for phrase in found:
        page.keyboard.press("n")
        assert selected(page) == phrase and is_uncovered(page)
    page.get_by_role("button", name="Previous kept").click()
    assert selected(page) == found[-2]
