"""What the ranker knows of each sentence: its place, its centrality, its shape and its words. None needs a parser."""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Floats, Ints
from ilpsum.features.statistics import Statistics
from ilpsum.support.words import stems

_CAPITALIZED = re.compile(r" [A-Z]")
_NUMBER = re.compile(r"\d+")
_SIGN = re.compile(r"[=<>_/|{}\[\]*+#`\\]")
_PERSONAL = ("i", "me", "my", "you", "your")
_TINY = 1e-9


def ranker_columns(statistics: Statistics) -> dict[str, Floats]:
    columns = _place(statistics) | _centrality(statistics) | _shape(statistics.outline)
    for name in ("centrality", "promise", "echo"):
        values = columns[name]
        columns[f"{name}_share_of_best"] = values / (values.max() + _TINY)
        columns[f"{name}_rank"] = np.argsort(np.argsort(-values, kind="stable")).astype(float)
    for name in ("length", "centrality", "quotes", "promise"):
        columns[f"{name}_before"] = np.append(-1, columns[name][:-1])
        columns[f"{name}_after"] = np.append(columns[name][1:], -1)
    return columns


def ranker_cues(outline: Outline) -> Iterator[list[str]]:
    """Each sentence's stems, its opening, and the stems of its heading."""
    for raw, own in zip(outline.sentences, outline.stems, strict=True):
        opening = [f"^{' '.join(own[:1])}", f"^{' '.join(own[:2])}", f"^{' '.join(own[1:3])}"]
        yield [*dict.fromkeys(own), *opening, *_heading_cues(raw.heading)]


@lru_cache(maxsize=64)
def _heading_cues(heading: str) -> list[str]:
    return [f"#{own}" for own in stems(heading)[:8] if own.isalpha()]


def _within(groups: Ints) -> tuple[Floats, Floats]:
    """For each member of some consecutive groups, how many of its group come before it and after it."""
    at = np.arange(len(groups), dtype=float)
    return at - np.searchsorted(groups, groups), np.searchsorted(groups, groups, side="right") - at - 1


def _place(statistics: Statistics) -> dict[str, Floats]:
    sentences, sections = statistics.outline.sentences, statistics.sections
    count = len(sentences)
    index = np.arange(count, dtype=float)
    paragraphs = np.array([raw.paragraph for raw in sentences])
    in_paragraph, left_in_paragraph = _within(paragraphs)
    in_section, left_in_section = _within(sections)
    return {
        "index": index,
        "from_end": count - index,
        "share_before": index / count,
        "words_before": (np.cumsum(statistics.lengths) - statistics.lengths).astype(float),
        "words_in_text": np.full(count, float(len(statistics.stem))),
        "paragraph": paragraphs.astype(float),
        "in_paragraph": in_paragraph,
        "left_in_paragraph": left_in_paragraph,
        "section": sections.astype(float),
        "sections_after": (sections[-1] - sections).astype(float),
        "in_section": in_section,
        "left_in_section": left_in_section,
        "is_item": np.array([raw.block.kind == "item" for raw in sentences], float),
        "is_turn": np.array([raw.block.kind == "turn" for raw in sentences], float),
    }


def _centrality(statistics: Statistics) -> dict[str, Floats]:
    stem, total = statistics.stem, statistics.over_sentences
    counted = statistics.content[stem] & statistics.is_first_in_sentence
    content_words = total(counted)

    def mean(values: np.ndarray) -> Floats:
        """Over a sentence's distinct content words."""
        return total(values * counted) / (content_words + 2)

    rarity, weight, count = statistics.rarity[stem], statistics.weight[stem], statistics.count[stem]
    is_new = statistics.first_sentence[stem] == statistics.sentence
    norms = np.sqrt(total(rarity**2 * counted)) * np.linalg.norm(statistics.weight) + _TINY
    centrality = total(rarity * weight * counted) / norms
    commonest = statistics.weight >= np.sort(statistics.weight)[-10:][0]
    repeated_pair = np.log(statistics.pair_count) * statistics.content[stem]
    return {
        "length": statistics.lengths.astype(float),
        "content_share": content_words / (statistics.lengths + 1),
        "centrality": centrality,
        "centrality_nearby": np.convolve(centrality, np.ones(7))[3 : len(centrality) + 3]
        / (7 * centrality.max() + _TINY),
        "tf_idf": mean(weight),
        "frequency": mean(np.log(count)),
        "spread": mean(statistics.spread[stem]),
        "echo": mean(np.log(count) * rarity * is_new),
        "promise": mean(statistics.prior[stem] * np.log1p(count)),
        "prior": mean(statistics.prior[stem]),
        "rarity": mean(rarity),
        "new_words": mean(is_new),
        "lone_words": mean(count == 1),
        "key_words": total(commonest[stem] * counted),
        "repeated_pairs": total(repeated_pair) / (content_words + 2),
        "like_opening": mean(statistics.first_sentence[stem] == 0),
        "like_lead": mean(statistics.in_lead[stem] > 0),
        "like_headings": mean(statistics.in_heading[stem]),
        "personal": total(np.isin(stem, [statistics.numbers.get(word, -1) for word in _PERSONAL])),
    }


def _shape(outline: Outline) -> dict[str, Floats]:
    texts = [raw.text for raw in outline.sentences]
    words = np.array([text.count(" ") + 1 for text in texts])
    return {
        "capitalized": np.array([len(_CAPITALIZED.findall(text)) for text in texts]) / words,
        "numbers": np.array([len(_NUMBER.findall(text)) for text in texts]) / words,
        "signs": np.array([len(_SIGN.findall(text)) for text in texts]) / words,
        "commas": np.array([text.count(",") for text in texts]) / words,
        "word_length": np.array([len(text) for text in texts]) / words,
        "amounts": np.array([text.count("$") + text.count("%") for text in texts], float),
        "brackets": np.array([text.count("(") for text in texts], float),
        "quotes": np.array([text.count('"') + text.count("“") + text.count("”") for text in texts], float),
        "opens_quoted": np.array([text[0] in '"“' for text in texts], float),
        "ending": np.array([".?!:".find(text.rstrip("\"”'’)")[-1:]) for text in texts], float),
    }
