"""Find the paragraphs of the body, leaving out headlines, bylines, datelines and credits."""

import re

from ilpsum.inputs.blocks import Block

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_BULLET = re.compile(r"(?:[-*+•‣◦▪●·–—]+|\d{1,2}[.)]|\([a-z\d]{1,2}\))\s+(?=\S)|[•‣◦▪●](?=\S)")
_ENDED = re.compile(r"""[.!?…:;,。]["'”’)\]»]*$""")
_PLACE = r"(?:[A-Z][\w.'’-]*,?\s+(?:(?:and|of|de|el|on|the|es)\s+)?){0,7}"
_DASH = r"(?:--+|[—–]|-(?=\s))"
_DATELINE = re.compile(
    rf"{_PLACE}(?:\d{{1,2}}\s+)?\((?:CNN|Reuters|AP|AFP|UPI)[\w. ]{{0,20}}\)\s*(?:{_DASH}\s*)?"
    rf"|{_PLACE}\([A-Z][\w. ]{{1,25}}\)\s*{_DASH}\s*(?=[A-Z\"“'‘\d])"
    r"|\([A-Z][\w.+ ]{1,25}\)(?=[A-Z\"“])"
    rf"|[A-Z][A-Z.'’]{{3,}}(?:\s[A-Z.]+){{0,2}}(?:,\s[A-Z][\w. ]{{1,20}}){{0,2}}\s*{_DASH}\s*(?=[A-Z\"“])"
)
_CREDIT = re.compile(
    r"""
    ^(?:By|BY|Written\ by|Story\ by)\ (?:[A-Z][\w.'’-]*,?\ (?:and\ |for\ |\|\ )?){1,8}[A-Z][\w.'’-]*$
    | ^\(?(?i:photo(?:graph)?|image|picture|caption|credit|source|illustration|read\ more|related
          |editor['’]s\ note|updated|published|posted)(?:\ (?i:credit|caption))?:
    | ^\(?(?:Photo(?:graph)?|Additional\ reporting|Reporting|Editing)\ by\ [A-Z]
    | \((?:Photo|Image|AP\ Photo|Getty)[^()]*\)$
    | ^(?:©|Copyright\ .*\d{4}) | (?i:all\ rights\ reserved)\.?$
    | contributed\ (?:reporting\ )?to\ this\ (?:report|story|article)(?:\ from\ [\w ,]+)?\.?$
    | ^CNN['’]s\ .{3,80}\ (?:reported|wrote)\ (?:\w+\ ){0,3}(?:from|in)\ [A-Z]
    | ^The\ opinions\ expressed\ in\ this | ^E-mail\ to\ a\ friend
    """,
    re.VERBOSE,
)
_LONGEST_HEADING = 18
_LONGEST_CREDIT = 400
_WRAP_WIDTHS = range(28, 133)


def find_blocks(text: str) -> list[Block]:
    """The body paragraphs and list items of plain text, wrapped or not."""
    paragraphs = _paragraphs(text)
    plain = [" ".join(text[start:end].split()) for start, end in paragraphs]
    prose = [i for i, line in enumerate(plain) if _ENDED.search(line) and not _is_credit(line)]
    # Where lines rarely end in punctuation, as in notes or a transcript, its absence marks nothing.
    punctuated = 2 * sum(len(plain[i]) for i in prose) > sum(map(len, plain))
    blocks: list[Block] = []
    for i, (start, end) in enumerate(paragraphs):
        line = plain[i]
        if bullet := _BULLET.match(text, start, end):
            start = bullet.end()
        elif _is_credit(line) or (punctuated and i < prose[-1] and _is_heading(line)):
            continue
        if len(blocks) < 3 and (dateline := _DATELINE.match(text, start, end)):
            start = dateline.end()
        if any(map(str.isalnum, text[start:end])):
            blocks.append(Block(start, end))
    return blocks or [Block(start, end) for start, end in paragraphs]


def sentence_blocks(sentences: list[str]) -> tuple[str, list[Block]]:
    """Join a list of sentences into a source text, with one block for each."""
    blocks: list[Block] = []
    offset = 0
    for sentence in sentences:
        start = len(sentence) - len(sentence.lstrip())
        if not blocks and (dateline := _DATELINE.match(sentence, start)) and dateline.end() < len(sentence):
            start = dateline.end()
        if sentence.strip():
            blocks.append(Block(offset + start, offset + len(sentence.rstrip()), whole=True))
        offset += len(sentence) + 1
    text = "\n".join(sentences)
    return text, [block for block in blocks if not _is_credit(text[block.start : block.end])] or blocks


def _is_credit(line: str) -> bool:
    return len(line) <= _LONGEST_CREDIT and bool(_CREDIT.search(line))


def _is_heading(line: str) -> bool:
    words = line.split()
    if len(words) > _LONGEST_HEADING:
        return False
    titled = len(words) > 2 and all(word[0].isupper() for word in words if len(word) > 3)
    return not _ENDED.search(line) or (titled and line[-1] in "?!")


def _paragraphs(text: str) -> list[tuple[int, int]]:
    lines = []
    for match in _LINE.finditer(text, int(text.startswith("\ufeff"))):
        if content := match.group().strip():
            start = match.start() + match.group().index(content)
            lines.append((start, start + len(content), content))
    width = _wrap_width([content for _, _, content in lines])
    paragraphs: list[tuple[int, int]] = []
    previous = ""
    for start, end, line in lines:
        adjacent = paragraphs and len(_BREAK.findall(text, paragraphs[-1][1], start)) == 1
        if adjacent and _continues(previous, line, width):
            start = paragraphs.pop()[0]
        paragraphs.append((start, end))
        previous = line
    return paragraphs


def _wrap_width(lines: list[str]) -> int | None:
    """The column at which the text was wrapped, judged by the lines that break in mid-sentence."""
    broken = sorted(
        len(line)
        for line, following in zip(lines, lines[1:], strict=False)
        if not _ENDED.search(line) and following[0].islower()
    )
    if not broken or broken[-1] not in _WRAP_WIDTHS:
        return None
    near = [len(line) for line in lines if len(line) <= broken[-1] + 8]
    return max(near) if len(near) >= 0.8 * len(lines) else None


def _continues(previous: str, line: str, width: int | None) -> bool:
    full = width is not None and len(previous) + 1 + len(line.split(None, 1)[0]) > width
    if _BULLET.match(line):
        return full and line.startswith(("--", "—", "–")) and not _ENDED.search(previous)
    if width is not None and not _ENDED.search(previous) and len(previous) > 0.85 * width:
        full = True  # proportional type, as in a PDF, wraps at no fixed column
    if full:
        return not _is_credit(previous) and not _DATELINE.match(line)
    return previous.endswith(",") or (line[0].islower() and not _ENDED.search(previous))
