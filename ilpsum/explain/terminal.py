"""The chosen sentences with their cuts showing, and under each the reasons for its phrases."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from ilpsum.explain.marks import Phrase, marks, words_of
from ilpsum.selection.reasons.wording import quoted
from ilpsum.summary import Summary
from ilpsum.support.terminal import printable

_COLOURS = {"cut": "\x1b[9;31m{}\x1b[0m", "new": "\x1b[1;32m{}\x1b[0m", "reason": "\x1b[2m{}\x1b[0m"}
_PLAIN = {"cut": "[-{}-]", "new": "{{+{}+}}", "reason": "{}"}

Stretch = tuple[Phrase | None, str]


def coloured(summary: Summary, colour: bool) -> str:
    """Without colour, cuts are [-marked-] and rewrites {+marked+}, as in a word diff.

    Where the summary has reasons for the sentences that were left out, those come last.
    """
    styles = _COLOURS if colour else _PLAIN
    chosen: dict[int, list[Stretch]] = defaultdict(list)
    left_out: list[Phrase] = []
    for phrase, group in groupby(marks(summary), lambda mark: mark.phrases[0]):
        text = "".join(mark.text for mark in group)
        if phrase and phrase.state != "unchosen":
            chosen[phrase.piece.sentence].append((phrase, text))
        elif phrase and phrase.piece.score is not None:
            left_out.append(phrase)
        elif chosen and phrase is None:
            chosen[next(reversed(chosen))].append((None, " "))
    lines = []
    for stretches in chosen.values():
        lines.append("".join(_marked(phrase, text, styles) for phrase, text in stretches).strip())
        lines += _reasons(summary, [phrase for phrase, _ in stretches if phrase], styles)
    return "\n".join([*lines, *(["The other sentences:"] if left_out else []), *_reasons(summary, left_out, styles)])


def _marked(phrase: Phrase | None, text: str, styles: dict[str, str]) -> str:
    if phrase is None or phrase.state in ("kept", "held"):
        return _one_line(text)
    added = styles["new"].format(_one_line(phrase.piece.text)) if phrase.state == "rewritten" else ""
    return styles["cut"].format(_one_line(text)) + added


def _reasons(summary: Summary, phrases: list[Phrase], styles: dict[str, str]) -> Iterator[str]:
    for phrase in dict.fromkeys(phrases):
        text = summary.source_text[slice(*phrase.ranges[0])] if phrase.state == "unchosen" else words_of(phrase.piece)
        reason = f"{'+' if phrase.piece.kept else '-'} {quoted(text)}: {phrase.piece.reason}"
        yield "    " + styles["reason"].format(_one_line(reason))


def _one_line(text: str) -> str:
    return printable(re.sub(r"\s+", " ", text))
