"""The prose of Markdown, HTML, PDF and Word files, as paragraphs with blank lines between them."""

import io
import logging
import re
import zipfile
from collections import Counter
from collections.abc import Iterable

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt

from ilpsum.errors import InputError, first_line, require
from ilpsum.inputs.decoding import check_size, decode
from ilpsum.support.limits import check_length

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\s*\n.*?\n\1\s*\n", re.DOTALL)
_NOT_PROSE = (
    "head, script, style, noscript, template, svg, nav, aside, footer, menu, button, select, textarea, label, dialog, "
    "pre, figure, figcaption, h1, h2, h3, h4, h5, h6, sup:has(a), table:has(th), table:not(:has(p, br)), [hidden], "
    "[aria-hidden=true], [role=navigation], [role=banner], [role=contentinfo], [role=complementary], [role=dialog]"
)
_FURNITURE = re.compile(
    r"(?:[\w-]*[-_])?(?:nav|navbar|menu|sidebar|breadcrumbs?|cookies?|share|related|comments|byline|caption|ads?|footer)(?:[-_](?:bar|banner|box|list|links|notice))?"
)
_BLOCKS = ["p", "li", "div", "blockquote", "section", "article", "header", "dd", "dt", "td", "ul", "ol"]
_BREAK = "\x1e"


def _joined(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, (re.sub(r"[ \t\r\n]+", " ", paragraph).strip() for paragraph in paragraphs)))


def from_markdown(data: bytes) -> str:
    return _from_markup(
        MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(_FRONT_MATTER.sub("", decode(data)))
    )


def from_html(data: bytes) -> str:
    return _from_markup(decode(data, html=True))


def _from_markup(markup: str) -> str:
    page = BeautifulSoup(markup, "html.parser")
    for element in page.select(_NOT_PROSE):
        element.extract()
    total = _letters(page)
    for element in page.find_all(True):
        names = [*element.get_attribute_list("class"), element.get("id"), element.name.replace("header", "nav")]
        if any(_FURNITURE.fullmatch(str(name).lower()) for name in names) and 2 * _letters(element) < total:
            element.extract()
    main = max(page.select("article, main, [role=main]"), key=_letters, default=page)
    main = main if 2 * _letters(main) >= _letters(page) else page
    for element in main.find_all(_BLOCKS):
        linked = 0 if element.find(_BLOCKS) else sum(map(_letters, element.find_all("a")))
        if linked > 0.8 * _letters(element) and not element.get_text().rstrip().endswith("."):
            element.extract()
        else:
            element.insert(0, _BREAK + "- " * (element.name == "li" and not element.find("p")))
            element.append(_BREAK)
    for element in main.find_all("br"):
        element.replace_with(_BREAK if element.find_next_sibling() is element.next_sibling else " ")
    return _joined(main.get_text().split(_BREAK))


def _letters(element: Tag) -> int:
    return len("".join(element.get_text().split()))


def from_word(data: bytes) -> str:
    docx = require("docx", "formats", "reading Word files")
    try:
        check_size(sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()))
        paragraphs = [(p.style.name or "", p.text) for p in docx.Document(io.BytesIO(data)).paragraphs]
    except InputError:
        raise
    except Exception as error:  # zip, XML and packaging errors share no base class
        raise InputError(f"this is not a readable Word file ({first_line(error)}); save it again as .docx") from error
    skipped = ("title", "subtitle", "heading", "caption", "toc", "code", "source code")
    return _joined(
        "- " * style.startswith("List") + text for style, text in paragraphs if not style.lower().startswith(skipped)
    )


def from_pdf(data: bytes) -> str:
    reader, layout = (require(f"pdfminer.{name}", "formats", "reading PDF files") for name in ("high_level", "layout"))
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    pages, size = [], 0
    try:
        for page in reader.extract_pages(io.BytesIO(data)):
            pages.append([box.get_text().strip() for box in page if isinstance(box, layout.LTTextBox)])
            size += sum(map(len, pages[-1]))
            check_length(size)
    except InputError:
        raise
    except Exception as error:  # a damaged PDF fails in many ways
        raise InputError(
            f"this is not a readable PDF ({first_line(error)}); remove any password, or export it again"
        ) from error
    if not size:
        raise InputError("the PDF holds no text, so it may be a scan; run OCR on it first")
    return _unpaged(pages)


def _unpaged(pages: list[list[str]]) -> str:
    """Drop page numbers and running heads, and rejoin what line ends and page breaks split."""

    def shape(box: str) -> str:
        return re.sub(r"\d+", "0", box)

    running = Counter(name for page in pages for name in {shape(box) for box in page[:1] + page[-2:] if len(box) < 100})
    text = ""
    for box in (box for page in pages for box in page):
        if (
            box
            and not re.fullmatch(r"(?:Page )?0(?: of 0)?", shape(box))
            and running[shape(box)] <= max(1, len(pages) // 2)
        ):
            unfinished = text and text[-1] not in '.!?:"”' and box[0].islower()
            text += ("\n" if unfinished else "\n\n") + box
    text = text.translate({0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl", 0: None})
    whole = set(re.findall(r"\w+", text.lower()))
    return re.sub(
        r"(\w+)-\n(\w+)",
        lambda m: m[1] + "-" * ((m[1] + m[2]).lower() not in whole and m[1].lower() in whole) + m[2],
        text,
    ).strip()
