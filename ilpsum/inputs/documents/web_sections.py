"""What is not a page's article although no tag or class says so: its words give it away."""

import re

from ilpsum.inputs.documents.markup import Element, Passage

_COMMENTS = re.compile(
    r"(?:\d+ (?:comments?|responses?|replies|thoughts? on)\b.*|comments ?\(\d+\)|leave a (?:comment|reply)"
    r"|(?:readers?['’]?|your) comments|join the (?:discussion|conversation)):?",
    re.IGNORECASE,
)
_OTHER_STORIES = re.compile(
    r"(?:related(?: (?:articles|stories|posts|content|news|coverage))?|you (?:may|might) also (?:like|enjoy)"
    r"|most (?:read|popular|viewed)|more (?:stories|news)|(?:top|other|latest) stories|trending(?: now)?"
    r"|recommended for you|read (?:more|next)|about the author)[:.…]*",
    re.IGNORECASE,
)
_NOTICE = re.compile(r"(?:we(?: and our \w+)?|(?:this|our) (?:web)?site) uses? cookies\b", re.IGNORECASE)
_FARTHEST = 60  # steps between two elements, so that deep nesting costs no more
_EDGE = 2  # passages at each end of a page, where a notice stands


def without_unmarked_furniture(passages: list[Passage]) -> list[Passage]:
    return _without_notices(_without_other_stories(_before_comments(passages))) or passages


def _before_comments(passages: list[Passage]) -> list[Passage]:
    """A manual may have a section called "Comments" too, but that is seldom its last."""
    headings = [i for i, passage in enumerate(passages) if i > 1 and passage.piece.kind == "heading"]
    for i in headings:
        title = passages[i].piece.text
        if _COMMENTS.fullmatch(title) or (title.lower() == "comments" and i == headings[-1]):
            return passages[:i]
    return passages


def _without_other_stories(passages: list[Passage]) -> list[Passage]:
    """Under a title such as "Most read", what shares its division, or else the lines that hold a link."""
    kept: list[Passage] = []
    title: Passage | None = None
    for passage in passages:
        if kept and passage.piece.kind == "heading" and _OTHER_STORIES.fullmatch(passage.piece.text):
            title = passage
        elif not (title and (passage.linked or _share_a_division(title, passage, kept[-1]))):
            kept.append(passage)
            title = None
    return kept


def _share_a_division(title: Passage, passage: Passage, article: Passage) -> bool:
    return _common_depth(title.element, passage.element) > _common_depth(title.element, article.element)


def _common_depth(first: Element, second: Element) -> int:
    """Of the innermost element that holds both, or 0 if they are far apart."""
    for _ in range(_FARTHEST):
        if first is second:
            return first.depth
        if first.depth < second.depth:
            first, second = second, first
        first = first.parent or second
    return 0


def _without_notices(passages: list[Passage]) -> list[Passage]:
    if any(passage.piece.kind == "heading" and "cookie" in passage.piece.text.lower() for passage in passages):
        return passages  # they are the page's topic
    inner = range(_EDGE, len(passages) - _EDGE)
    return [passage for i, passage in enumerate(passages) if i in inner or not _NOTICE.match(passage.piece.text)]
