"""HTML to its visible paragraphs, in one pass that takes the same time however deep the elements nest."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from lxml import etree

from ilpsum.inputs.documents.pieces import Piece, is_sentence, paragraphs, raised
from ilpsum.support.limits import check_length

HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure
    footer form header hgroup hr html legend li main menu nav ol p pre section summary table tbody td tfoot th thead
    tr ul""".split()
).union(HEADINGS)
_NEVER_SHOWN = frozenset(
    """title script style noscript template svg select textarea iframe object video audio canvas del s strike rt rp
    annotation annotation-xml""".split()
)
_HIDING_STYLE = re.compile(r"display:\s*none|visibility:\s*hidden")
_ASIDE_CLASS = re.compile(r"\b(?:sr-only|visually-?hidden|screen-reader-text|mw-editsection|headerlink|footnote-ref)")
_NOTE_CLASS = re.compile("ref|note|cit|noprint")
_WRAPPED_AT_HYPHEN = re.compile(r"-(?<=\w-)\r?\n[ \t]*(?!(?:and|or|to) )(?=\w)")
_CHUNK = 100_000


@dataclass(eq=False, slots=True)
class Element:
    """An element, with what it inherits from those around it."""

    tag: str
    attributes: Mapping[str, str]
    parent: "Element | None" = None
    depth: int = 0
    hidden: bool = False  # itself, and not through a parent
    silent: bool = False  # none of its text counts
    heading: int = 0
    list_depth: int = 0
    link: "Element | None" = None
    preformatted: bool = False
    code: bool = False
    superscript: bool = False
    table: "Element | None" = None
    has_header_cells: bool = False  # of a table


@dataclass(slots=True)
class Passage:
    """A piece, and where it stands on the page."""

    piece: Piece
    element: Element  # the innermost one that holds all of it
    linked: float  # the share of it that is inside links to other pages

    @property
    def is_link(self) -> bool:
        """Whether it is a line of a menu or of a table of contents, or a teaser inside one large link."""
        if self.element.heading:
            return False
        if self.piece.text.endswith("."):
            return self.element.link is not None and self.element.tag in _BLOCKS
        return self.element.link is not None or self.linked > 0.8


def read_markup(html: str) -> tuple[list[Passage], list[Element]]:
    """The passages in order, and every element, each after its parent."""
    collector = _Collector()
    parser = etree.HTMLParser(target=collector, huge_tree=True)
    for start in range(0, len(html) + 1, _CHUNK):
        parser.feed(html[start : start + _CHUNK])
    parser.close()
    return collector.passages, collector.elements


def prose_of(passages: list[Passage]) -> list[Passage]:
    """Leave out code and tables of data. Preformatted text counts where it is most of the prose."""
    kept = [passage for passage in passages if not _is_data(passage)]
    kept = [p for p in kept if not p.element.preformatted or (not p.element.code and is_sentence(p.piece.text))]
    flowing = [passage for passage in kept if not passage.element.preformatted]
    return flowing if 2 * size(flowing) > size(kept) else kept


def size(passages: list[Passage]) -> int:
    return sum(len(passage.piece.text) for passage in passages)


def _is_data(passage: Passage) -> bool:
    """A table that has no header cells may only lay out the page."""
    element, text = passage.element, passage.piece.text
    if element.table is None:
        return False
    if element.table.has_header_cells:
        return True
    if element.heading or element.list_depth:
        return False
    return not is_sentence(text) or (element.tag == "td" and len(text.split()) < 5)


class _Collector:
    """The target of lxml's parser."""

    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self.elements = [Element("html", {})]
        self.open = self.elements[:]
        self.parts: list[str] = []
        self.holder: Element | None = None
        self.lowest = 0  # the least depth since the last text
        self.linked = 0
        self.size = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        parent = self.open[-1]
        element = _child(parent, tag, attributes)
        if tag in _BLOCKS and not parent.silent:
            self.flush()
        elif tag == "br" and not parent.silent:
            self.parts.append("\n")
        if tag == "th" and element.table:
            element.table.has_header_cells = True
        self.open.append(element)
        self.elements.append(element)

    def end(self, tag: str) -> None:
        if tag in _BLOCKS and not self.open[-1].silent:
            self.flush()
        if len(self.open) > 1:
            self.open.pop()
        self.lowest = min(self.lowest, len(self.open) - 1)

    def data(self, text: str) -> None:
        element = self.open[-1]
        if element.silent or (element.superscript and not text.strip("[](),–")):  # what is left of a note's mark
            return
        if element.superscript:
            text = raised(text)
        self.parts.append(text if element.preformatted else _unwrapped(text))
        if text.isspace():
            return
        self.holder = self.open[min(self.holder.depth, self.lowest)] if self.holder else element
        self.lowest = element.depth
        if element.link and not element.link.attributes["href"].startswith("#"):
            self.linked += len(text.strip())

    def flush(self) -> None:
        if element := self.holder:
            text = "".join(self.parts).strip()
            self.size += len(" ".join(text.split()))
            check_length(self.size)
            if element.heading:
                pieces = [Piece(text.strip("¶§# \n").removesuffix("[edit]"), "heading", element.heading)]
            elif element.list_depth:
                pieces = [Piece(part, "item", element.list_depth) for part in paragraphs(text)]
            else:
                pieces = [Piece(part) for part in paragraphs(text)]
            self.passages += [Passage(piece, element, self.linked / len(text)) for piece in pieces]
        self.parts, self.holder, self.linked = [], None, 0

    def close(self) -> None:
        self.flush()


def _unwrapped(text: str) -> str:
    """A line break in the source is a space, unless it follows a hyphen inside a word."""
    return _WRAPPED_AT_HYPHEN.sub("-", text).replace("\n", " ").replace("\r", " ")


def _child(parent: Element, tag: str, attributes: Mapping[str, str]) -> Element:
    hidden = aside = False
    if attributes:
        hidden = "hidden" in attributes or bool(_HIDING_STYLE.search(attributes.get("style", "")))
        hidden = hidden or (attributes.get("aria-hidden") == "true" and tag != "img")
        aside = bool(_ASIDE_CLASS.search(attributes.get("class", ""))) or attributes.get("role") == "doc-noteref"
    is_link = tag == "a" and "href" in attributes
    note_mark = is_link and parent.superscript
    if tag == "sup":
        leads_to_note = parent.link is not None and parent.link.attributes["href"].startswith("#")
        note_mark = leads_to_note or bool(_NOTE_CLASS.search(attributes.get("class", "")))
    element = Element(
        tag,
        attributes,
        parent,
        parent.depth + 1,
        hidden,
        silent=parent.silent or tag in _NEVER_SHOWN or note_mark or (tag not in _BLOCKS and (hidden or aside)),
        heading=HEADINGS.get(tag, 0 if tag == "p" else parent.heading),
        list_depth=parent.list_depth + (tag == "li"),
        link=parent.link,
        preformatted=parent.preformatted or tag == "pre",
        code=parent.code or tag == "code",
        superscript=parent.superscript or tag == "sup",
        table=parent.table,
    )
    if is_link:
        element.link = element
    if tag == "table":
        element.table = element
    return element
