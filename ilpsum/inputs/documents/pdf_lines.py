"""The lines of a PDF's pages, with their places and type, in reading order."""

import io
import logging
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ilpsum.errors import InputError, first_line, needing
from ilpsum.inputs.documents.pieces import raised
from ilpsum.support.limits import check_length

_LIGATURES = {0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl", 0: None}
_BULLETS = re.compile(r"^(?:\(cid:\d+\)|[\uf000-\uf8ff])(?=\s|$)")  # from a symbol font
_BOLD = re.compile(r"bold|black|heavy|-medi|cmbx|sfbx", re.IGNORECASE)
_TYPEWRITER = re.compile(r"courier|mono|consol|cmtt|sftt|nimbusmon", re.IGNORECASE)
_MOST_COLUMNS = 6


@dataclass(frozen=True, slots=True)
class Line:
    """Distances are in points, from the page's top left corner."""

    text: str
    left: float
    right: float
    bottom: float
    size: float
    bold: bool
    typewriter: bool  # all of it
    has_code: bool  # some of it is in typewriter type
    cells: int = 1  # stretches of text with wide gaps between them


@dataclass(slots=True)
class Page:
    height: float
    lines: list[Line]


def read_pages(data: bytes) -> list[Page]:
    with needing("formats", "reading PDF files"):
        from pdfminer import converter, layout, pdfinterp, pdfpage
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    resources = pdfinterp.PDFResourceManager()
    device = converter.PDFPageAggregator(resources)
    interpreter = pdfinterp.PDFPageInterpreter(resources, device)
    pages, size = [], 0
    try:
        for source in pdfpage.PDFPage.get_pages(io.BytesIO(data)):
            interpreter.process_page(source)
            page = device.get_result()
            characters = list(_characters(page))
            check_length(size := size + len(characters))
            found = page.group_objects(layout.LAParams(char_margin=3), characters) if characters else ()
            pages.append(Page(page.height, [_line(line, page.height) for line in found if line.get_text().strip()]))
    except InputError:
        raise
    except Exception as error:  # a damaged PDF fails in many ways
        raise InputError(
            f"this is not a readable PDF ({first_line(error)}); remove any password, or export it again"
        ) from error
    return pages


def _characters(container: Any) -> Iterator[Any]:
    """Those inside forms too, but not the slanted ones of a watermark or a stamp in the margin."""
    for item in container:
        if hasattr(item, "fontname"):
            if abs(item.matrix[1]) < 0.05 * abs(item.matrix[0]):
                yield item
        elif hasattr(item, "__iter__"):
            yield from _characters(item)


def _line(line: Any, page_height: float) -> Line:
    inked = [item for item in line if hasattr(item, "fontname") and item.get_text().strip()]
    size = Counter(round(item.size, 1) for item in inked).most_common(1)[0][0]
    usual = [item for item in inked if round(item.size, 1) == size]
    base = usual[len(usual) // 2].y0
    text = superscript = ""
    for item in line:  # which ends with a line break
        if hasattr(item, "fontname") and item.size < 0.85 * size and item.y0 > base + 0.2 * size:
            superscript += item.get_text()
            continue
        is_note_mark = re.fullmatch(r"[\d,*†‡–-]+ ?", superscript) and re.search(r"(?:[a-z]{3}|[.,;:”\")]) ?$", text)
        text += ("" if is_note_mark else raised(superscript)) + item.get_text()
        superscript = ""
    fonts = {str(item.fontname) for item in inked}
    return Line(
        " ".join(_BULLETS.sub("•", text.translate(_LIGATURES)).split()),
        inked[0].x0,
        inked[-1].x1,
        page_height - base,
        size,
        all(map(_BOLD.search, fonts)),
        all(map(_TYPEWRITER.search, fonts)),
        any(map(_TYPEWRITER.search, fonts)),
    )


def columns(lines: list[Line], depth: int = 0) -> list[list[Line]]:
    """The page's columns in reading order, each from top to bottom. A line across a gutter divides the page."""
    lines = sorted(lines, key=lambda line: line.bottom)
    gutter = _gutter(lines) if depth < _MOST_COLUMNS else None
    if gutter is None:
        return [_rows(lines)] if lines else []
    bands: list[tuple[list[Line], list[Line], list[Line]]] = [([], [], [])]
    for line in lines:
        across, left, right = bands[-1]
        if line.left < gutter < line.right:
            if left or right:
                bands.append(([], [], []))
            bands[-1][0].append(line)
        elif across and not left and not right and line.bottom - across[-1].bottom < 1.45 * line.size:
            across.append(line)  # the short last line of a wide paragraph
        else:
            (left if line.right <= gutter else right).append(line)
    return [column for band in bands for part in band for column in columns(part, depth + 1)]


def _gutter(lines: list[Line]) -> float | None:
    """The place with most lines of prose standing side by side on its left and right."""
    prose = [line for line in lines if line.text.count(" ") >= 2 and line.right - line.left > 8 * line.size]
    best, most = None, 1
    for edge, _ in Counter(round(line.left) for line in prose).most_common(8):
        gutter = edge - 2
        left = {round(line.bottom / 12) for line in prose if line.right <= gutter}
        right = {round(line.bottom / 12) for line in prose if line.left >= gutter}
        crossed = {round(line.bottom / 12) for line in lines if line.left < gutter < line.right}
        beside = sum(not left.isdisjoint((row - 1, row, row + 1)) for row in right - crossed)
        if beside > most or (beside == 1 and best is None and len(left) > 3 and max(right) <= min(left) + 1):
            best, most = gutter, beside
    return best


def _rows(lines: list[Line]) -> list[Line]:
    """Join what stands on one baseline."""
    rows: list[list[Line]] = []
    for line in lines:
        if rows and line.bottom - rows[-1][0].bottom < 0.45 * max(line.size, rows[-1][0].size):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [_joined(sorted(row, key=lambda line: line.left)) for row in rows]


def _joined(row: list[Line]) -> Line:
    row = [line for i, line in enumerate(row) if not i or line.text != row[i - 1].text]  # bold, made by overprinting
    gaps = sum(after.left - before.right > 2 * after.size for before, after in zip(row, row[1:], strict=False))
    return replace(
        max(row, key=lambda line: len(line.text)),
        text=" ".join(line.text for line in row),
        left=row[0].left,
        right=row[-1].right,
        cells=gaps + 1,
    )
