"""Write paragraphs in each format, and read a file back as plain strings."""

import email.message
import html
import io
import textwrap

import docx
import fpdf

from ilpsum.inputs.plain.noise import without
from ilpsum.inputs.reading import Reader
from ilpsum.inputs.source import read_source


def outline(content):
    """Each block as a line: "# heading", "lead-in > item", "speaker | turn", or a paragraph's own text."""
    source = read_source(content)
    lines = []
    for block in source.blocks:
        skipped = [(start - block.start, end - block.start) for start, end in block.skipped]
        text = " ".join(without(source.text[block.start : block.end], skipped).split())
        if block.kind == "heading":
            text = f"{'#' * block.level} {text}"
        elif block.kind == "item":
            text = f"{source.text[slice(*block.lead_in)] if block.lead_in else ''} > {text}".strip()
        elif block.kind == "turn":
            text = f"{source.text[slice(*block.speaker)]} | {text}"
        lines.append(text)
    return lines


def read_file(folder, name, data):
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    (row,) = Reader().rows([str(folder / name)])
    return row


def file_outline(folder, name, data):
    return outline(read_file(folder, name, data).checked_content())


def wrapped(paragraphs, width=70):
    return "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs) + "\n"


def web_page(paragraphs):
    divisions = "".join(f"<div><p>{html.escape(paragraph)}</p></div>" for paragraph in paragraphs)
    return f'<!doctype html><nav><a href="/">Home</a></nav><article><h1>Report</h1>{divisions}</article>'


def saved(document):
    document.save(packed := io.BytesIO())
    return packed.getvalue()


def word_file(paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return saved(document)


class Report(fpdf.FPDF):
    def header(self):
        self.set_font("Times", size=9)
        self.text(10, 8, "The Harbor Gazette, spring issue")
        self.text(70, 203, f"Page {self.page_no()}")
        self.set_font("Times", size=12)
        self.set_y(20)


def pdf_file(paragraphs, columns=1, align="LEFT"):
    report = Report(format=(148, 210))
    report.add_page()
    with report.text_columns(ncols=columns, gutter=8, text_align=align, line_height=1.2) as flow:
        for paragraph in paragraphs:
            with flow.paragraph(bottom_margin=4) as writing:
                writing.write(paragraph)
    return bytes(report.output())


def subtitles(paragraphs, header="", mark=","):
    lines = textwrap.wrap(" ".join(paragraphs), 36, break_on_hyphens=False)
    times = [f"00:{second // 60:02}:{second % 60:02}{mark}000" for second in range(len(lines) + 1)]
    return header + "".join(f"{i + 1}\n{times[i]} --> {times[i + 1]}\n{line}\n\n" for i, line in enumerate(lines))


def mail(text, subtype="plain"):
    message = email.message.EmailMessage()
    message["From"], message["Subject"] = "ann@example.org", "Report"
    message.set_content(text, subtype=subtype, cte="quoted-printable")
    return bytes(message)


WRITERS = {
    "lines.txt": "\n".join,
    "wrapped.txt": wrapped,
    "double-spaced.txt": lambda paragraphs: wrapped(paragraphs).replace("\n", "\n\n"),
    "quoted.txt": lambda paragraphs: textwrap.indent(wrapped(paragraphs), "> ", lambda line: True),
    "windows.txt": lambda paragraphs: wrapped(paragraphs).replace("\n", "\r\r\n").encode("cp1252"),
    "a.md": lambda paragraphs: "# Report\n\n" + wrapped(paragraphs).replace("\n- ", " -\n"),
    "a.mdx": lambda paragraphs: "import Box from './box'\n\n<Box wide={true}>\n" + "\n\n".join(paragraphs) + "\n</Box>",
    "a.rst": lambda paragraphs: "Report\n======\n\n" + wrapped(paragraphs),
    "a.html": web_page,
    "a.docx": word_file,
    "a.pdf": pdf_file,
    "columns.pdf": lambda paragraphs: pdf_file(paragraphs, 2, "JUSTIFY"),
    "a.rtf": lambda paragraphs: "{\\rtf1\\ansi " + "\\par\n".join(paragraphs).replace("é", "\\'e9") + "}",
    "a.srt": subtitles,
    "a.vtt": lambda paragraphs: subtitles(paragraphs, "WEBVTT\n\n", "."),
    "a.eml": lambda paragraphs: mail(wrapped(paragraphs)),
    "html.eml": lambda paragraphs: mail(web_page(paragraphs), "html"),
}
