"""Word files. python-docx opens the package, but its `text` omits insertions, content controls and fields."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from ilpsum.errors import InputError, first_line, require
from ilpsum.inputs.decoding import check_size
from ilpsum.inputs.documents.pieces import Piece, is_sentence, paragraphs, raised
from ilpsum.support.limits import check_markup

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_DUPLICATE = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # of a text box, for old readers
_UNSEEN = {f"{_W}del", f"{_W}moveFrom", f"{_W}pPr", f"{_W}rPr", f"{_W}rt", _DUPLICATE}
_CHARACTERS = {f"{_W}tab": " ", f"{_W}ptab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_NOT_PROSE = re.compile(r"caption|toc|table of|code|source code|html preformatted|bibliography|index \d")
_NOTES = ("/word/footnotes.xml", "/word/endnotes.xml")


def read(data: bytes) -> list[Piece]:
    try:
        _check_package(zipfile.ZipFile(io.BytesIO(data)))
    except zipfile.BadZipFile as error:
        raise _unreadable(error) from error
    docx = require("docx", "formats", "reading Word files")
    try:
        document = docx.Document(io.BytesIO(data))
        styles = {style.get(f"{_W}styleId"): style for style in document.styles.element}
        parts = [part for part in document.part.package.iter_parts() if part.partname in _NOTES]
        notes = [piece for part in parts for piece in _pieces(docx.oxml.parse_xml(part.blob), styles)]
        body = list(_pieces(document.element.body, styles))
    except Exception as error:  # zip, XML and packaging errors share no base class
        raise _unreadable(error) from error
    notes = [piece for piece in notes if is_sentence(piece.text)]
    return [*body, Piece("Footnotes", "heading"), *notes] if notes else body


def _unreadable(error: Exception) -> InputError:
    return InputError(f"this is not a readable Word file ({first_line(error)}); save it again as .docx")


def _check_package(package: zipfile.ZipFile) -> None:
    check_size(sum(member.file_size for member in package.infolist()))
    names = [name for name in package.namelist() if re.fullmatch(r"word/(?:document\d*|\w+notes)\.xml", name)]
    if not names:
        raise InputError("this zip archive is not a Word file; unpack it, or save the document as .docx or PDF")
    check_markup(b"".join(map(package.read, names)), most_tags=3_000_000)


def _pieces(root: Any, styles: dict[str, Any]) -> Iterator[Piece]:
    carried = ""  # from paragraphs whose closing mark is a tracked deletion
    for paragraph in root.iter(f"{_W}p"):
        around = {ancestor.tag for ancestor in paragraph.iterancestors()}
        if around & _UNSEEN:
            continue
        text, carried = carried + "".join(_text(paragraph)), ""
        if paragraph.find(f"{_W}pPr/{_W}rPr/{_W}del") is not None:
            carried = text
        elif f"{_W}tc" not in around or is_sentence(text) or _setting([paragraph], "numPr") is not None:
            yield from _styled(text, [paragraph, *_style_chain(paragraph, styles)])
    yield Piece(carried)


def _text(element: Any) -> Iterator[str]:
    """All that is shown, however it is wrapped. A text box's paragraphs come later, by themselves."""
    for child in element:
        if child.tag in (f"{_W}t", f"{_MATH}t"):
            is_raised = _value(element.find(f"{_W}rPr/{_W}vertAlign")) == "superscript"
            yield raised(child.text or "") if is_raised else child.text or ""
        elif child.tag in _CHARACTERS:
            yield " " if child.get(f"{_W}type") in ("page", "column") else _CHARACTERS[child.tag]
        elif child.tag not in _UNSEEN and child.tag != f"{_W}p" and not _is_withdrawn(child):
            yield from _text(child)


def _is_withdrawn(run: Any) -> bool:
    """Hidden or struck out."""
    properties = run.find(f"{_W}rPr")
    return properties is not None and any(
        switch.tag in (f"{_W}vanish", f"{_W}strike", f"{_W}dstrike") and _value(switch) not in ("0", "false", "off")
        for switch in properties
    )


def _style_chain(paragraph: Any, styles: dict[str, Any]) -> list[Any]:
    """The paragraph's style, and those that it is based on."""
    chain: list[Any] = []
    name = _value(paragraph.find(f"{_W}pPr/{_W}pStyle"))
    while name and name in styles and styles[name] not in chain:
        chain.append(styles[name])
        name = _value(styles[name].find(f"{_W}basedOn"))
    return chain


def _styled(text: str, chain: list[Any]) -> list[Piece]:
    style = _value(chain[1].find(f"{_W}name")).lower() if chain[1:] else ""
    if _NOT_PROSE.match(style):
        return []
    outline = _value(_setting(chain, "outlineLvl"))
    is_clause = is_sentence(text) and len(text.split()) > 15  # contracts number their clauses with heading styles
    if (style in ("title", "subtitle") or style.startswith("heading") or outline not in ("", "9")) and not is_clause:
        return [Piece(text, "heading", int(outline or 0) + 1)]
    numbered = _value(_setting(chain, f"numPr/{_W}numId")) not in ("", "0")
    if numbered or style.startswith(("list bullet", "list number")):
        depth = int(_value(_setting(chain, f"numPr/{_W}ilvl")) or 0) + 1
        return [Piece(part, "item", int(style[-1]) if style[-1:].isdigit() else depth) for part in paragraphs(text)]
    return [Piece(part) for part in paragraphs(text)]


def _setting(chain: list[Any], path: str) -> Any:
    return next((found for owner in chain if (found := owner.find(f"{_W}pPr/{_W}{path}")) is not None), None)


def _value(element: Any) -> str:
    return "" if element is None else element.get(f"{_W}val", "")
