"""Markdown, and MDX, which adds JavaScript to it."""

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from ilpsum.inputs.decoding import read_text, with_line_feeds
from ilpsum.inputs.documents.markup import Element, prose_of, read_markup
from ilpsum.inputs.documents.pieces import Piece
from ilpsum.support.limits import check_markup

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\n(?!\n).*?\n\1[ \t]*\n", re.DOTALL)
# What site generators add: a ":::note" fence, a template tag on its own line, an alert's "[!NOTE]", a heading's id.
_EXTENSIONS = re.compile(
    r"^[ \t]*(?::{3,}.*|\{%.*%\}|\{\{[<%].*[>%]\}\})[ \t]*$|\[![A-Z]+\]|\{#[\w-]+\}[ \t]*$|^\$\$[^$]{1,2000}\$\$$",
    re.MULTILINE,
)
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+\}"
_TAG = rf"</?(?:[A-Za-z][\w.]*(?:\s(?:[^<>{{}}\"]|\"[^\"]*+\"|{_BRACES})*+)?/?)?>"
_JAVASCRIPT = re.compile(
    rf"(?P<code>^[ \t]*(?P<fence>```+|~~~+)(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)|`[^`\n]*`)"
    rf"|^(?:import\s[^\n]*['\"{{]|export\s+(?:const|let|default|function|async|\{{))[^\n]*(?:\n[^\n]+)*"
    rf"|\{{/\*(?s:.*?)(?:\*/\}}|\Z)"
    rf"|(?P<line>^[ \t]*(?:(?:{_TAG}|{_BRACES})[ \t]*)++$)"
    rf"|(?P<tag>{_TAG})",
    re.MULTILINE,
)


def read(data: bytes) -> list[Piece]:
    return _pieces(_source(data), _parser())


def read_mdx(data: bytes) -> list[Piece]:
    return _pieces(_JAVASCRIPT.sub(_without_javascript, _source(data)), _parser().disable("code"))


def _source(data: bytes) -> str:
    check_markup(data)
    text = read_text(re.sub(rb"data:[\w/+.-]+;base64,[\w+/=]+", b"", data))  # embedded pictures are not text
    return _FRONT_MATTER.sub("", with_line_feeds(text))


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    return parser.use(footnote_plugin).use(admon_plugin).use(tasklists_plugin)


def _without_javascript(match: re.Match[str]) -> str:
    """Components go, and the text between their tags stays. So do code and the tags of plain HTML."""
    markup = match[0].strip()
    if match["code"] or (re.match("</?[a-z]", markup) and "{" not in markup and match["tag"]):
        return match[0]
    return ""


def _pieces(text: str, parser: MarkdownIt) -> list[Piece]:
    markup = parser.render(_EXTENSIONS.sub("", text)).partition('<hr class="footnotes-sep"')[0]
    passages = prose_of(read_markup(markup)[0])
    return [passage.piece for passage in passages if not passage.is_link and not _is_label(passage.element)]


def _is_label(element: Element) -> bool:
    return element.tag in ("figcaption", "summary") or element.attributes.get("class") == "admonition-title"
