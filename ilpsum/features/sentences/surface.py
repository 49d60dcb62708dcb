"""A sentence's place, shape and words. These need no parser, so they are known of its neighbours and rivals too."""

import math
import re

from ilpsum.features.sentences.context import OPENING, Context, Row, unquoted
from ilpsum.support.words import stems

_CAPITAL = re.compile(r" [A-Z]")
_NUMBER = re.compile(r"\d[\d.,]*")
_SYMBOL = re.compile(r"[^\w\s.,'\"“”‘’$%-]|_")
_CLOSERS = "\"'”’)] "
_ENDINGS = {".": 1, "!": 2, "?": 3, ":": 4, ";": 5}
_SAYING = frozenset(stems("said says told according announced reported wrote added"))
_PERSONAL = frozenset(stems("i my me you your"))
_WE = frozenset(stems("we our us"))
_THIRD = frozenset(stems("he his him she her"))
_POINTING = frozenset(stems("it its they their them this these those such"))


def surface(context: Context, number: int) -> Row:
    if number not in context.surface:
        context.surface[number] = _place(context, number) | _shape(context, number) | _topic(context, number)
    return context.surface[number]


def surface_cues(context: Context, number: int) -> list[str]:
    words = context.stems[number]
    opener = " ".join(words[:2])
    heading = [f"#{word}" for word in stems(context.sentences[number].heading)[:6]]
    return [*dict.fromkeys(words), f"^{''.join(words[:1])}", f"^^{opener}", *heading]


def _place(context: Context, number: int) -> Row:
    raw, passage = context.sentences[number], context.passages[number]
    return {
        "position": min(number - passage.start, OPENING),
        "progress": (number - passage.start) / len(passage),
        "size": min(len(passage), 150),
        "in_section": min(number - context.sections[number].start, OPENING),
        "in_paragraph": min(number - context.paragraphs[number].start, 4),
        "paragraph_size": min(len(context.paragraphs[number]), 6),
        "is_turn": bool(raw.speaker),
        "is_item": raw.block.kind == "item",
        "is_repeated": context.repeats[raw.text] > 1,
    }


def _shape(context: Context, number: int) -> Row:
    text, words = context.sentences[number].text, context.stems[number]
    count, distinct = len(words) + 1, set(words)
    own_voice = unquoted(text)
    return {
        "words": len(words),
        "content_share": len(context.content[number]) / count,
        "distinct_share": len(distinct) / count,
        "word_length": len(text) / count,
        "capitals": len(_CAPITAL.findall(text)) / count,
        "own_capitals": len(_CAPITAL.findall(own_voice)),
        "numbers": len(_NUMBER.findall(text)) / count,
        "symbols": len(_SYMBOL.findall(text)) / count,
        "commas": text.count(","),
        "colons": text.count(":"),
        "brackets": text.count("(") + text.count("["),
        "ending": _ENDINGS.get(text.rstrip(_CLOSERS)[-1:], 0),
        "opens_lower": text[0].islower(),
        "opens_quote": text[0] in '"“',
        "quoted_share": 1 - len(own_voice) / len(text),
        "saying": len(distinct & _SAYING),
        "personal": len(distinct & _PERSONAL),
        "we": len(distinct & _WE),
        "third": len(distinct & _THIRD),
        "pointing": len(distinct & _POINTING),
    }


def _topic(context: Context, number: int) -> Row:
    """How the sentence's words recur. A main point brings in the words that the rest goes on to use."""
    content, weights = context.content[number], context.weights
    first = context.passages[number].start
    new = [word for word in content if context.places[word][0] == number or not context.earlier(word, number)[0]]
    weight = math.fsum(weights[word] for word in content) / context.top_weight
    heading = context.sentences[number].heading
    return {
        "centrality": weight,
        "mean_centrality": weight / (len(content) + 2),
        "top_words": len(content & context.top),
        "new_share": len(new) / (len(content) + 1),
        "introduces": math.fsum(weights[word] for word in new) / context.top_weight,
        "introduces_top": len(context.top.intersection(new)),
        "lone_share": sum(not weights[word] for word in new) / (len(content) + 1),
        "with_first": context.overlap(number, first),
        "with_previous": context.overlap(number, number - 1),
        "with_next": context.overlap(number, number + 1),
        "with_heading": len(content.intersection(stems(heading))) if heading else 0,
    }
