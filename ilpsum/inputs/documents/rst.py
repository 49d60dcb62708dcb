"""reStructuredText, including the roles and directives that Sphinx adds."""

import re
import textwrap
from collections.abc import Iterator

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser

from ilpsum.inputs.decoding import read_text
from ilpsum.inputs.documents.pieces import Piece, is_sentence, raised
from ilpsum.inputs.plain.noise import rejoined
from ilpsum.support.limits import MAX_CHARACTERS

_NOT_PROSE = (
    nodes.Invisible,
    nodes.FixedTextElement,
    nodes.table,
    nodes.figure,
    nodes.footnote,
    nodes.citation,
    nodes.field_list,
    nodes.option_list,
    nodes.decoration,
)
_MARKS = (nodes.footnote_reference, nodes.citation_reference, nodes.image, nodes.raw)
_UNKNOWN_DIRECTIVE = re.compile(r"\.\. +([\w:.+-]+) ?::(.*)\n?((?s:.*))")
_HOLDS_NO_PROSE = re.compile(r"code|test|toctree|literal|plot|ipython|math|graph|index|summary|table|highlight|raw")
_ROLE = re.compile(r"(?::[\w:.+-]+:)?`+[~!]?(.*?)(?:\s*<[^<>]*>)?`+_*", re.DOTALL)


def read(data: bytes) -> Iterator[Piece]:
    return _pieces(_parse(read_text(data)), 0, 0)


def _parse(text: str) -> nodes.document:
    """Without transforms, and without reading any other file."""
    settings = frontend.get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.syntax_highlight = "none"
    settings.line_length_limit = MAX_CHARACTERS
    document = utils.new_document("", settings)
    Parser().parse(text, document)
    return document


def _pieces(parent: nodes.Element, sections: int, lists: int) -> Iterator[Piece]:
    for node in parent.children:
        if not isinstance(node, nodes.Element) or isinstance(node, _NOT_PROSE):
            continue
        if isinstance(node, nodes.system_message):
            yield from _directive_prose(node)
        elif isinstance(node, nodes.title | nodes.subtitle | nodes.rubric):
            yield Piece(_text(node), "heading", sections + (not isinstance(parent, nodes.section)))
        elif isinstance(node, nodes.term) and not is_sentence(node.astext()):
            yield Piece(_text(node), "heading", 6)
        elif isinstance(node, nodes.TextElement):
            yield Piece(_text(node), "item", lists) if lists else Piece(_text(node))
        else:
            yield from _pieces(
                node, sections + isinstance(node, nodes.section), lists + isinstance(node, nodes.list_item)
            )


def _directive_prose(message: nodes.system_message) -> Iterator[Piece]:
    """docutils reports a directive that it does not know, such as `function` or `seealso`, with its source."""
    source = message.next_node(nodes.literal_block)
    match = _UNKNOWN_DIRECTIVE.match(source.astext()) if source else None
    if match and not _HOLDS_NO_PROSE.search(match[1]):
        opening = match[2].strip() + "\n" if match[2].count(" ") > 3 and "(" not in match[2] else ""
        body = _parse(opening + textwrap.dedent(match[3]))
        yield from (piece for piece in _pieces(body, 1, 0) if is_sentence(piece.text))


def _text(node: nodes.Node, substitute: bool = True) -> str:
    if isinstance(node, _MARKS):
        return ""
    if isinstance(node, nodes.problematic):  # a role that docutils does not know
        role = _ROLE.fullmatch(node.astext())
        return role[1] if role else node.astext()
    if isinstance(node, nodes.substitution_reference) and substitute and node.document:
        definition = node.document.substitution_defs.get(node["refname"])
        return _text(definition, substitute=False)[:1000] if definition else node.astext()
    if isinstance(node, nodes.superscript):
        return raised(node.astext())
    if isinstance(node, nodes.Text):
        return rejoined(node.astext())
    parts = [_text(child, substitute) for child in node.children]
    for i, child in enumerate(node.children[1:]):
        if isinstance(child, nodes.footnote_reference):
            parts[i] = parts[i].rstrip()
    return "".join(parts)
