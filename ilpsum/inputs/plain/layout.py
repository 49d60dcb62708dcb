"""Tell paragraphs, headings, list items and turns apart, and leave out bylines, datelines and credits."""

import re
from collections.abc import Collection
from dataclasses import replace

from ilpsum.inputs.blocks import Block, Range
from ilpsum.inputs.lists import with_lead_ins
from ilpsum.inputs.plain import noise
from ilpsum.inputs.plain.boilerplate import after_dateline, book_bounds, is_credit
from ilpsum.inputs.plain.lines import BULLET, MARKED_HEADING, RULE, Line, find_lines, is_ended, unwrap
from ilpsum.inputs.plain.speakers import Label, find_speakers

_LONGEST_HEADLINE = 18  # words
_LONGEST_SUBHEADING = 10
_DATELINE_REACH = 3  # blocks from the top
_LABELLED_VALUE = re.compile(r"(?i:(?!chapter|part|section|step|appendix|book|act))[^:]+: +(?:[a-z]|.*\d)")
_FINITE_VERB = re.compile(r"(?!Wh|How)\S.* (?:is|are|was|were|has|have|had|must|may|can|cannot|will|shall|should) ")
_CHAPTER = re.compile(r"(?:CHAPTER|Chapter|BOOK|PART) [\dIVXLC]+\.(?: [^a-z]+)?")
_QUANTITY = re.compile(r"[$£€]\d|\d%|[a-z] \d{1,3} [a-z]")
_REPORT_OPENING = re.compile(r"[A-Z.]{3}|[^(]{0,40}\((?:[A-Z]{2}|Reuters)")
_TABLE_ROW = re.compile(r"\|.*\|$|\+[-=+]{3,}\+$")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_VISIBLE = re.compile(r"\S")


def find_blocks(text: str, *, wrapped: bool = True, speakers: Collection[str] = ()) -> list[Block]:
    """The blocks of plain text, in order. A reader may know its speakers, or that each line is a paragraph."""
    layout = noise.merged(noise.strays(text) + noise.quoting(text))
    clean = noise.blanked(text, layout)
    lines = find_lines(clean, *book_bounds(clean)) or find_lines(clean, 0, len(clean))
    lines = [line for line in lines if not _TABLE_ROW.match(line.text)] or lines
    labels = find_speakers(lines, speakers)
    paragraphs = unwrap(lines, labels) if wrapped else lines
    blocks = _classify(clean, paragraphs, labels)
    if all(block.kind == "heading" for block in blocks):
        blocks = [Block(block.start, block.end) for block in blocks] or [Block(p.start, p.end) for p in paragraphs]
    skipped = noise.merged(layout + noise.broken_words(text)) if wrapped else layout
    return noise.with_skipped(with_lead_ins(clean, blocks), skipped)


def sentence_blocks(sentences: list[str]) -> tuple[str, list[Block]]:
    """Join a list of sentences into a source text, with one block for each."""
    text = "\n".join(sentences)
    strays = noise.merged(noise.strays(text))
    clean = noise.blanked(text, strays)
    blocks: list[Block] = []
    offset = 0
    for sentence in sentences:
        end = offset + len(clean[offset : offset + len(sentence)].rstrip())
        if first := _VISIBLE.search(clean, offset, end):
            start = first.start() if blocks else after_dateline(clean, first.start(), end)
            blocks.append(Block(start if start < end else first.start(), end, whole=True))
        offset += len(sentence) + 1
    body = [block for block in blocks if not is_credit(text[block.start : block.end])]
    return text, noise.with_skipped(body or blocks, strays)


def _classify(text: str, paragraphs: list[Line], labels: dict[int, Label]) -> list[Block]:
    paragraphs = [p for p in paragraphs if p.start in labels or not is_credit(p.text)]
    unmarked = _unmarked_headings(paragraphs)
    last_turn = max(labels, default=-1)
    all_speech = any(paragraph.start in labels for paragraph in paragraphs[:3])
    blocks: list[Block] = []
    speaker: Range | None = None
    body = 0  # blocks so far that are not headings
    for i, paragraph in enumerate(paragraphs):
        start, end, line = paragraph.start, paragraph.end, paragraph.text
        following = paragraphs[i + 1] if i + 1 < len(paragraphs) else None
        if label := labels.get(start):
            speaker = label.name
            words = _VISIBLE.search(text, label.end, end)
            block = Block(words.start() if words else end, end, "turn", speaker=speaker)
        elif marks := MARKED_HEADING.match(line):
            block = Block(start + marks.end(), end, "heading", len(marks[1]))
        elif following and _is_underlined(paragraph, following):
            block = Block(start, end, "heading", 1 if following.text[0] == "=" else 2)
        elif bullet := BULLET.match(text, start, end):
            block = Block(bullet.end(), end, "item", paragraph.indent // 2 + 1, speaker=speaker)
        elif speaker and (start < last_turn or all_speech) and line[0] not in "[(":
            block = Block(start, end, "turn", speaker=speaker)
        elif blocks and _is_unmarked_item(text, blocks[-1], paragraph, following):
            block = Block(start, end, "item", 1)
        elif i in unmarked:
            block = Block(start, end, "heading", 2 if blocks else 1)
        else:
            at_top = body < _DATELINE_REACH
            block = Block(after_dateline(text, start, end) if at_top or _opens_a_report(line) else start, end)
        if block.kind == "heading":
            speaker = None
        if _ALPHANUMERIC.search(text, block.start, end):
            blocks.append(block)
            body += block.kind != "heading"
    return _numbered_headings(text, blocks)


def _opens_a_report(line: str) -> bool:
    """Where reports are run together, each has a dateline. A list of places with a note on each has none."""
    return bool(_REPORT_OPENING.match(line)) and is_ended(line) and len(line.split()) > _LONGEST_SUBHEADING


def _is_underlined(paragraph: Line, following: Line) -> bool:
    if following.gap > 1 or not RULE.match(following.text):
        return False
    return not paragraph.text.endswith(".") and len(paragraph.text.split()) <= _LONGEST_HEADLINE


def _is_unmarked_item(text: str, before: Block, paragraph: Line, following: Line | None) -> bool:
    """A list without bullets: lines that are not sentences, after a colon."""

    def is_phrase(line: str) -> bool:
        return line[0].islower() or not is_ended(line)

    if not is_phrase(paragraph.text):
        return False
    if before.kind == "paragraph":
        several = following is not None and is_phrase(following.text)
        return text[before.end - 1] == ":" and (several or paragraph.text[0].islower())
    bulleted = text[before.start - 1] not in "\r\n"
    goes_on = following is None or is_phrase(following.text) or not is_title(paragraph.text)
    return before.kind == "item" and not bulleted and goes_on


def _unmarked_headings(paragraphs: list[Line]) -> set[int]:
    """The numbers of the short lines that stand above prose and state nothing."""
    ended = [is_ended(paragraph.text) for paragraph in paragraphs]
    prose = [i for i in range(len(paragraphs)) if ended[i]]
    # Where lines rarely end in punctuation, as in notes, its absence marks nothing.
    if 2 * sum(len(paragraphs[i].text) for i in prose) <= sum(len(paragraph.text) for paragraph in paragraphs):
        return set()
    closed = [i for i in range(prose[-1]) if not paragraphs[i + 1].text[0].islower() or is_title(paragraphs[i].text)]
    return {i for i in closed if looks_like_heading(paragraphs[i].text, at_top=i <= prose[0] and i < 3)}


def looks_like_heading(line: str, *, at_top: bool = False) -> bool:
    """A headline, at the top, may be a whole clause. Further down, such a line is kept as prose."""
    if len(line) > 200:
        return False
    words = line.split()
    if len(words) > _LONGEST_HEADLINE:
        return False
    if _CHAPTER.fullmatch(line):
        return True
    if is_ended(line):
        long_words = [word for word in words if len(word) > 3]
        return line[-1] in "?!" and len(words) > 2 and len(long_words) > 1 and all(w[0].isupper() for w in long_words)
    if _LABELLED_VALUE.match(line) and not (at_top and len(words) > 6):
        return False
    if is_title(line):
        return True
    has_verb, has_quantity = bool(_FINITE_VERB.match(line)), bool(_QUANTITY.search(line))
    if at_top:
        return not (has_verb and has_quantity)
    return len(words) <= _LONGEST_SUBHEADING and not (has_verb or has_quantity or line[0].islower())


def is_title(line: str) -> bool:
    return not line[0].islower() and not any(word[0].islower() for word in line.split() if len(word) > 4)


def _numbered_headings(text: str, blocks: list[Block]) -> list[Block]:
    """A line like "2. Methods" between two paragraphs is a heading, not a list of one item."""
    for i, block in enumerate(blocks[:-1]):
        if block.kind != "item" or blocks[i + 1].kind != "paragraph" or (i and blocks[i - 1].kind == "item"):
            continue
        numbered = text[max(block.start - 6, 0) : block.start].rstrip(" .")[-1:].isdigit()
        introduced = i > 0 and text[blocks[i - 1].end - 1] == ":"
        if numbered and not introduced and looks_like_heading(text[block.start : block.end]):
            blocks[i] = replace(block, kind="heading", level=2)
    return blocks
