"""The article of a web page.

trafilatura finds the article, but its own text drops marked-up words from the middle of sentences. So it is shown
an outline of the page with numbered paragraphs, and only says which of them to keep.
"""

import re
import warnings
from collections import Counter

from lxml import html

from ilpsum.inputs.decoding import decode
from ilpsum.inputs.documents.markup import Element, Passage, prose_of, read_markup, size
from ilpsum.inputs.documents.pieces import Piece, is_sentence
from ilpsum.inputs.documents.web_sections import without_unmarked_furniture
from ilpsum.support.limits import check_markup

_FURNITURE_TAGS = frozenset("nav aside footer menu dialog figcaption caption button label legend cite".split())
_FURNITURE_ROLES = frozenset(
    "navigation banner contentinfo complementary dialog alertdialog search doc-endnotes doc-bibliography".split()
)
_FURNITURE_NAME = re.compile(
    r"(?!(?:has|with|no|tag|category|is)[-_])(?:[\w-]*[-_])?"
    r"(?:nav|navbar|navbox|menu|sidebar|breadcrumbs?|cookies?|consent|gdpr|share|related|teasers?|promo|newsletter"
    r"|comments?|disqus|byline|caption|ads?|footer|reflist|references|footnotes|hatnote|infobox|ambox)"
    r"(?:[-_]{1,2}(?:bar|banner|box|list|links|notice|area|section|thread|posts|stories|articles|signup|text|\d+))?"
)
_CHARSET = re.compile(rb"""(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_NUMBERED = re.compile(r"zq(\d+)qz")
_DEEPEST = 60  # of the outline; trafilatura recurses
_MOST_PASSAGES = 5_000  # a longer page is a book or a manual, and all of it is the article


def read(data: bytes) -> list[Piece]:
    check_markup(data)
    declared = _CHARSET.search(data, 0, 4096)
    return article(decode(data, declared[1].decode() if declared else None))


def article(markup: str) -> list[Piece]:
    passages, elements = read_markup(markup)
    passages = prose_of(passages)
    furniture = _furniture(passages, elements)
    body = [passage for passage in passages if passage.element not in furniture and not passage.is_link]
    if not any(passage.piece.kind != "heading" for passage in body):
        body = [passage for passage in passages if not passage.is_link]
    return [passage.piece for passage in _chosen(without_unmarked_furniture(body))]


def _furniture(passages: list[Passage], elements: list[Element]) -> set[Element]:
    """The elements that the page itself marks as not its article, with all that they hold."""
    holds_article = _ancestry([element for element in elements if element.tag == "main"])
    letters: Counter[Element | None] = Counter()
    for passage in passages:
        letters[passage.element] += len(passage.piece.text)
    for element in reversed(elements):
        letters[element.parent] += letters[element]
    titled = _ancestry([element for element in elements if element.tag == "h1"])
    holds_article |= {element for element in titled if 2 * letters[element] > letters[None]}
    teasers = _teasers(passages, letters)
    found: set[Element] = set()
    for element in elements:
        if element.parent in found or (
            letters[element] and element not in holds_article and (element in teasers or _is_furniture(element))
        ):
            found.add(element)
    return found


def _ancestry(elements: list[Element]) -> set[Element]:
    found: set[Element] = set()
    for element in elements:
        current: Element | None = element
        while current and current not in found:
            found.add(current)
            current = current.parent
    return found


def _is_furniture(element: Element) -> bool:
    if element.tag in ("html", "body"):
        return False
    if element.hidden or element.tag in _FURNITURE_TAGS or element.attributes.get("role") in _FURNITURE_ROLES:
        return True
    names = element.attributes.get("class", "").split() + [_own_id(element)]
    return any(_FURNITURE_NAME.fullmatch(name.lower()) for name in names if len(name) < 60)


def _own_id(element: Element) -> str:
    """A heading or a section takes its id from its title, so "cookies" there is a topic and not a notice."""
    name = element.attributes.get("id", "")
    is_section = element.tag == "section" or "section" in element.attributes.get("class", "").split()
    return "" if element.heading or (is_section and name != "comments") else name


def _teasers(passages: list[Passage], letters: Counter[Element | None]) -> set[Element]:
    """Cards side by side, each a headline that links to another page and a line or two under it."""
    cards = set()
    for passage in passages:
        if passage.element.heading > 1 and passage.linked > 0.8:
            card = passage.element
            while card.parent and letters[card] <= len(passage.piece.text):
                card = card.parent
            if letters[card] < 400:
                cards.add(card)
    siblings = Counter(card.parent for card in cards)
    teasers = {card for card in cards if siblings[card.parent] > 1}
    return teasers if sum(letters[card] for card in teasers) < 0.9 * letters[None] else set()


def _chosen(passages: list[Passage]) -> list[Passage]:
    """Those that trafilatura takes for the article, and the ones that stand beside them in the same element."""
    boxes = [_box(passage.element) for passage in passages]
    if len(passages) > _MOST_PASSAGES or len(set(boxes)) < 2:
        return passages
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # its downloader, which is never used, warns of optional packages
        import trafilatura
    found = trafilatura.extract(_outline(passages), include_comments=False, favor_precision=True) or ""
    numbers = [int(number) for number in _NUMBERED.findall(found)]
    taken = {boxes[i] for i in numbers if i < len(boxes) and passages[i].piece.kind != "heading"}
    prose = [passage for passage, box in zip(passages, boxes, strict=True) if box in taken]
    if not prose or 3 * size(prose) < size([passage for passage in passages if is_sentence(passage.piece.text)]):
        return passages  # it found a fragment, and the scores can judge the rest
    return [p for p, box in zip(passages, boxes, strict=True) if box in taken or p.piece.kind == "heading"]


def _box(element: Element) -> Element:
    """The division that a paragraph, or the list that it is in, belongs to."""
    for _ in range(_DEEPEST):
        if element.parent is None or element.tag in ("div", "section", "article", "main", "header", "td", "body"):
            break
        element = element.parent
    return element


def _outline(passages: list[Passage]) -> html.HtmlElement:
    """The page's divisions, with each passage as a plain paragraph that ends in its number."""
    root = html.Element("html")
    body = html.Element("body")
    root.append(body)
    copies: dict[Element, tuple[html.HtmlElement, int]] = {}
    for number, passage in enumerate(passages):
        missing: list[Element] = []
        element: Element | None = _box(passage.element)
        while element and element not in copies:
            missing.append(element)
            element = element.parent
        parent, depth = copies[element] if element else (body, 0)
        for element in reversed(missing):
            if depth < _DEEPEST and element.tag in ("div", "section", "article", "main", "header", "td"):
                parent.append(parent := _copy(element))
                depth += 1
            copies[element] = parent, depth
        paragraph = html.Element(f"h{passage.piece.level}" if passage.piece.kind == "heading" else "p")
        paragraph.text = f"{_printable(passage.piece.text)} zq{number}qz"
        parent.append(paragraph)
    return root


def _copy(element: Element) -> html.HtmlElement:
    names = {name: element.attributes.get(name, "") for name in ("class", "role", "itemprop")}
    names["id"] = _own_id(element)
    tag = "div" if element.tag == "td" else element.tag
    return html.Element(tag, {name: _printable(value) for name, value in names.items() if value})


def _printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
