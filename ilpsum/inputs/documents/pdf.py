"""A PDF's prose. A PDF marks no structure, so place and type tell paragraphs from what surrounds them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ilpsum.errors import InputError
from ilpsum.inputs.documents.pdf_lines import Line, Page, columns, read_pages
from ilpsum.inputs.documents.pieces import Piece, is_sentence
from ilpsum.inputs.plain import noise
from ilpsum.inputs.plain.lines import BULLET, is_ended

_CAPTION = re.compile(
    r"(?i:fig(?:ure|\.)|table|chart|exhibit|plate|listing|photo|map) ?[A-Z]?[\dIVX]+(?:[.-]\d+)*[a-z]?"
    r"(?:[:.|](?: |$)| ?[—–|-] ?[A-Z]| [A-Z][a-z ]|$)"
)
_PAGE_NUMBER = re.compile(r"[-–— \[]*(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-–— \]]*", re.IGNORECASE)
_NOTE_MARK = re.compile(r"[\d*†‡§¹²³⁴-⁹]")
_NOTE_OPENING = re.compile(r"(?:\d{1,2} |[*†‡¹²³⁴-⁹]+ ?)[A-Z][a-z]* [a-z]")
_LEADERS = re.compile(r"(?:\. ?){5,}\s*\w{1,4}(?:, \d+)*$")
_LABEL = re.compile(r"[A-Z][\w.]*(?: [A-Z][\w.]*){0,2}: |\[\d+\] ")
_OPERATOR = re.compile("[=≤≥≈∑∫]")
_PLAIN_WORD = re.compile(r"\b[a-z]{2,}\b")
_UNKNOWN_GLYPH = re.compile(r"\(cid:\d+\)")
_MARGIN = 0.13  # of the page's height


@dataclass(slots=True)
class _Paragraph:
    lines: list[Line]
    is_open: bool  # its last line fills the column, so it may go on elsewhere
    follows_break: bool  # it is the first of its column, or something that is not prose stood above it

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


def read(data: bytes) -> list[Piece]:
    pages = read_pages(data)
    lines = [line for page in pages for line in page.lines]
    if not lines:
        raise InputError("the PDF holds no text, so it may be a scan; run OCR on it first")
    if sum("(cid:" in line.text for line in lines) > len(lines) / 2:
        raise InputError("the PDF's fonts do not say which letters they draw; run OCR on it first")
    _drop_running_heads(pages)
    body_size = _body_size(lines)
    is_typed = sum(line.typewriter for line in lines) > 0.8 * len(lines)
    laid_out = [(page, column) for page in pages for column in columns(page.lines)]
    leading = _leading([column for _, column in laid_out], body_size)
    paragraphs = []
    for page, column in laid_out:
        interrupted = True
        for paragraph in _paragraphs(_above_footnotes(column, page, body_size), leading):
            if _is_prose(paragraph, body_size, is_typed):
                paragraph.follows_break, interrupted = interrupted, False
                paragraphs.append(paragraph)
            else:
                interrupted = True
    return _pieces(_rejoined(paragraphs, body_size), body_size)


def _body_size(lines: list[Line]) -> float:
    """The largest size that a good share of the running text has. Notes or references may outweigh it."""
    letters: Counter[float] = Counter()
    for line in lines:
        letters[line.size] += len(line.text)
    most = max(letters.values())
    return max(size for size, count in letters.items() if count > 0.7 * most)


def _leading(all_columns: list[list[Line]], body_size: float) -> float:
    """The distance between the lines of a paragraph, as a multiple of their size."""
    steps = Counter(
        round((below.bottom - above.bottom) / body_size, 1)
        for column in all_columns
        for above, below in pairwise(column)
        if above.size == below.size == body_size and not is_ended(above.text) and below.text[:1].islower()
    )
    return min(steps.most_common(1)[0][0], 2.6) if steps else 1.3


def _drop_running_heads(pages: list[Page]) -> None:
    """Page numbers, and lines in the margin that recur, or that stand where recurring ones do."""

    def shape(line: Line) -> str:
        return re.sub(r"\d+", "0", line.text)

    margins = [_marginal(page) for page in pages]
    pages_with = Counter(name for lines in margins for name in set(map(shape, lines)))
    verdicts = defaultdict(list)
    for line in (line for lines in margins for line in lines):
        verdicts[round(line.bottom)].append(pages_with[shape(line)] > 1)
    for page, lines in zip(pages, margins, strict=True):
        numbered = {round(line.bottom) for line in lines if _PAGE_NUMBER.fullmatch(line.text)}
        for line in lines:
            others = verdicts[round(line.bottom)]
            recurs = pages_with[shape(line)] > 1 and len(others) > 1
            if recurs or round(line.bottom) in numbered or sum(others) > len(others) / 2:
                page.lines.remove(line)


def _marginal(page: Page) -> list[Line]:
    """Up to two rows at the top and at the foot, if a gap parts them from the text."""
    found = []
    for side in (1, -1):
        lines = sorted(page.lines, key=lambda line: side * line.bottom)
        edge = 0
        for i, line in enumerate(lines[:8]):
            from_edge = line.bottom if side == 1 else page.height - line.bottom
            is_number = bool(_PAGE_NUMBER.fullmatch(line.text))
            if (
                from_edge > _MARGIN * page.height * (1 + is_number)
                or abs(line.bottom - lines[0].bottom) > 2 * line.size
            ):
                break
            gap = abs(lines[i + 1].bottom - line.bottom) if i + 1 < len(lines) else page.height
            if gap > (1 if is_number else 1.7) * line.size:
                edge = i + 1
                break
        found += [line for line in lines[:edge] if line not in found]
    return found


def _above_footnotes(column: list[Line], page: Page, body_size: float) -> list[Line]:
    """Footnotes lie under all the text of a column. In small type they have a mark or lie at the page's foot, and in
    the text's own type they have both, and a wide gap above them."""
    first = len(column)
    while first and column[first - 1].size < 0.95 * body_size:
        first -= 1
    lowest_text = max((line.bottom for line in page.lines if line.size >= 0.95 * body_size), default=page.height)
    for i, line in enumerate(column[first:], first):
        set_apart = line.bottom - column[i - 1].bottom > 1.5 * line.size if i else line.bottom > lowest_text
        if (set_apart or i == first > 0) and (_NOTE_MARK.match(line.text) or line.bottom > 0.8 * page.height):
            return column[:i]
    for i, (above, line) in enumerate(pairwise(column), 1):
        far_below = line.bottom > 0.8 * page.height and line.bottom - above.bottom > 4 * line.size
        if far_below and _NOTE_OPENING.match(line.text) and not line.bold and line.size <= body_size:
            return column[:i]
    return column


def _paragraphs(column: list[Line], leading: float) -> Iterator[_Paragraph]:
    edge = max((line.right for line in column), default=0)
    groups: list[list[Line]] = []
    for line in column:
        if groups and _continues(groups[-1], line, leading, edge):
            groups[-1].append(line)
        else:
            groups.append([line])
    for group in groups:
        last = group[-1]
        yield _Paragraph(group, last.right > edge - 0.2 * (edge - last.left) and last.text.count(" ") > 2, False)


def _continues(paragraph: list[Line], line: Line, leading: float, edge: float) -> bool:
    above = paragraph[-1]
    runs_on = not is_ended(above.text) and line.text[:1].islower()
    letter = (line.right - line.left) / max(len(line.text), 1)
    full = above.right + letter * (len(line.text.partition(" ")[0]) + 1) * 1.3 > edge - 2 * line.size
    if line.bottom - above.bottom > 1.2 * max(leading, 1.2) * line.size:
        return False
    if abs(line.size - above.size) > 0.08 * line.size:  # a line of a sentence may be mostly a name in code type
        return (above.has_code or line.has_code) and full and not is_ended(above.text)
    if above.cells > 1 and line.cells > 1:
        return True
    if BULLET.match(line.text):
        is_dash_or_number = line.text[0] not in "•‣◦▪●·*(" and not BULLET.match(paragraph[0].text)
        return is_dash_or_number and full and not is_ended(above.text) and not above.bold
    if runs_on:
        return True
    if above.bold != line.bold or above.typewriter != line.typewriter:
        return full and not is_ended(above.text) and not (above.bold and len(paragraph) == 1)
    if not is_ended(above.text) or above.text[-1] in ",;":
        return full or above.text[-1] == "," or above.right - above.left > 0.7 * (edge - above.left)
    indented = line.left > above.left + 0.5 * line.size and not BULLET.match(above.text)
    return line.text[:1].islower() or (full and not indented and not _LABEL.match(line.text))


def _is_prose(paragraph: _Paragraph, body_size: float, is_typed: bool) -> bool:
    lines, text = paragraph.lines, paragraph.text
    if _CAPTION.match(lines[0].text) or any(_LEADERS.search(line.text) for line in lines):
        return False
    if not is_typed and all(line.typewriter for line in lines):  # code
        return False
    is_table = sum(line.cells > 1 for line in lines) > max(len(lines) / 2, 1) or lines[0].cells > 2
    is_label = lines[0].size < 0.9 * body_size and len(text.split()) < 4 and not lines[0].bold  # as in a chart
    is_formula = bool(_OPERATOR.search(text)) and len(_PLAIN_WORD.findall(text)) < len(text.split()) / 3
    return is_sentence(text) or (any(map(str.isalpha, text)) and not (is_table or is_label or is_formula))


def _rejoined(paragraphs: list[_Paragraph], body_size: float) -> list[_Paragraph]:
    """Mend the sentences that a column, a page, a figure or a pull quote interrupts."""
    result: list[_Paragraph] = []
    for paragraph in paragraphs:
        first = paragraph.lines[0]
        same_type = [before for before in result[-3:] if abs(before.lines[-1].size - first.size) < 0.05 * body_size]
        before = same_type[-1] if same_type else None
        if before and not _is_heading(before, body_size) and not BULLET.match(first.text):
            last = before.lines[-1].text
            unfinished = not is_ended(last) or last[-1] in ",;"
            cut_off = paragraph.follows_break and before is result[-1] and not _is_heading(paragraph, body_size)
            lower = first.text[:1].islower()
            runs_on = before.is_open or _stops_mid_sentence(before)
            if unfinished and ((lower and (paragraph.follows_break or before.is_open)) or (cut_off and runs_on)):
                before.lines += paragraph.lines
                before.is_open = paragraph.is_open
                continue
        result.append(paragraph)
    return result


def _stops_mid_sentence(paragraph: _Paragraph) -> bool:
    """Though its last line is short. A list item often has no full stop, but a paragraph of several lines does."""
    is_running_text = len(paragraph.lines) > 1 and not BULLET.match(paragraph.text)
    return is_running_text and paragraph.text.rsplit(None, 1)[-1].islower() and paragraph.text[-1].isalpha()


def _is_heading(paragraph: _Paragraph, body_size: float) -> bool:
    lines = paragraph.lines
    if len(lines) > 3 or lines[-1].text.endswith((".", ",", ";", ":")) or lines[0].text[:1].islower():
        return False
    return lines[0].size > 1.12 * body_size or (len(lines) < 3 and all(line.bold for line in lines))


def _pieces(paragraphs: list[_Paragraph], body_size: float) -> list[Piece]:
    text = "\0".join(paragraph.text for paragraph in paragraphs)  # whole, since its spelling decides the hyphens
    text = _UNKNOWN_GLYPH.sub("\ufffd", text)
    texts = re.sub(r"(?<=\w[—–/])\n", "", noise.rejoined(text)).split("\0")
    sizes = sorted({p.lines[0].size for p in paragraphs if _is_heading(p, body_size)}, reverse=True)
    pieces = []
    indents: list[float] = []  # of the lists that are open
    for paragraph, words in zip(paragraphs, texts, strict=False):
        first = paragraph.lines[0]
        if _is_heading(paragraph, body_size):
            pieces.append(Piece(words, "heading", sizes.index(first.size) + 1))
        elif BULLET.match(words):
            indents = [left for left in indents if left < first.left - 4] + [first.left]
            pieces.append(Piece(words, "item", len(indents)))
        else:
            indents = []
            pieces.append(Piece(words))
    return pieces
