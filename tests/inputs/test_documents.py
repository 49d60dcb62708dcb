"""What each format's reader keeps and leaves out."""

import gzip
import io
import subprocess
import sys
import zipfile

import docx
import fpdf
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part

from ilpsum.inputs.columns import Columns
from ilpsum.inputs.reading import Reader
from tests.helpers import BODY, DATA, ROOT, TINY
from tests.inputs.writers import file_outline, mail, read_file, saved, word_file

FIRST, SECOND = BODY.split("\n\n")[:2]
STORY = f"<p>{FIRST}</p><p>{SECOND}</p>"
TEASER = '<li><h3><a href="/more">Otter returns</a></h3><p>An otter was seen under the old bridge.</p></li>'
PAGES = {
    "teasers": f"<div>{STORY}</div><ul>{TEASER * 9}</ul>",
    "a notice longer than the article": f'<div id="consent-banner"><p>{"We store your choices. " * 60}</p></div><div>{STORY}</div>',
    "comments": f'<main>{STORY}<section class="comments-area"><p>{"I disagree with it all. " * 60}</p></section></main>',
    "small print": f'<div class="post-content">{STORY}</div><div><p>Our office is closed on Sundays.</p></div>',
    "references": f"{STORY}<h2>Bibliography</h2><p>Lee, A. (2001). Walls that fell. Tide Press.</p>",
    "a layout table": f"<table><tr><td><a href='/'>Home</a><td>{FIRST}<br><br>{SECOND}</table>",
    "preformatted prose": f"<pre>{FIRST[:60]}{FIRST[60:].replace(' ', chr(10), 1)}\n\nx = f(y);\n\n{SECOND}</pre>",
    "an unclosed head": f"<html><head><title>Wall</title><article>{STORY}",
    "an unclosed menu": f"<nav><div><a href='/'>Home</a></nav>{STORY}",
    "a wrapper named for its sidebar": f'<div class="content-sidebar"><h1>Wall</h1>{STORY}<aside>Buy it now.</aside></div>',
    "a notice with no name": f"<p>This site uses cookies to count its visitors.</p><h1>Wall</h1>{STORY}",
    "other stories under a title": f"{STORY}<div><h3>You may also like</h3><p>An otter was seen in the harbor.</p></div>",
    "a link in mid-article": f"<p>{FIRST}</p><h4>Read more</h4><p><a href='/o'>Otters</a> are back in town.</p><p>{SECOND}</p>",
    "comments under a title": f"<h1>Wall</h1>{STORY}<h3>Comments (1)</h3><p>I never liked that wall.</p>",
    "deep nesting": "<div>" * 5000 + STORY,
}


@pytest.mark.parametrize("name", PAGES)
def test_a_page_gives_its_article(tmp_path, name):
    assert [line for line in file_outline(tmp_path, "a.html", PAGES[name]) if line[0] != "#"] == [FIRST, SECOND]


WORDINGS = {
    "inline.html": (
        '<p><b>On leaks</b><br>Pipes may <ins>not </ins><del>often </del>burst, <span class="author">Ann Lee</span> said on <time>Monday</time>.'
        '<sup class="reference"><a href="#n">[1]</a></sup> They hold 10<sup>6</sup> litres.<p>Never:<ul><li>dig<ol><li>Deep holes flood.</ol></ul>',
        [
            "# On leaks",
            "Pipes may not burst, Ann Lee said on Monday. They hold 10⁶ litres.",
            "Never:",
            "Never: > dig",
            "> Deep holes flood.",
        ],
    ),
    "latin.html": (b"<meta charset=iso-8859-1><p>The caf\xe9 isn\x92t open.", ["The café isn’t open."]),
    "polish.html": ("<meta charset=iso-8859-2><p>She left Łódź.".encode("iso-8859-2"), ["She left Łódź."]),
    "a.md": (
        "## Use {#use}\n\n> [!NOTE]\n> It needs power.[^1]\n\nDo not:\n\n- [ ] open it\n\n[^1]: See the label.\n",
        ["## Use", "It needs power.", "Do not:", "Do not: > open it"],
    ),
    "a.mdx": (
        "import {Tab} from 'x'\n\nexport const meta = {\n  a: 1,\n}\n\n<Tab\n  items={[{a: () => 1}]}\n>\n    Run <Key>it</Key> with `<Flag>` set.\n</Tab>\n\n{/* Not yet. */}\n\n```js\nlet a = <B/>\n```\n",
        ["Run it with <Flag> set."],
    ),
    "a.rst": (
        "Pump\n====\n\n:Author: Ann\n\nCall :func:`~start` to run |it| [1]_. For example::\n\n    start()\n\n.. |it| replace:: the pump\n.. [1] A note.\n"
        ".. include:: other.rst\n.. toctree::\n\n   Other pages are here.\n\n.. function:: stop(now)\n\n   It stops the :term:`motor <engine>`.\n",
        ["# Pump", "Call start to run the pump. For example:", "It stops the motor."],
    ),
    "a.vtt": (
        "WEBVTT\n\nNOTE Checked twice.\n\n00:01.000 --> 00:02.000\n<v Ann Lee>We ship on\n\n00:02.000 --> 00:03.000\n<v Ann Lee>Friday. [door shuts]\n\n"
        "00:03.000 --> 00:04.000\n<v bo>Q&amp;A is <i>not</i> done.\n",
        ["Ann Lee | We ship on Friday.", "bo | Q&A is not done."],
    ),
    "rolling.vtt": (
        "WEBVTT\nKind: captions\n\n00:01.000 --> 00:02.000\nfirst<00:01.500><c> mix</c>\n\n00:02.000 --> 00:03.000\nfirst mix\nthe flour\n",
        ["first mix the flour"],
    ),
    "a.srt": (
        "1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}- Is it late?\r\n- (SIGHS) It is...\r\n\r\n2\r\n00:00:02,000 --> 00:00:03,000\r\n...far too late.\r\n",
        ["Is it late?", "It is far too late."],
    ),
    "reply.eml": (
        mail(
            "Hi Bo,\n\nThe boiler will be replaced on Tuesday, so please stay home.\n\nBest regards,\nAnn\n\nOn Monday, Bo Ek wrote:\n> When is it due?\n"
        ),
        ["# Report", "The boiler will be replaced on Tuesday, so please stay home."],
    ),
    "forward.eml": (
        mail("FYI.\n\n-----Original Message-----\nFrom: Bo\nSent: Monday\nTo: Ann\n\nThe boiler has failed.\n"),
        ["# Report", "FYI.", "The boiler has failed."],
    ),
    "loose.srt": (
        "1\n0:00:01,5-->0:00:02,5\nThe pump failed.\n2\n00:00:03.000 --> 00:00:04.000 X1:5\n♪ la la ♪\n\n00:00:04,000 --> 00:00:05,000\nWe fixed it.",
        ["The pump failed. We fixed it."],
    ),
    "signed.eml": (
        mail(
            "<p>Dear Dr. Ek,<p>The roof will be mended on Friday.<p>Regards,<p>Ann Lee<p>This email is confidential and meant only for the addressee.",
            "html",
        ),
        ["# Report", "The roof will be mended on Friday."],
    ),
    "padded.eml": ("Subject: Roof\r\rHi Bo, \r\rIt leaks. \r\rThanks, \rAnn \r", ["# Roof", "It leaks."]),
    "mail": ("From: ann@example.org\nSubject: Roof\n\nIt leaks.\n\nSent from my phone\n", ["# Roof", "It leaks."]),
    "tracked.rtf": (
        r"{\rtf1 Guests may {\deleted always }{\revised not }smoke\v  in secret\v0  here.\par}",
        ["Guests may not smoke here."],
    ),
    "manual.html": (
        "<h1>Syntax</h1><p>It is small.<h2>Comments</h2><p>They start with a bar.<h2>Names</h2><p>They hold letters.",
        ["# Syntax", "It is small.", "## Comments", "They start with a bar.", "## Names", "They hold letters."],
    ),
    "rtf.doc": (
        r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}\pard The caf\'e9 is {\b not} open.\par It shut in May.\par}",
        ["The café is not open.", "It shut in May."],
    ),
    "no-suffix": ("<div><p>The wall <em>fell</em>.</p></div>", ["The wall fell."]),
}


@pytest.mark.parametrize("name", WORDINGS)
def test_markup_goes_and_every_word_stays(tmp_path, name):
    data, expected = WORDINGS[name]
    assert file_outline(tmp_path, name, data) == expected


def test_word_gives_all_visible_text(tmp_path):
    def run(text, properties=""):
        return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'

    names = f'{docx.oxml.ns.nsdecls("w")} xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    box = f"<w:txbxContent><w:p>{run('Keys are in the box.')}</w:p></w:txbxContent>"
    document = docx.Document()
    document.add_heading("Terms", 2)
    document.add_paragraph("Guests must not:")._p.addprevious(
        docx.oxml.parse_xml(
            f"<w:p {names}>{run('Rent is ')}<w:del><w:r><w:delText>never </w:delText></w:r></w:del><w:ins>{run('now ')}</w:ins>"
            f"{run('secretly ', '<w:vanish/>')}<w:hyperlink>{run('due on ')}</w:hyperlink>"
            f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
            f"<w:fldSimple w:instr='DATE'>{run('3 May')}</w:fldSimple><w:smartTag>{run(' in Leeds.')}</w:smartTag></w:p>"
        )
    )
    document.add_paragraph("smoke", style="List Bullet")
    document.add_paragraph("Figure 1 shows the door.", style="Caption")
    label, statement = document.add_table(1, 2).rows[0].cells
    label.text, statement.text = "Deposit", "The deposit is held in trust."
    notes = f"<w:footnotes {names}><w:footnote><w:p>{run('Guide dogs are always welcome.')}</w:p></w:footnote></w:footnotes>"
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", notes.encode(), document.part.package)
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    assert file_outline(tmp_path, "a.docx", saved(document)) == [
        "## Terms",
        "Rent is now due on 3 May in Leeds.",
        "Keys are in the box.",
        "Guests must not:",
        "Guests must not: > smoke",
        "The deposit is held in trust.",
        "# Footnotes",
        "Guide dogs are always welcome.",
    ]


def typeset(pages):
    """Each page is a list of blocks: their left edge, their top, their type size and their lines."""
    paper = fpdf.FPDF(unit="pt")
    for number, page in enumerate(pages, 1):
        paper.add_page()
        for left, top, size, lines in [(60, 40, 10, [f"Coastal Notes 12, page {number}"]), *page]:
            paper.set_font("Times", size=size)
            for i, line in enumerate(lines):
                paper.text(left, top + 1.2 * size * i, line)
    return bytes(paper.output())


def test_a_pdf_in_one_type_size_with_a_ragged_edge(tmp_path):
    opening = ["The board met four times during the year and agreed on a plan. The old main", "will go once the"]
    pages = [
        [(60, 130, 10, opening), (60, 760, 10, ["1 Minutes are kept at the office."])],
        [(60, 130, 10, ["Ministry has paid."])],
    ]
    assert file_outline(tmp_path, "a.pdf", typeset(pages)) == [" ".join([*opening, "Ministry has paid."])]


def test_a_paper_in_two_columns(tmp_path):
    pages = [
        [
            (200, 90, 16, ["Salt in the Wells of the Coast"]),
            (
                60,
                130,
                10,
                [
                    "We sampled forty wells along the northern shore",
                    "and found that the salt content had risen con-",
                    "siderably since the survey that was made by the",
                ],
            ),
            (60, 300, 10, ["Figure 1. Salt by distance from the sea."]),
            (60, 760, 8, ["1 Two wells were dry in that year."]),
            (
                310,
                130,
                10,
                [
                    "County Board. Farmers blame a series of long-",
                    "term droughts, although the pumps at the new",
                    "quarry also draw a great deal of water from the",
                ],
            ),
        ],
        [
            (60, 130, 10, ["same rock. Table 2 lists their output."]),
            (60, 170, 13, ["References"]),
            (60, 190, 10, ["[1] A. Lee. Wells that turn to brine. Tide Press, 2001."]),
        ],
    ]
    assert file_outline(tmp_path, "a.pdf", typeset(pages)) == [
        "# Salt in the Wells of the Coast",
        "We sampled forty wells along the northern shore and found that the salt content had risen considerably since the survey that was made "
        "by the County Board. Farmers blame a series of long-term droughts, although the pumps at the new quarry also draw a great deal of "
        "water from the same rock. Table 2 lists their output.",
    ]


def test_pdf_text_inside_a_form(tmp_path):
    def stream(entries, content):
        return f"<<{entries}/Length {len(content)}>>\nstream\n{content}\nendstream"

    font = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</XObject<</X 5 0 R>>>>/Contents 4 0 R>>",
        stream("", "/X Do"),
        stream(f"/Subtype/Form/BBox[0 0 600 800]/Resources<<{font}>>", "BT /F 12 Tf 70 600 Td (The wall fell.) Tj ET"),
    ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    assert file_outline(tmp_path, "a.pdf", f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF") == ["The wall fell."]


def archive(name, content):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr(name, content)
    return packed.getvalue()


REFUSED = {
    "a.doc": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "old Word"),
    "a.odt": (lambda: archive("content.xml", "<a/>"), "OpenDocument"),
    "a.epub": (lambda: archive("a.html", "<p>It fell."), "e-book"),
    "a.pptx": (lambda: archive("ppt/a.xml", "<a/>"), "PowerPoint"),
    "a.xlsx": (lambda: archive("xl/a.xml", "<a/>"), "Excel"),
    "a.tex": (lambda: r"\section{Walls} It fell.", "LaTeX"),
    "paper": (lambda: "% draft\n\\documentclass{article}", "LaTeX"),
    "a.srt": (lambda: "The wall fell.", "subtitles"),
    "code.md": (lambda: "```\nrun()\n```", "empty"),
    "long.html.gz": (lambda: gzip.compress(b"<p>" + b"The wall fell. " * 400_000), "limit"),
    "tags.html": (lambda: "<b>" * 600_000, "limit"),
    "long.md": (lambda: "The wall fell. " * 400_000, "limit"),
    "long.docx": (lambda: archive("word/document.xml", "<w:t>" + "The wall fell. " * 400_000), "limit"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(tmp_path, name):
    make, cause = REFUSED[name]
    assert cause in read_file(tmp_path, name, make()).error


def test_a_reference_from_a_document_is_a_string(tmp_path):
    (tmp_path / "a.docx").write_bytes(word_file(["The wall fell.", "It was old."]))
    (row,) = Reader(Columns(needs="summary")).rows([str(tmp_path / "a.docx")])
    assert row.references == ("The wall fell.\n\nIt was old.",)


def test_plain_inputs_load_no_library_of_another_format():
    script = (
        "import sys; from ilpsum.inputs.reading import Reader; Reader().all_rows(sys.argv[1:]);"
        "print(*{'lxml', 'markdown_it', 'trafilatura', 'docutils', 'docx', 'pdfminer', 'webvtt', 'pyarrow'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, DATA / "harbor.txt", TINY]
    assert subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.split() == []
