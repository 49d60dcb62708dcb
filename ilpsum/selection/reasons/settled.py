"""Text that no decoder saw: headings, what is not prose, repeats, and sentences that were not shortlisted."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from itertools import pairwise

from ilpsum.analysis.document import RawSentence, one_line
from ilpsum.analysis.outline import Outline
from ilpsum.selection.reasons.wording import counted
from ilpsum.summary import Piece

_LINE = re.compile(r"\S(?:.*\S)?")
_WORD = re.compile(r"[^\W\d_]{2}")  # so a list's numbers and bullets need no reason

_HEADING = "It seems to be a heading or a label, and a summary takes only sentences."
_HESITATION = "It is only a sound or a hesitation, and those are taken out of speech before anything is chosen."
_SPEAKER = "A speaker's name is printed only before a line that is taken from this turn."
_NOT_PROSE = "It looks like a byline, dateline, caption or other text outside the prose, so it was set aside."
_DUPLICATE = "It repeats an earlier sentence word for word, and only the first is considered."


def unweighed(outline: Outline, weighed: Collection[int], *, has_focus: bool = False) -> list[Piece]:
    """A piece for all the text outside the sentences whose numbers are `weighed`."""
    aim = "to bear on your focus" if has_focus else "to belong in a summary"
    passed_over = (
        f"Not shortlisted. A quick first reading of all {counted(len(outline.distinct), 'sentences')} picked the "
        f"{len(weighed):,} that seemed likeliest {aim}, and only those were weighed."
    )
    distinct = set(outline.distinct)
    pieces = [
        sentence_piece(raw, passed_over if raw in distinct else _DUPLICATE)
        for raw in outline.sentences
        if raw.index not in weighed
    ]
    starts = [raw.start for raw in outline.sentences]
    for kind, start, end, reason in _outside_sentences(outline):
        text = one_line(outline.text[start:end])
        pieces.append(Piece(kind, text, ((start, end),), bisect_left(starts, start), False, reason=reason))
    return pieces


def sentence_piece(raw: RawSentence, reason: str) -> Piece:
    return Piece("sentence", raw.text, ((raw.start, raw.end),), raw.index, False, reason=reason)


def _outside_sentences(outline: Outline) -> Iterator[tuple[str, int, int, str]]:
    blocks = outline.source.blocks
    with_sentences = {raw.block.start for raw in outline.sentences}
    unused = {(block.start, block.end): block.kind for block in blocks if block.start not in with_sentences}
    speakers = {block.speaker for block in blocks if block.speaker}
    for (start, end), kind in unused.items():
        if kind == "heading":
            yield "heading", start, end, _HEADING
        else:
            yield "other", start, end, _HESITATION if outline.verbatim else _NOT_PROSE
    yield from (("speaker", start, end, _SPEAKER) for start, end in speakers)
    taken = sorted({*speakers, *((block.start, block.end) for block in blocks)})
    for (_, start), (end, _) in pairwise([(0, 0), *taken, (len(outline.text), 0)]):
        for line in _LINE.finditer(outline.text, start, end):
            if _WORD.search(line[0]):
                yield "other", line.start(), line.end(), _NOT_PROSE
