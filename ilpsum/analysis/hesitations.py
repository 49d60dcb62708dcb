"""What a verbatim transcript records and no reader wants: filled pauses, broken words, stutters and "you know"."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ilpsum.inputs.blocks import Range
from ilpsum.support.words import STOP_WORDS

_PAUSE = re.compile(r"(?<![\w'’-])(?:[Uu](?:h+m*|m+)|[Ee](?:hm?|rm?)|[Aa]h|[Hh]m+|Mm+|(?<=, )mm+)(?![\w'’-])")
_WORD = re.compile(r"(?P<word>[^\s,.!?;:]+(?:[,.:][^\s,.!?;:]+)*)(?P<marks>[,.!?;:]*)\s*")
_LETTERS = re.compile(r"[\w'’]+")
_FEWEST_PAUSES = 4
_CHARACTERS_A_PAUSE = 2_000  # at most; a story that quotes an "um" has far fewer
_LONGEST_REPEAT = 5  # words
_ASIDES = {("you", "know"), ("i", "mean")}
_OPENING_NOISES = frozenset("okay ok 'kay yeah oh well alright like".split())  # where something sets them off
_SHORT_WORDS = STOP_WORDS - {"co", "con", "de", "inc", "re", "un"}
_LEADING = frozenset(  # no comma belongs after these
    """a an the my our your their its of in on at by for from with to about into and or but that because if than as
    is are was were be been have has had will would can could should might i we they he she it's there's""".split()
)
_OPENS_CLAUSE = frozenset("i we you he she it they there then so but which if because".split())
_NUMBERS = frozenset("zero one two three four five six seven eight nine ten twenty thirty forty fifty".split())
_SAID_TWICE = _NUMBERS | {"had", "bye"}


@dataclass(slots=True)
class _Word:
    start: int
    end: int  # before its punctuation
    stop: int  # where the next word starts
    text: str  # in lower case, unless it is all capitals
    marks: str


def is_verbatim(text: str) -> bool:
    """Whether the text writes speech down as it was spoken."""
    return len(_PAUSE.findall(text)) >= max(_FEWEST_PAUSES, len(text) / _CHARACTERS_A_PAUSE)


class Hesitations:
    """The text itself tells a broken word from a whole one: a whole one also occurs where no longer word follows."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._known: dict[str, list[Range]] = {}
        words = _LETTERS.findall(_PAUSE.sub("", text))
        self.whole = {word for word, following in set(pairwise([*words, ""])) if not _begins(word, following)}
        pairs = (pair for pair in pairwise(words) if len(pair[0]) == 1)
        letters = Counter(_begins(word, following.lower()) for word, following in pairs if _is_letter(word))
        self.breaks_words = letters[True] > letters.total() / 5  # otherwise its letters are symbols, as in a lecture

    def within(self, start: int, end: int) -> list[Range]:
        """What to leave out of one sentence, in order. It is all of a sentence that only hesitates."""
        sentence = self.text[start:end]
        if sentence not in self._known:  # many turns are the same few words
            self._known[sentence] = self._find(sentence)
        return [(start + first, start + last) for first, last in self._known[sentence]]

    def _find(self, sentence: str) -> list[Range]:
        words = _words(sentence)
        pauses = {found.start() for found in _PAUSE.finditer(sentence)}
        kept = [word for word in words if word.start not in pauses]
        kept = _without_opening_noise(_without_asides(kept))
        kept = _without_repeats([word for word, later in _with_next(kept) if not self._is_broken(word, later)])
        if not kept:
            return [(0, len(sentence))]
        return list(_gaps(kept, words)) if len(kept) < len(words) else []

    def _is_broken(self, word: _Word, following: str) -> bool:
        if word.text.endswith("-"):
            return _begins(word.text[:-1], following) or word.text[:-1] == following
        if len(word.text) == 1:
            is_start = _begins(word.text.lower(), following) or _opens_clause(following)
            is_begun = is_start and word.start == 0 and word.text.isalpha() and word.text not in "aAI"
            return self.breaks_words and (_is_letter(word.text) or is_begun)
        if not following.startswith(word.text) or following == word.text or word.text in _SHORT_WORDS:
            return False
        return word.text.isalpha() and word.text.islower() and (len(word.text) == 2 or word.text not in self.whole)


def _words(sentence: str) -> list[_Word]:
    words = []
    for match in _WORD.finditer(sentence):
        word, marks = match.groups()
        spelled = word if word.isupper() and word not in ("I", "A", "OK") else word.lower()
        words.append(_Word(*match.span(1), match.end(), spelled, marks))
    return words


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.islower() and word not in "ai"


def _begins(part: str, word: str) -> bool:
    return len(word) > len(part) and word.startswith(part)


def _opens_clause(word: str) -> bool:
    """As "we" does, and so "we're"."""
    return word.partition("'")[0] in _OPENS_CLAUSE


def _with_next(words: list[_Word]) -> Iterator[tuple[_Word, str]]:
    return zip(words, [*(word.text for word in words[1:]), ""], strict=False)


def _without_asides(words: list[_Word]) -> list[_Word]:
    """As in "it is, you know, late". Without its commas the phrase may be meant: "as you know, it is late"."""
    kept: list[_Word] = []
    for word in words:
        is_aside = word.marks in (",", ".") and kept and (kept[-1].text, word.text) in _ASIDES
        if is_aside and (len(kept) == 1 or kept[-2].marks == "," or kept[-2].text in ("the", "a", "and", "so", "but")):
            kept.pop()
        else:
            kept.append(word)
    return kept


def _without_opening_noise(words: list[_Word]) -> list[_Word]:
    for first, (word, following) in enumerate(pairwise(words)):
        is_set_off = word.marks == "," or following.start > word.stop or following.text in ("so", *_OPENING_NOISES)
        opens_clause = word.text != "like" and _opens_clause(following.text)
        if word.text not in _OPENING_NOISES or not (is_set_off or opens_clause):
            return words[first:]
    return words[-1:]


def _without_repeats(words: list[_Word]) -> list[_Word]:
    """Of a phrase that is said twice running, the second stays."""
    kept: list[_Word] = []
    spelled: list[str] = []
    for word in words:
        is_new = word.text not in spelled[-_LONGEST_REPEAT:]
        kept.append(word)
        spelled.append(word.text)
        if is_new or word.text in _SAID_TWICE or not word.text.islower():  # numbers and letters repeat on purpose
            continue
        for size in range(1, min(_LONGEST_REPEAT, len(kept) // 2) + 1):
            if spelled[-2 * size] == spelled[-size] and spelled[-2 * size : -size] == spelled[-size:]:
                del kept[-2 * size : -size], spelled[-2 * size : -size]
                break
    return kept


def _gaps(kept: list[_Word], words: list[_Word]) -> Iterator[Range]:
    """The stretches between the words that stay. One space is left between two, and the sentence keeps its stop."""
    if kept[0] is not words[0]:
        yield words[0].start, kept[0].start
    for place, (word, following) in enumerate(pairwise(kept)):
        if word.stop < following.start:
            if word.marks == "," and not _needs_its_comma(kept, place):
                yield word.end, word.end + 1
            yield word.stop, following.start
    if kept[-1] is not words[-1]:
        yield kept[-1].end, words[-1].end


def _needs_its_comma(words: list[_Word], place: int) -> bool:
    """Before a hesitation, a comma mostly marks only that. It stays in a list, and before a new clause."""
    after = words[place + 1 : place + 4]
    is_listing = any(word.marks == "," or word.text in ("and", "or") for word in after)
    opens_clause = place == 0 or _opens_clause(after[0].text)
    return words[place].text not in _LEADING and (is_listing or opens_clause)
