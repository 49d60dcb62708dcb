import csv
import gzip
import html
import io
import json

import docx
import fpdf
import pyarrow
import pyarrow.parquet
import pytest

import ilpsum
from ilpsum.inputs.columns import Columns
from ilpsum.inputs.reading import Reader
from tests.helpers import BODY, ROWS, read_rows, write_rows

PARAGRAPHS = BODY.strip().split("\n\n")
EXPECTED = [(row["id"], row["document"], (row["summary"],)) for row in ROWS]


def read(path, **options):
    return list(Reader(**options).rows([str(path)]))


def table(delimiter=",", header=("ID", "Article", "Highlights")):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([header, *(row.values() for row in ROWS)])
    return text.getvalue()


def parquet():
    packed = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(ROWS), packed)
    return packed.getvalue()


LINES = "".join(json.dumps(row) + "\n" for row in ROWS)
CORPORA = {
    "a.jsonl": LINES.encode(),
    "windows.jsonl": LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "a.jsonl.gz": gzip.compress(LINES.encode()),
    "no-suffix": LINES.encode(),
    "a.json": json.dumps(ROWS, indent=1).encode("utf-16"),
    "wrapped.json": json.dumps({"data": ROWS}).encode(),
    "list.jsonl": json.dumps(ROWS, indent=1).encode(),
    "lines.json": LINES.encode(),
    "a.csv": table().encode("utf-8-sig"),
    "a.tsv": table("\t", ("id", "text", "summary")).encode("utf-16"),
    "unicode-text.txt": table("\t").encode("utf-16"),
    "sheet.CSV": ("Stories, 2024;;\r\n;;\r\n" + table(";", ("id", " Document ", "Abstract")) + ";;\r\n\r\n").encode(
        "cp1252"
    ),
    "a.parquet": parquet(),
}


@pytest.mark.parametrize("name", CORPORA)
def test_every_corpus_format_reads_the_same(tmp_path, name):
    (tmp_path / name).write_bytes(CORPORA[name])
    assert [(row.id, row.content, row.references) for row in read(tmp_path / name)] == EXPECTED


def test_a_folder_of_stories(tmp_path):
    for row in ROWS:
        highlights = "".join(f"\n\n@highlight\n\n{line}" for line in row["summary"].split("\n"))
        (tmp_path / f"{row['id']}.story").write_text(row["document"] + highlights)
    (tmp_path / "._junk.story").write_bytes(b"\0")
    assert [(row.id, row.content, row.references) for row in read(tmp_path)] == sorted(EXPECTED)


def test_cups_rows_and_other_column_names(tmp_path):
    record = {
        "name": "x",
        "doc_list": [["Lee", "did", "n't", "pay", "$", "5", "-LRB-", "yet", "-RRB-", "."]],
        "abs_list": [["No", "pay"], ["Yet"]],
    }
    (row,) = read(write_rows(tmp_path / "a.jsonl", [record]))
    assert (row.id, row.content, row.references) == ("x", ["Lee didn't pay $5 (yet)."], ("No pay\nYet",))
    path = write_rows(tmp_path / "b.jsonl", [{"Prose": "It rained.", "gist": "Rain"}])
    assert "--document-field" in read(path)[0].error
    assert read(path, columns=Columns("prose", "gist"))[0].references == ("Rain",)


def test_new_york_times_xml_and_its_filter(tmp_path):
    long = "Council votes to rebuild the wall that fell in January; " * 6
    for number, abstract in enumerate([long + "photo (M)", "Too short (S)", "Letter from a reader; " + long]):
        (tmp_path / f"{number}.xml").write_text(
            f'<?xml version="1.0"?><!DOCTYPE nitf SYSTEM "nitf-3-3.dtd"><nitf><head><docdata><doc-id id-string="{number}"/></docdata></head>'
            f'<body><body.head><abstract><p>{abstract}</p></abstract></body.head><body.content><block class="lead_paragraph"><p>Lead.</p></block>'
            '<block class="full_text"><p>The wall fell.</p><p>Nobody was hurt.</p></block></body.content></body></nitf>'
        )
    assert len(read(tmp_path)) == 3
    (row,) = read(tmp_path, nyt50=True)
    assert (row.id, row.content) == ("0", "The wall fell.\nNobody was hurt.")
    assert row.references == ("\n".join(["Council votes to rebuild the wall that fell in January"] * 6),)


def word_file():
    document = docx.Document()
    document.add_heading("The wall will rise again.")
    for paragraph in PARAGRAPHS:
        document.add_paragraph(paragraph)
    document.add_table(1, 1).cell(0, 0).text = "Votes in favour"
    document.save(packed := io.BytesIO())
    return packed.getvalue()


def pdf_file():
    class Report(fpdf.FPDF):
        def footer(self):
            self.set_y(-15)
            self.cell(text=f"The Gazette, page {self.page_no()}.")

    report = Report(format=(148, 210))
    report.set_font("Times", size=13)
    report.add_page()
    for paragraph in ["Town backs a new wall", *PARAGRAPHS]:
        report.multi_cell(0, 6, paragraph, align="L")
        report.ln(8)
    return bytes(report.output())


DOCUMENTS = {
    "a.txt": lambda: BODY.encode("utf-16"),
    "a.txt.gz": lambda: gzip.compress(BODY.encode()),
    "a.md": lambda: (
        "---\ntitle: The wall.\n---\n# The wall!\n\n```\nThe council voted in code.\n```\n\n| a |\n|---|\n| The wall fell. |\n\n"
        + BODY.replace("sea wall", "[sea **wall**](https://example.org)")
    ).encode(),
    "a.html": lambda: (
        "<html><head><title>Wall.</title><script>vote()</script></head><body><nav><p>The council has a page.</p></nav>"
        '<div class="cookie-banner">We use cookies.</div><ul><li><a href="/">More on the wall</a></li></ul><h1>Wall</h1>'
        + "".join(f"<p>{html.escape(p)}</p>" for p in PARAGRAPHS)
        + "<table><tr><td>The wall fell.</td></tr></table><footer>Write to us.</footer></body></html>"
    ).encode(),
    "a.docx": word_file,
    "a.pdf": pdf_file,
}


@pytest.mark.parametrize("mode", ["ilp", "cups"])
@pytest.mark.parametrize("name", DOCUMENTS)
def test_only_the_prose_of_a_document_is_summarized(cli, tmp_path, name, mode):
    (tmp_path / name).write_bytes(DOCUMENTS[name]())
    (row,) = read_rows(cli("summarize", tmp_path / name, "--mode", mode, "--words", 1000, "--format", "jsonl").out)
    assert row["summary"] == ilpsum.summarize(BODY, words=1000).text
    source = row.get("source_text", BODY)
    assert all(
        source[s["start"] : s["end"]].split() == s["text"].split() for s in row["spans"] if s["kind"] == "copied"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_keep_the_users_characters(tmp_path, encoding):
    text = "Zoë’s café took “only” £5 — a loss."
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read(tmp_path / "a.txt")[0].content == text


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0", "binary"),
        ("a.pdf", b"%PDF-1.4 broken", "PDF"),
        ("a.docx", b"not a zip", "Word"),
        ("a.parquet", b"PAR1", "Parquet"),
        ("a.jsonl.gz", gzip.compress(LINES.encode())[:200], "whole"),
        ("a.jsonl", b"", "no rows"),
        ("a.csv", b"", "no rows"),
        ("a.csv", b"x,y\n1,2\n", "--document-field"),
        ("a.csv", b"id,text\n1,The wall, which fell\n", "more cells"),
        ("a.csv", b'id,text\n1,"The wall\n', "quotes"),
        ("a.xml", b"<nitf>", "XML"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_name_the_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    assert cause in read(tmp_path / name)[-1].error


@pytest.mark.parametrize(("name", "filler"), [("a.txt.gz", b"a "), ("a.jsonl.gz", b"a "), ("a.jsonl.gz", b" \n")])
def test_a_gzip_bomb_is_refused(tmp_path, name, filler):
    (tmp_path / name).write_bytes(gzip.compress(filler * 5_000_000) * 2_000)  # 20 GB unpacked
    assert "limit" in read(tmp_path / name)[0].error


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "sheet.CSV", "a.json", "utf-16 lines"])
def test_a_corpus_on_standard_input_is_rows(monkeypatch, name):
    data = CORPORA.get(name, LINES.encode("utf-16"))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
    assert [(row.id, row.content, row.references) for row in read("-")] == EXPECTED


def test_prose_that_opens_with_a_column_name_is_no_table(tmp_path):
    (tmp_path / "a.txt").write_text(text := "Text, sound and film\nAll three are sold here, and cheaply.\n")
    assert read(tmp_path / "a.txt")[0].content == text


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
def test_a_stray_windows_byte_does_not_garble_utf8(tmp_path, name):
    (tmp_path / name).write_bytes('{"text": "Café one."}\n{"text": "Café two'.encode() + b'\x92s."}\n')
    assert "".join(row.content for row in read(tmp_path / name)).count("Café") == 2


def test_a_stray_windows_byte_may_come_first(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"It\x92s new. " + "The café opens.".encode())
    assert read(tmp_path / "a.txt")[0].content.endswith("The café opens.")


def test_an_accent_far_into_a_windows_corpus(tmp_path):
    (tmp_path / "a.csv").write_bytes(("id,text\n" + "1,It rained.\n" * 5000 + "2,Café\n").encode("cp1252"))
    assert read(tmp_path / "a.csv")[-1].content == "Café"


def test_quotation_marks_in_unquoted_tsv_are_text(tmp_path):
    texts = ['"We will rebuild', "It rained.", 'It is 6 feet 2"', '"No," Lee said.']
    (tmp_path / "a.tsv").write_text("id\ttext\n" + "".join(f"{i}\t{text}\n" for i, text in enumerate(texts)))
    assert [row.content for row in read(tmp_path / "a.tsv")] == texts


def test_an_unclosed_quote_costs_one_row(tmp_path):
    (tmp_path / "a.csv").write_text('id,text\n1,"It fell.\n2,It rained.\n3,"It froze, too."\n')
    rows = read(tmp_path / "a.csv")
    assert [(row.where[-1], row.content) for row in rows] == [("2", None), ("3", "It rained."), ("4", "It froze, too.")]


def test_rows_after_a_line_over_the_limit_are_read(tmp_path):
    (row,) = ROWS[:1]
    path = write_rows(tmp_path / "a.jsonl", [{"text": "a " * 21_000_000}, row])
    first, second = read(path)
    assert (first.where, "limit" in first.error, second.content) == (f"{path}:1", True, row["document"])


@pytest.mark.parametrize("copy", [(), ("seen",)])
def test_parquet_with_times_in_nanoseconds(tmp_path, copy):
    seen = pyarrow.array([1_700_000_000_123_456_789], pyarrow.timestamp("ns"))
    pyarrow.parquet.write_table(pyarrow.table({"text": ["It fell."], "seen": seen}), tmp_path / "a.parquet")
    (row,) = read(tmp_path / "a.parquet", columns=Columns(copy=copy))
    assert (row.content, row.fields) == ("It fell.", dict.fromkeys(copy, "2023-11-14 22:13:20.123456789"))
